/* Telling, cell by cell, when an engine is back at cells that it had before. */
#pragma once

#include "tlife/cell_list/cell_list.h"
#include "tlife/engine/engine.h"

/* Start it zeroed. */
typedef struct {
    Pattern *cells;
    uint64_t generation;
    /* The cells that have been copied out of engines to compare with it. */
    Population effort;
} Landmark;

typedef enum {
    RETURN_IN_PLACE,
    /* Also moved along a side that is unbounded. */
    RETURN_MOVED,
    /* Also moved round a torus. That costs more, since the box is no guide. */
    RETURN_WRAPPED,
} ReturnKind;

bool landmark_set(Landmark *mark, Engine *engine, Error *error);
/* The period is 0 if the engine is not back, as always at an odd distance if the rule strobes. */
bool landmark_compare(Landmark *mark, Engine *engine, const Rule *rule, const Boundary *boundary,
                      ReturnKind kind, Motion *motion, Error *error);
void landmark_free(Landmark *mark);
