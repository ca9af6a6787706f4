/* Dialogs. Each is a mode on a stack, never a nested loop, and the top one gets the events. */
#pragma once

#include "tlife/app/app.h"

typedef struct Mode Mode;

/* A key or a command, with a word for what it does. A list ends with a NULL label. */
typedef struct {
    const char *label;
    const char *command;
    Key key;
} Hint;

/* All but `handle` and `draw` may be NULL. */
typedef struct {
    /* Keys and pastes. Esc and Ctrl-C close it unseen; clicks and the wheel come as keys. */
    void (*handle)(App *app, Mode *mode, const Event *event);
    void (*draw)(App *app, Mode *mode, Canvas *canvas);
    const Hint *hints;
    void (*release)(App *app, Mode *mode);
    /* Called on every turn of the loop, which also wakes for the mode's `descriptor`. */
    void (*service)(App *app, Mode *mode);
    /* If it takes the message line for itself: the rows that it needs, from that line upwards. */
    int (*message_rows)(const App *app, const Mode *mode);
    bool hides_cursor;
} ModeType;

/* The first member of each dialog's struct. */
struct Mode {
    const ModeType *type;
    Mode *below;
    int descriptor;
};

/* Pushes a zeroed struct of `size` bytes that begins with a Mode. */
void *mode_open(App *app, const ModeType *type, size_t size, Error *error);
/* Closes and frees the top one. */
void mode_close(App *app);

/* A click on a dialog's nth item arrives as the key K_ITEM + n. */
enum { K_ITEM = K_LAST + 1, MAX_HOTSPOTS = 256 };

static inline bool key_is_click(Key key)
{
    return key >= K_ITEM && !(key & KEY_MODIFIERS);
}

/* What the last picture offered to the mouse: a key to press, or else a command to run. */
typedef struct {
    Area area;
    Key key;
    const char *command;
} Hotspot;

typedef struct {
    Hotspot spots[MAX_HOTSPOTS];
    size_t count;
} Hotspots;

void hotspot_add(App *app, Hotspot hotspot);
const Hotspot *hotspot_at(const App *app, int x, int y);

/* How far a key moves through a list that shows `rows` items; 0 if it does not. */
int64_t list_key_distance(Key key, int rows);
