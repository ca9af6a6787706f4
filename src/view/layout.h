/*
 * A viewport worked out in numbers.
 *
 * A dot is a cell or, zoomed out, a square of cells. A pixel is the least that a scale draws: a
 * character, half of one, or a braille point. Pixels are counted from the origin of the universe,
 * so they take 128 bits. Along a side that wraps, dots go on past the grid.
 */
#pragma once

#include "tlife/view/viewport.h"

typedef struct {
    /* Pixels in a dot and in a character. One of the two is 1. */
    int dot, character;
    /* The pixels that the area shows. */
    int128 start;
    int64_t length;
    /* Whether the whole grid shows with its edges, and else whether it scrolls for ever. */
    bool fits, wraps;
} Axis;

typedef struct {
    Area area;
    int shift;
    bool is_hexagonal;
    /* The universe, in dots. */
    Rect grid;
    Axis x, y;
} Layout;

Layout layout_of(const Viewport *viewport);
/* Shows the picture from this pixel on, as far as the grid's edges allow. */
void layout_scroll(Layout *layout, int128 x, int128 y);
/* Makes `viewport`, which `layout` came from, show what `layout` does. */
void layout_store(const Layout *layout, Viewport *viewport);

static inline int128 floor_div(int128 value, int64_t divisor)
{
    return (value < 0 ? value - (divisor - 1) : value) / divisor;
}

/* The first pixel of a dot. */
int128 layout_left_of(const Layout *layout, Point dot);
int128 layout_top_of(const Layout *layout, int64_t dot_y);
/* The width in pixels of so many dots, which when staggered make a parallelogram. */
int128 layout_width_of(const Layout *layout, uint64_t columns, uint64_t rows);

/* The dot at a pixel counted from the area's corner. */
Point layout_dot_at(const Layout *layout, int64_t x, int64_t y);
/* The dot of the grid that `dot` repeats, along the sides that wrap. */
Point layout_home(const Layout *layout, Point dot);
/* The repeat of `dot` that is nearest to the middle of the area. */
Point layout_nearest_repeat(const Layout *layout, Point dot);

Point layout_dot_of(const Layout *layout, Point cell);
Rect layout_dots_of(const Layout *layout, Rect cells);
/* A rectangle round the dots in sight, cut to the grid along the sides that do not wrap. */
Rect layout_visible(const Layout *layout);
