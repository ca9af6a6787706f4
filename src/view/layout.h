/*
 * The geometry of a viewport: where each dot falls on the screen.
 *
 * A dot is a cell or, when zoomed out, a square of cells. A pixel is the smallest thing that a
 * scale can draw: a character, half of one, or a braille point. In an image it is one of the
 * PIXEL_PARTS of a real pixel. Pixels are counted from the origin of the universe, so their
 * coordinates need 128 bits. Along an axis that wraps, dot coordinates continue past the grid, and
 * the picture of the grid repeats.
 */
#pragma once

#include "tlife/view/viewport.h"

/* The scale and the scroll position in one direction, horizontal or vertical. */
typedef struct {
    /* The number of pixels in a dot and in a character. Except in an image, one of the two is 1. */
    int dot, character;
    /* The room that the grid's edge takes, which is a character except in an image. */
    int edge;
    /* The first pixel that the area shows, and how many it shows. */
    int128 start;
    int64_t length;
    /* `fits`: the whole grid and its edges are visible. `wraps`: it scrolls without end. */
    bool fits, wraps;
} Axis;

typedef struct {
    Area area;
    /* A dot is 2^shift cells a side. */
    int shift;
    bool is_hexagonal, is_image;
    /* Whether an image is close enough to show hexagons or triangles as such. */
    bool has_shapes;
    /* The bounds of the universe, in dots. */
    Rect grid;
    Axis x, y;
} ViewportLayout;

ViewportLayout layout_of(const Viewport *viewport);
/* Scrolls so that the area starts at pixel (x, y), or as near as the grid's edges allow. */
void layout_scroll(ViewportLayout *layout, int128 x, int128 y);
/* Writes the scroll position of `layout` back to the viewport that it was made from. */
void layout_store(const ViewportLayout *layout, Viewport *viewport);
/* Does both of those. */
void layout_scroll_viewport(ViewportLayout *layout, Viewport *viewport, int128 x, int128 y);

/* The distance that the view scrolls by: whole dots and characters, or in an image a character. */
static inline int axis_step(const Axis *axis)
{
    return axis->dot > 1 && axis->character > 1 ? axis->character : axis->dot * axis->character;
}

/* The length of the area in pixels, less the room for the grid's edges. */
static inline int64_t axis_inner_length(const Axis *axis)
{
    return axis->length - (int64_t)2 * axis->edge;
}

/* These return the leftmost and the topmost pixel of a dot. */
int128 layout_left_of(const ViewportLayout *layout, Point dot);
int128 layout_top_of(const ViewportLayout *layout, int64_t dot_y);
/* The width in pixels of `columns` by `rows` dots, including the slant of hexagonal rows. */
int128 layout_width_of(const ViewportLayout *layout, uint64_t columns, uint64_t rows);

/* The dot at pixel (x, y), counted from the top-left corner of the area. */
Point layout_dot_at(const ViewportLayout *layout, int64_t x, int64_t y);
/* Wraps `dot` into the grid along the axes that wrap. */
Point layout_wrap(const ViewportLayout *layout, Point dot);
/* Of the places where a wrapping picture repeats `dot`, the nearest to the middle of the area. */
Point layout_nearest_repeat(const ViewportLayout *layout, Point dot);

/* The dot that shows `cell`, in the repeat that is nearest to the middle. */
Point layout_shown_dot(const ViewportLayout *layout, Point cell);

/* These convert from cell coordinates to dot coordinates. */
Point layout_dot_of(const ViewportLayout *layout, Point cell);
Rect layout_dots_of(const ViewportLayout *layout, Rect cells);
/* The bounding box of the visible dots, clipped to the grid along the axes that do not wrap. */
Rect layout_visible(const ViewportLayout *layout);
