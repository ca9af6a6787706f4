/*
 * The drawing and selection tools, and the clips that copy and paste work with. Each edit_ function
 * makes one change to a world, which one undo takes back. If it fails, the world is unchanged.
 */
#pragma once

#include "tlife/world/world.h"

/* Cells, and the rectangle that they were taken from, which may have dead cells at its edges. */
typedef struct {
    Pattern *cells;
    Rect area;
    /*
     * The rule whose states the cells have. They are converted when they are run or pasted under
     * another. If this is NULL, they are taken to suit any rule.
     */
    Rule *rule;
} Clip;

/*
 * How a clip is combined with the cells under it. PASTE_OR adds its cells, and PASTE_XOR toggles
 * them. PASTE_COPY replaces its whole rectangle. PASTE_AND kills the cells under its dead cells.
 * PASTE_OR puts the clip's marks over live cells, as Golly does. To PASTE_XOR and PASTE_AND a mark
 * is a dead cell.
 */
typedef enum { PASTE_OR, PASTE_XOR, PASTE_COPY, PASTE_AND, PASTE_MODE_COUNT } PasteMode;

/* Returns "or", "xor", "copy" or "and". */
const char *paste_mode_name(PasteMode mode);

/* `before` is how many generations a clip has already been run, and `count` how many to run now. */
typedef struct {
    uint64_t before, count;
    const CancelFlag *cancel;
} ClipSteps;

/* The tools from here to the next blank line draw under the world's mirror. */
/* Starts a stroke. The cell dies if it is in `state`, and otherwise gets that state. */
bool edit_toggle(World *world, Point cell, uint8_t state, Error *error);
/*
 * Continues the stroke that edit_toggle() started, along a line. It draws if the toggle drew and
 * erases if the toggle erased, and it is undone together with the toggle.
 */
bool edit_drag(World *world, Point from, Point to, Error *error);
/*
 * Draws a line, or erases one if `state` is 0. If `label` is NULL, the line becomes part of the
 * previous edit, and is undone together with it.
 */
bool edit_line(World *world, Point from, Point to, uint8_t state, const char *label, Error *error);
bool edit_rectangle(World *world, Rect area, bool filled, uint8_t state, Error *error);
/*
 * Gives `state` to the flood_region() of `start` within `area`, or erases the region if it has that
 * state already.
 */
bool edit_flood(World *world, Point start, Rect area, uint8_t state, const CancelFlag *cancel,
                Error *error);

bool edit_erase(World *world, Rect area, Error *error);
bool edit_erase_outside(World *world, Rect area, Error *error);
/* Kills every live or dying cell of `area`, and gives the others `state`, as cells_toggled(). */
bool edit_invert(World *world, Rect area, uint8_t state, Error *error);
/* Replaces `area` by random cells, each of which is alive with probability `density`. */
bool edit_fill(World *world, Rect area, double density, const CancelFlag *cancel, Error *error);
/* Brings `count` dead cells of `area` to life, chosen at random. */
bool edit_add_random(World *world, Rect area, uint64_t count, const CancelFlag *cancel,
                     Error *error);
/*
 * Rotates or flips the cells of *area about its centre, and sets *area to where they are
 * afterwards. A result that would stick out of the grid is moved back in. It fails if the result
 * cannot fit.
 */
bool edit_transform(World *world, Rect *area, Symmetry symmetry, Error *error);
/*
 * Moves the cells of *area, or all the cells with their labels if it is empty. They wrap round
 * joined edges, and it fails if any would pass another edge. *area is set to where it is
 * afterwards, or to RECT_NONE if a joined edge then cuts it in two.
 */
bool edit_shift(World *world, Rect *area, Point distance, PasteMode mode, Error *error);
/*
 * Replaces `area` by copies of `clip`, from its top left corner. If `clip` is NULL, it repeats the
 * bounding box of the cells in the area, which stay where they are.
 */
bool edit_tile(World *world, Rect area, const Clip *clip, const CancelFlag *cancel, Error *error);
/* Runs the cells of *area on their own, and enlarges *area to hold what they become. */
bool edit_advance(World *world, Rect *area, uint64_t generations, const CancelFlag *cancel,
                  Error *error);

/*
 * Pastes `clip` at its own position. To move cells, give the area that they came from as `source`,
 * which is cleared first, and otherwise give RECT_NONE. *lost is set to the number of the clip's
 * cells that were off the grid or in a state that the rule lacks, apart from mere marks.
 */
bool edit_paste(World *world, const Clip *clip, PasteMode mode, Rect source, Population *lost,
                Error *error);
/* Pastes in the same way, as a change that is called `label`. */
bool edit_paste_as(World *world, const Clip *clip, PasteMode mode, const char *label,
                   Population *lost, Error *error);

/*
 * Moves a clip's top left corner to `corner`. A clip function that fails leaves the clip unchanged.
 */
bool clip_move_to(Clip *clip, Point corner, Error *error);
/* Rotates or flips a clip about its centre. Four quarter turns bring it back to where it was. */
bool clip_transform(Clip *clip, Symmetry symmetry, Error *error);
/*
 * Runs a clip's cells on their own, under the rule of `world`. Its area grows to hold them. Under a
 * B0 rule on a finite grid, the cells run on a grid of the clip's own size, with dead edges.
 */
bool clip_advance(Clip *clip, World *world, uint64_t generations, const CancelFlag *cancel,
                  Error *error);
/*
 * Runs the cells of a clip that has not been pasted yet, under the rule of `world`. They always run
 * on the unbounded plane, even under a B0 rule on a finite grid. The area grows to hold them.
 */
bool clip_advance_floating(Clip *clip, World *world, ClipSteps steps, Error *error);
void clip_free(Clip *clip);
/* Returns a clip with its own references to the same contents. */
Clip clip_copy(const Clip *clip);
/* Returns the clip's cells in the states of `rule`, or NULL if memory runs out. */
Pattern *clip_cells_under(const Clip *clip, const Rule *rule);
/* Returns the clip's contents, which the caller then owns, and leaves *clip empty. */
Clip clip_take(Clip *clip);

/*
 * Returns the cells that result from placing `cells` in a universe. They wrap round the edges of a
 * finite torus without a shift, and are cut off at any other edge. Returns NULL if memory runs out.
 */
Pattern *cells_within_boundary(const Pattern *cells, const Boundary *boundary);
