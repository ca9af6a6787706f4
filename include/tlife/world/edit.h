/* What drawing tools do to a world. Each call is one change, for one undo. */
#pragma once

#include "tlife/world/world.h"

/* Cells with the rectangle that they were taken from, dead margin and all. */
typedef struct {
    Pattern *cells;
    Rect area;
} Clip;

typedef enum { PASTE_OR, PASTE_XOR, PASTE_COPY, PASTE_AND, PASTE_MODE_COUNT } PasteMode;

/* "or", "xor", "copy" or "and". */
const char *paste_mode_name(PasteMode mode);

/* The generations that a clip has been run, and those that it is to be run now. */
typedef struct {
    uint64_t before, count;
    const CancelFlag *cancel;
} ClipSteps;

/* Starts a stroke: the cell dies if it is in `state`, and otherwise gets that state. */
bool edit_toggle(World *world, Point cell, uint8_t state, Error *error);
/* Goes on with that stroke along a line, drawing or rubbing out as it began. */
bool edit_drag(World *world, Point from, Point to, Error *error);
/* A NULL `label` joins the edit before, as in world_patch(). */
bool edit_line(World *world, Point from, Point to, uint8_t state, const char *label, Error *error);
bool edit_rectangle(World *world, Rect area, bool filled, uint8_t state, Error *error);

bool edit_erase(World *world, Rect area, Error *error);
bool edit_erase_outside(World *world, Rect area, Error *error);
bool edit_invert(World *world, Rect area, uint8_t state, Error *error);
bool edit_fill(World *world, Rect area, double density, const CancelFlag *cancel, Error *error);
/* Brings `count` more cells of `area` to life. */
bool edit_add_random(World *world, Rect area, uint64_t count, const CancelFlag *cancel,
                     Error *error);
/* These two change *area to where the cells are afterwards. */
bool edit_transform(World *world, Rect *area, Symmetry symmetry, Error *error);
bool edit_advance(World *world, Rect *area, uint64_t generations, const CancelFlag *cancel,
                  Error *error);

/* Empties `vacated` and lays down `clip`. *lost counts the cells that fell off the grid. */
bool edit_paste(World *world, const Clip *clip, PasteMode mode, Rect vacated, Population *lost,
                Error *error);

/* Each of these changes the clip in place, or when it fails not at all. */
bool clip_move_to(Clip *clip, Point corner, Error *error);
/* About its centre, such that four turns bring it back. */
bool clip_transform(Clip *clip, Symmetry symmetry, Error *error);
/* Runs its cells on their own, under the rule of `world`. The area grows to hold them. */
bool clip_advance(Clip *clip, World *world, uint64_t generations, const CancelFlag *cancel,
                  Error *error);
/* The same with empty space all round it, even where a B0 rule fills a bounded world. */
bool clip_advance_floating(Clip *clip, World *world, ClipSteps steps, Error *error);
void clip_free(Clip *clip);
/* Hands it over, leaving it empty. */
Clip clip_take(Clip *clip);

/* `cells` as they land in a universe: wrapped round a plain torus, and cut at any other edge. */
Pattern *cells_within_boundary(const Pattern *cells, const Boundary *boundary);
