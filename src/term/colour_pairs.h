/* Maps a foreground and a background colour to a curses colour pair, defining pairs on demand. */
#pragma once

#include "tlife/view/canvas.h"

enum {
    /* xterm's 256 colours, and the terminal's default colour. */
    PAIR_COLOURS = 257
};

/* A zeroed table has no pairs defined. */
typedef struct {
    short by_colours[PAIR_COLOURS][PAIR_COLOURS];
    int defined;
    /* Set when there were no pairs left, so that a style was given the wrong colours. */
    bool ran_out;
} ColourPairs;

/* Whether the terminal's colour numbers are RGB values, as with TERM=xterm-direct. */
bool colour_pairs_are_rgb(void);
/*
 * Returns the pair for the colours of `style`. If none are left, sets `ran_out` and returns
 * another.
 */
short colour_pairs_find(ColourPairs *pairs, Style style);
/* Forgets all pairs. Redefining a pair recolours the screen, so redraw everything afterwards. */
void colour_pairs_reset(ColourPairs *pairs);
