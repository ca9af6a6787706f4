/* Three editors in one hosted game, over real sockets. Any of them may be NULL. */
#pragma once

#include "support/driver.h"
#include "support/hosted_game.h"
#include "tlife/board/hosted_game.h"

extern Driver *host, *ann, *bob;

/* Has `host` open a built-in pattern, or with NULL a blank grid, and the other two join. */
void start_game(const char *pattern);
/* Opens an editor that joins the game of `host`. */
Driver *join(const char *name);
void close_all(void);

/* Runs one turn of every editor's loop. Fails, showing the screen of `waiting`, after `limit`. */
void turn(Nanoseconds limit, Driver *waiting);
/* Runs turns until the screen of `driver` shows `text`. */
void await(Driver *driver, const char *text);

#define await_that(driver, condition)                                        \
    for (const Nanoseconds limit = clock_now() + 30 * SECOND; !(condition);) \
    turn(limit, driver)
