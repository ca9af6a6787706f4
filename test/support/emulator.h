/* Enough of an xterm to follow what curses sends, so that tests can read the screen as text. */
#pragma once

#include "tlife/view/canvas.h"

enum { EMULATOR_MODES = 2100 };

/* Start it zeroed, and give it a size. Colours and attributes are not kept. */
typedef struct {
    Canvas canvas;
    int x, y, saved_x, saved_y;
    /* The rows that scroll, from `top` to before `bottom`. */
    int top, bottom;
    uint32_t last_character;
    /* By number, the private modes that differ from a terminal at rest. */
    bool changed_modes[EMULATOR_MODES];
    /* How often it was asked for its status. */
    int questions;
    /* An unfinished sequence or character. */
    Buffer pending;
} Emulator;

void emulator_resize(Emulator *emulator, int width, int height);
/* Fails the test on a sequence that it cannot follow. */
void emulator_feed(Emulator *emulator, const char *bytes, size_t length);
void emulator_free(Emulator *emulator);
