/* Detects when an engine has returned to the cells that it held at an earlier generation. */
#pragma once

#include "tlife/cell_list/cell_stepper.h"
#include "tlife/engine/engine.h"

/* The cells of the earlier generation. Start it zeroed, and end with repeat_detector_free(). */
typedef struct {
    Pattern *cells;
    uint64_t generation;
    /*
     * How many cells have been copied out of engines for comparison, as a measure of the work done.
     */
    Population cells_compared;
} RepeatDetector;

/* What counts as a repeat. Each kind includes the kinds before it. */
typedef enum {
    /* The same cells in the same place. */
    REPEAT_IN_PLACE,
    /* The same cells, moved along an axis on which the universe is unbounded. */
    REPEAT_MOVED,
    /*
     * The same cells, moved round a torus. This costs more to check, because a pattern that wraps
     * round an edge cannot be ruled out by its bounding box.
     */
    REPEAT_WRAPPED,
} RepeatKind;

/* Remembers the engine's present cells and generation, in place of any earlier ones. */
bool repeat_detector_set(RepeatDetector *detector, Engine *engine, Error *error);
/*
 * Compares the engine's cells with the remembered ones. If they repeat, *motion gets the number of
 * generations between them and the shift. Otherwise its period is 0, as it always is after an odd
 * number of generations if the cells are stored inverted at odd generations. Returns false only if
 * memory runs out.
 */
bool repeat_detector_compare(RepeatDetector *detector, Engine *engine, const Rule *rule,
                             const Boundary *boundary, RepeatKind kind, Motion *motion,
                             Error *error);
void repeat_detector_free(RepeatDetector *detector);
