/* Which cells the screen shows, how large, and the way between the two kinds of coordinates. */
#pragma once

#include "tlife/life/boundary.h"
#include "tlife/life/sample.h"
#include "tlife/view/canvas.h"

/* Zoom levels, from near to far. At SCALE_MICRO + n a dot covers 2^n cells a side. */
enum { SCALE_MACRO, SCALE_LARGE, SCALE_DEFAULT, SCALE_SMALL, SCALE_MICRO };
enum { SCALE_FARTHEST = SCALE_MICRO + WINDOW_MAX_SHIFT };

/* Dots sampled beyond those in sight, so that a scroll has cells to show at once. */
enum { WINDOW_MARGIN = 8 };

/*
 * The owner sets the fields and then calls viewport_clamp(). A grid that fits is centred inside
 * its edge. A larger one scrolls as far as its edge, or for ever if it is a plain torus.
 */
typedef struct {
    /* The board's part of the screen, the grid's edge included. */
    Area area;
    Boundary boundary;
    int scale;
    /* The cell in the middle of the area. */
    Point centre;
    /* Hexagonal rules: each row is drawn half a cell to the left of the one above. */
    bool is_hexagonal;
    /* What is left over from scrolling by less than a cell. The owner leaves it alone. */
    Point scroll_remainder;
    /* The rule's range, which is how far beyond the grid's edge a sample must reach. 0 means 1. */
    int range;
} Viewport;

typedef struct {
    char text[24];
} ScaleText;

/* "macro" to "micro", then "1:2", "1:4" and "1:2^20". */
ScaleText scale_text(int scale);
/* Reads what scale_text() writes. */
bool scale_parse(const char *text, int *scale, Error *error);

/* Sets the fields that follow from the rule: `is_hexagonal` and `range`. */
void viewport_set_rule(Viewport *viewport, const Rule *rule);
/* Brings `centre` and `scale` into range. The functions below end with it. */
void viewport_clamp(Viewport *viewport);
/* Scrolls as little as keeps `cell` in sight, with a small margin. */
void viewport_reveal(Viewport *viewport, Point cell);
/* Moves the picture by a number of characters, as when dragged. */
void viewport_drag(Viewport *viewport, int columns, int rows);
/* Changes the scale and keeps `anchor`, if in sight, where it is on the screen. */
void viewport_zoom(Viewport *viewport, int scale, Point anchor);
/* Centres `box` at the nearest scale that shows all of it, but no nearer than `nearest`. */
void viewport_fit(Viewport *viewport, Rect box, int nearest);

/* The largest grid that shows whole, with its edge; at least 1x1. */
void viewport_capacity(const Viewport *viewport, int64_t *width, int64_t *height);
/* The cells in sight. Along a side that wraps, this may reach past the grid. */
Rect viewport_visible(const Viewport *viewport);
/* After how many cells the picture repeats each way; 0 along a side where it does not wrap. */
Point viewport_wrap_period(const Viewport *viewport);
/* What to sample for scene_draw(): the cells in sight and a margin. */
SampleWindow viewport_window(const Viewport *viewport);
/* The cell under a character (its first, if several). False off the grid; *cell is then nearest. */
bool viewport_cell_at(const Viewport *viewport, int x, int y, Point *cell);
/* The first character of a cell that is in sight. False if none is. */
bool viewport_position(const Viewport *viewport, Point cell, int *x, int *y);
bool viewport_shows(const Viewport *viewport, Point cell);
