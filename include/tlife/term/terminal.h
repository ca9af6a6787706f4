/* The real terminal. Only one can be open, and only src/term includes curses. */
#pragma once

#include "tlife/app/app.h"

typedef struct Terminal Terminal;

/*
 * Takes over the screen. Keys come from /dev/tty when standard input is not a terminal, as after
 * `tlife -`. With no terminal at all, the error points to `tlife run`.
 */
Terminal *terminal_open(Error *error);
/* Leaves the terminal as it was found. A fatal signal does so too. */
void terminal_close(Terminal *terminal);

Display terminal_display(const Terminal *terminal);
void terminal_size(const Terminal *terminal, int *width, int *height);

/* Runs `app` until the user quits (0) or a signal ends it (its number; SIGHUP for a lost line). */
int terminal_run(Terminal *terminal, App *app);
