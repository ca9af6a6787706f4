/* Which command line each key runs. */
#pragma once

#include "tlife/input/key.h"

/* A key that has no binding in its context falls back on the board's. */
typedef enum { CONTEXT_BOARD, CONTEXT_SELECT, CONTEXT_PASTE, CONTEXT_COUNT } KeyContext;

enum { COMMAND_LINE_SIZE = 256 };

typedef struct {
    KeyContext context;
    Key key;
    char line[COMMAND_LINE_SIZE];
} Binding;

typedef struct {
    Binding *bindings;
    size_t count, capacity;
} Keymap;

/* With the keys of the command table. */
bool keymap_create(Keymap *keymap, Error *error);
void keymap_free(Keymap *keymap);

/* `name` is a key's, after "select:" or "paste:" for those contexts. An empty `line` unbinds. */
bool keymap_bind(Keymap *keymap, const char *name, const char *line, Error *error);
/* NULL if the key does nothing. */
const char *keymap_lookup(const Keymap *keymap, KeyContext context, Key key);
/* The first key that runs exactly `line` in `context`, or else ":line". */
KeyText keymap_name(const Keymap *keymap, KeyContext context, const char *line);
/* "", "select:" or "paste:". */
const char *keymap_context_prefix(KeyContext context);
