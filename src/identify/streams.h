/* A guess at how each cell of a growing pattern moves. Nothing here is trusted without a check. */
#pragma once

#include "tlife/identify/proof.h"

/* Cells are tagged with an index into `shifts`, or with UNEXPLAINED. */
enum { STATIONARY = 0, UNEXPLAINED = MOST_FLEETS };

typedef struct {
    /* How far each stream moves in the period. */
    Point shifts[MOST_FLEETS];
    size_t count;
    /* Whether any spaceship was seen, even one whose period does not fit. */
    bool has_ships;
    /* Those of the cells that are in objects which would stay put on their own, in no order. */
    Cells solid;
} Streams;

/* With `minds_sparks` it tries harder, at a cost and with more mistakes. Free `solid` after. */
Streams streams_guess(Lab *lab, Cells *before, const Cells *after, uint64_t period,
                      bool minds_sparks);
