/* Draws the cells, at any scale, with all that lies over them. */
#pragma once

#include "tlife/life/pattern.h"
#include "tlife/view/colouring.h"
#include "tlife/view/theme.h"
#include "tlife/view/viewport.h"

/* What is not wanted is left zero. */
typedef struct {
    const Viewport *viewport;
    /*
     * Sampled for viewport_window(), though perhaps for an earlier viewport. At shift 0 its dots
     * beyond the grid hold the cells that they stand for, as on a torus.
     */
    const Sample *cells;
    /* The rule that takes `cells` to the next generation. */
    const Rule *rule;
    const Theme *theme;
    const Colouring *colouring;

    bool has_cursor;
    Point cursor;
    Rect selection;
    /* Cells not yet placed, already where they would land. */
    const Pattern *floating;

    /* Lines between cells, stronger at every tenth. */
    bool grid;
    /*
     * Hides live cells that have fewer than two neighbours. Both this and `neighbours` do nothing
     * under a rule whose range is above WINDOW_MARGIN, because `cells` does not reach that far.
     */
    bool sharp;
    /* Shows each cell's number of neighbours, and whether it will stay, die or be born. */
    bool neighbours;
} Scene;

/* Paints all of the viewport's area and nothing outside it. */
void scene_draw(Canvas *canvas, const Scene *scene);
/* One line that explains the marks of the `neighbours` overlay, drawn in those marks. */
void scene_draw_legend(Canvas *canvas, Area line, const Theme *theme);
