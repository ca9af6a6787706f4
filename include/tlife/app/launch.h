/*
 * Bringing an editor up, in this order: create, resize, configure, run the commands that options
 * stand for, make a universe that suits app_board_capacity(), and start.
 */
#pragma once

#include "tlife/app/app.h"
#include "tlife/library/library.h"
#include "tlife/world/universe.h"

typedef struct Guest Guest;
typedef struct Host Host;

App *app_create(Error *error);
/* For when a signal ends the editor: keeps unsaved work for `recover`, past app_destroy(). */
bool app_rescue(App *app, Error *error);
/* Ends all sound. Call it before giving the terminal back, since the sound libraries print. */
void app_hush(App *app);
void app_destroy(App *app);

/*
 * Reads the user's config file. Lines that need a world wait for app_start(). `overridden` names
 * the commands to pass over, each followed by a space. Bad lines end up in the message line.
 */
void app_configure(App *app, const char *overridden);
/* As if typed after ':'. A failure goes to the message line. */
void app_command(App *app, const char *format, ...) PRINTF_LIKE(2);
/* The grid that fills the window at the present zoom. */
void app_board_capacity(const App *app, int64_t *width, int64_t *height);

typedef struct {
    SourceFile origin;
    /* Zoom out if that is needed to show all the cells. */
    bool fit;
    /* Whether random cells were added. */
    bool is_scattered;
    Warnings warnings;
} Opening;

/* Takes over `universe`, even if it fails. */
bool app_start(App *app, Universe *universe, const Opening *opening, Error *error);
/* After app_start(), opens the board to guests. Takes over `host`, even if it fails. */
bool app_host(App *app, Host *host, Error *error);
/* In place of app_start(), shows another's board. Takes over `guest`, even if it fails. */
bool app_visit(App *app, Guest *guest, Error *error);
/* Waits, for at most `patience`, until all that was asked for is done. Returns whether it is. */
bool app_settle(App *app, Nanoseconds patience);
