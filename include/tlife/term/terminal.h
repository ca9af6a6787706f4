/* The real terminal. Only one can be open, and only src/term includes curses. */
#pragma once

#include "tlife/app/app.h"

typedef struct Terminal Terminal;

/*
 * Takes over the terminal that standard output is, and reads keys from it, so standard input may
 * be anything, as after `tlife -`. With no terminal, the error points to `tlife run`. Until it is
 * closed, what is printed to it through standard output or error is dropped. Sets LC_CTYPE.
 */
Terminal *terminal_open(Error *error);
/* Leaves the terminal as it was found. A fatal signal or exit() does so too. Takes NULL. */
void terminal_close(Terminal *terminal);

void terminal_size(const Terminal *terminal, int *width, int *height);

/*
 * Runs `app` until the user quits (0) or a signal ends it (its number; SIGHUP for a lost line).
 * Ctrl-Z and Ctrl-L are handled here and never reach it. SIGINT reaches it as Ctrl-C.
 */
int terminal_run(Terminal *terminal, App *app);
