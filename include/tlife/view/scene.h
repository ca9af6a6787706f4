/* Draws the cells at any scale, with the cursor, the selection and the overlays. */
#pragma once

#include "tlife/life/pattern.h"
#include "tlife/view/colouring.h"
#include "tlife/view/theme.h"
#include "tlife/view/viewport.h"

/*
 * Cells that are kept in some other form than a Pattern. `sample` sets the dots that have any to 1.
 */
typedef struct {
    void (*sample)(const void *cells, Sample *sample);
    const void *cells;
} CellSource;

/* A faint line that starts at a cell. It ends `step` from there, or goes on in that direction. */
typedef struct {
    Point from, step;
    bool is_endless;
} GuideLine;

enum { MAX_GUIDE_LINES = 3 };

/* Everything that scene_draw() shows. Only `viewport` is required; leave unused fields zero. */
typedef struct {
    const Viewport *viewport;
    /*
     * A sample of viewport_window(), which may have been taken for an earlier viewport. At shift 0,
     * its dots outside the grid hold the cells that the boundary puts there, as on a torus.
     */
    const Sample *cells;
    /* The rule that takes `cells` to the next generation. */
    const Rule *rule;
    const Theme *theme;
    const Colouring *colouring;

    bool has_cursor;
    Point cursor;
    Rect selection;
    /* Those of another person. Their cursor has another colour, and gives way to the first. */
    bool has_second_cursor;
    Point second_cursor;
    Rect second_selection;
    /* A rectangle to draw round, large enough to see. Only an image shows it. */
    Rect outline;
    /* Cells that are being pasted, at the coordinates where they would be placed. */
    const Pattern *floating;
    /* Cells to show faintly where the board has none, such as what a paste would lead to. */
    const Pattern *ghost;
    /* Cells to pick out in a colour of their own. */
    CellSource highlighted;
    GuideLine guides[MAX_GUIDE_LINES];
    size_t guide_count;

    /* Draws lines between the cells, with a stronger one at every tenth cell. */
    bool grid;
    /* Leaves out the frame around a bounded grid, and the seam of a torus. */
    bool hides_edge;
    /*
     * Hides live cells that have fewer than two neighbours. `sharp` and `neighbours` do nothing
     * under a rule whose range is above WINDOW_MARGIN, because `cells` does not reach that far.
     */
    bool sharp;
    /* Shows each cell's number of neighbours, and whether it will survive, die or be born. */
    bool neighbours;
} Scene;

/* Paints all of the viewport's area and nothing outside it. */
void scene_draw(Canvas *canvas, const Scene *scene);

enum { SWATCH_WIDTH = 2 };

/* Draws one cell in `state`, which is not 0, as it looks at the default scale. */
void scene_draw_swatch(Canvas *canvas, int x, int y, const Theme *theme, const Rule *rule,
                       uint8_t state);
/* Does the same for the period colouring. Rank 1 is the longest period, and 0 is the stator. */
void scene_draw_period_swatch(Canvas *canvas, int x, int y, const Theme *theme, int rank);
/* Draws a one-line legend that explains the symbols of the `neighbours` overlay. */
void scene_draw_legend(Canvas *canvas, Area line, const Theme *theme);
