/* The colours of a theme on one kind of display, as xterm colour numbers. */
#pragma once

#include "tlife/view/theme.h"

enum {
    RAMP_MAX = 24,
    /*
     * The first SHORT_FADE colours of the `dying` ramp are a complete fade, for rules with few
     * states.
     */
    SHORT_FADE = 8
};

/* A sequence of colours that shows a quantity, such as age. */
typedef struct {
    uint8_t count;
    int16_t colours[RAMP_MAX];
} Ramp;

typedef struct {
    /* Text and dialogs. `on_fill` is for text that has one of the other colours behind it. */
    int16_t background, text, faint, frame, accent, key, good, warning, error, on_fill;
    /* The status line. */
    int16_t bar, bar_text, bar_strong;
    /*
     * The cells and what is drawn around them. `joined` is for edges that wrap, and for cells about
     * to be born. `grid` is for grid lines, and `tenth` for every tenth one.
     */
    int16_t alive, cursor, cursor_alive, floating, edge, joined, grid, tenth;
    /* The background of a selection, and the live cells in it. */
    int16_t selection, selected;
    /*
     * These start at the first dying state, the youngest cell, the newest trail and the lowest
     * density.
     */
    Ramp dying, age, trail, density;
    /* The colours of braille at the micro scale, from one point in a character to eight. */
    Ramp crowding;
    /* The colour wheel of `colorize`. It starts at `alive`, and its end leads back there. */
    Ramp wheel;
    /* The luminances, as from rgb_luminance(), between which the wheel's shades stay visible. */
    uint8_t darkest, lightest;
} ThemeColours;

/* On a display without colour, every colour in the result is COLOUR_DEFAULT. */
const ThemeColours *theme_colours(const Theme *theme, Display display);

/* What the cells are drawn on: the theme's own background, or else the terminal's. */
Background theme_background(const ThemeColours *colours, Display display);

static inline bool has_any_colour(const ThemeColours *colours)
{
    return colours->alive != COLOUR_DEFAULT;
}

/* Spreads `steps` positions evenly over the ramp, and returns the colour at position `step`. */
static inline int16_t ramp_at(const Ramp *ramp, int step, int steps)
{
    return ramp->colours[steps > 1 ? step * (ramp->count - 1) / (steps - 1) : 0];
}
