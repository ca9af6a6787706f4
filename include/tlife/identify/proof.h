/*
 * Proofs of what a pattern does for ever, from two pictures of it that are `period` generations
 * apart. Both rest on the speed of light: in that time a cell is affected only by cells within
 * `period` of it. So a neighbourhood of that radius, once seen to evolve, is known for good.
 */
#pragma once

#include "tlife/cell_list/cell_list.h"
#include "tlife/life/boundary.h"

enum { MOST_FLEETS = 32 };

/* All that moves at one velocity, which may be none. No other cell is in its box. */
typedef struct {
    Rect box;
    Point shift;
} Fleet;

typedef struct {
    Fleet fleets[MOST_FLEETS];
    size_t count;
} Parting;

/* That the cells are periodic fleets which can never meet. It leaves both lists out of order. */
bool parting_prove(Cells *before, Cells *after, uint64_t period, const Boundary *boundary,
                   Parting *parting);

/* A periodic source, whose streams of output lengthen for ever. */
typedef struct {
    /* Holds the source, and nothing that does not repeat with it. */
    Rect box;
    Point shift;
    /* Whether all of its output moves. */
    bool leaves_only_ships;
} Growth;

/* That on the plane the cells are such a source, its streams, and fleets that meet nothing. */
bool growth_prove(Lab *lab, Cells *before, const Cells *after, uint64_t period, Growth *growth);
