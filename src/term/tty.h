/* The terminal device: its modes, and the duty to put them back. There is one for the process. */
#pragma once

#include "tlife/base/error.h"

/* What switches a terminal to the editor's screen, and back. */
typedef struct {
    char enter[256], leave[256];
} Switches;

/* Returns a descriptor for reading and writing, or -1. */
int tty_open(Error *error);
void tty_close(void);
void tty_size(int *width, int *height);

/*
 * Switches to raw input and the editor's screen, and keeps other output off it. In the background
 * it waits to be brought forward; false if a signal interrupts that, or the terminal has gone.
 */
bool tty_take(const Switches *switches);
/* Undoes tty_take(), if that is in force. Safe in a signal handler, on any thread. */
void tty_release(void);
/* Writes out what was kept off the screen, which after a crash says why. As safe. */
void tty_show_diverted(void);
