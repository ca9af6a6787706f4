/* A theme's colours on one kind of display, as xterm numbers them. */
#pragma once

#include "tlife/view/theme.h"

enum {
    RAMP_MAX = 24,
    /* The dying ramp starts with a fade this long, which is all that most rules need. */
    SHORT_FADE = 8
};

typedef struct {
    uint8_t count;
    int16_t inks[RAMP_MAX];
} Ramp;

typedef struct {
    /* The page. `on_fill` is for writing on any of the other colours. */
    int16_t background, text, faint, accent, key, good, warning, error, on_fill;
    /* The status line. */
    int16_t bar, bar_text, bar_strong;
    /* The board. */
    int16_t alive, cursor, cursor_alive, floating, edge, joined, grid, tenth;
    /* The paper of a selection, and the live cells on it. */
    int16_t selection, selected;
    /* Each runs from the first state, the youngest, the freshest or the sparsest. */
    Ramp dying, age, trail, density;
    /* Closes on itself, and starts at `alive`. */
    Ramp wheel;
} Inks;

/* Without colour every ink is COLOUR_DEFAULT. */
const Inks *theme_inks(const Theme *theme, Display display);

/* The ink of this display that is nearest to a colour given as 0xRRGGBB. It must have colour. */
int16_t ink_nearest(uint32_t colour, Display display);

static inline bool inks_have_colour(const Inks *inks)
{
    return inks->alive != COLOUR_DEFAULT;
}

/* The ink of the `step`th of `steps` even steps from one end to the other. */
static inline int16_t ramp_at(const Ramp *ramp, int step, int steps)
{
    return ramp->inks[steps > 1 ? step * (ramp->count - 1) / (steps - 1) : 0];
}
