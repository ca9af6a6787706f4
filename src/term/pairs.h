/* Curses' colour pairs, which are defined as they are needed. */
#pragma once

#include "tlife/view/canvas.h"

enum {
    /* xterm's 256 and the default. */
    PAIR_COLOURS = 257
};

/* Start it zeroed. */
typedef struct {
    short by_colours[PAIR_COLOURS][PAIR_COLOURS];
    int defined;
    /* A style has had to make do with another's pair. */
    bool ran_out;
} Pairs;

short pairs_find(Pairs *pairs, Style style);
/* Redefining a pair recolours the screen, so a whole frame must follow. */
void pairs_reset(Pairs *pairs);
