/* The editor without a terminal: keys go in as text, and the screen comes out as text. */
#pragma once

#include "support/harness.h"
#include "tlife/app/launch.h"

enum { DRIVER_WIDTH = 80, DRIVER_HEIGHT = 24 };

/* On a built-in pattern, or with NULL on a blank grid that fills the window. */
App *editor_open(const char *pattern);

/*
 * Presses the keys, all at once as a fast typist might, then waits for their effects. A named key
 * is written as in "<Enter>" or "<Ctrl-C>", and '\n' is Enter.
 */
void editor_type(App *app, const char *keys);
/* The same without the wait, for what would never end. */
void editor_press(App *app, const char *keys);
void editor_mouse(App *app, MouseAction action, MouseButton button, int x, int y);
void editor_paste(App *app, const char *text);
/* Clicks on the last place where the screen shows `text`. */
void editor_click(App *app, const char *text);

/* Both are valid until the next call of either. */
const Canvas *editor_canvas(App *app);
const char *editor_screen(App *app);
/* Runs the editor's loop until the screen shows `text`, and fails if it never does. */
void editor_await(App *app, const char *text);
/* The present board as a .grd file would hold it, for document_free(). */
Document editor_document(App *app);
/* Its cells as picture_of() spells them. */
const char *editor_cells(App *app);

#define assert_shows(app, text) assert_contains(editor_screen(app), text)
#define assert_hides(app, text) assert_lacks(editor_screen(app), text)
