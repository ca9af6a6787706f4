/* Runs the editor without a terminal: keys go in as text, and the screen comes out as text. */
#pragma once

#include "support/harness.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/ui/startup.h"

enum { DRIVER_WIDTH = 80, DRIVER_HEIGHT = 24 };

typedef struct {
    Ui *ui;
    Editor *editor;
    int width, height;
} Driver;

/* An editor as it is before its first board is opened. It has not read the config file. */
Driver *driver_create(void);
/* An editor on a built-in pattern or, with NULL, on a blank grid that fills the window. */
Driver *driver_open(const char *pattern);
/* An editor as `tlife` with no arguments starts it: a grid that fills the window, and the welcome.
 */
Driver *driver_open_welcome(void);
/* Takes NULL. */
void driver_close(Driver *driver);
void driver_resize(Driver *driver, int width, int height);

/*
 * Presses the keys, all at once as a fast typist might, and then waits for their effects. A named
 * key is written as in "<Enter>" or "<Ctrl-C>", and '\n' is Enter.
 */
void driver_type(Driver *driver, const char *keys);
/* Presses keys as driver_type() does, but waits for the effect of each before the next. */
void driver_type_slowly(Driver *driver, const char *keys);
/* Presses keys as driver_type() does, but does not wait, for work that would never end. */
void driver_press(Driver *driver, const char *keys);
/* Starts a command line without typing it, and does not wait. */
void driver_command(Driver *driver, const char *format, ...) PRINTF_LIKE(2);
void driver_mouse(Driver *driver, MouseAction action, MouseButton button, int x, int y);
void driver_paste(Driver *driver, const char *text);
/* Clicks on the last place where the screen shows `text`. */
void driver_click(Driver *driver, const char *text);

/* Each draws a frame. What they return is valid until one of them is called again. */
const Canvas *driver_canvas(Driver *driver);
const char *driver_screen(Driver *driver);
/* One row of driver_screen(). A negative `y` counts from the bottom, so -1 is the last. */
const char *driver_row(Driver *driver, int y);
/* Sleeps until the editor has something to do, or until `limit`, and then updates it. */
void driver_turn(Driver *driver, Nanoseconds limit);
/* Runs the editor's loop until the screen shows `text`, and fails if it never does. */
void driver_await(Driver *driver, const char *text);

const Board *driver_board(const Driver *driver);
const Snapshot *driver_snapshot(const Driver *driver);
/* The board as it is now, for document_free(). */
Document driver_document(Driver *driver);
/* The board's cells, as picture_of() spells them. */
const char *driver_cells(Driver *driver);

#define assert_shows(driver, text) assert_contains(driver_screen(driver), text)
#define assert_hides(driver, text) assert_lacks(driver_screen(driver), text)
