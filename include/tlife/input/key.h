/* The names of keys, as the help shows them and as `bind` reads them. */
#pragma once

#include "tlife/base/error.h"
#include "tlife/input/event.h"

#define KEY_INTERRUPT (KEY_WITH_CTRL | 'c')

typedef struct {
    char text[32];
} KeyText;

/* Returns a name such as "q", "Space", "Shift-Left", "Ctrl-R" or "F5". */
KeyText key_text(Key key);
/* Reads a name that key_text() gives, in any case, or a form such as "S-Left" or "Ctrl+R". */
bool key_parse(const char *text, Key *key, Error *error);
/* Whether the key types a printable character. */
bool key_is_text(Key key);
