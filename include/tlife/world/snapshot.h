/* A world at one instant, as far as a screen needs it. */
#pragma once

#include "tlife/world/universe.h"

/* Start it zeroed, which leaves `rule` NULL until it is filled in. End with snapshot_free(). */
typedef struct {
    uint64_t generation;
    Population population;
    Rect box;
    Rule *rule;
    Boundary boundary;
    EngineKind engine;
    char name[64];
    Rain rain;

    /* The period with which the whole board is known to repeat, or 0. */
    uint64_t period;

    bool playing;
    /* Whether there are cells, and edits that no file holds. */
    bool unsaved;
    /* Whether it has run on from a drawing that no file holds. */
    bool start_unsaved;
    /* Differs after each edit, and comes back with undo. */
    uint64_t revision;
    /* The same, but only for each load. */
    uint64_t load_id;

    Sample cells;
} Snapshot;

/*
 * Samples `window`. At shift 0 the dots beyond a joined edge hold the cells that they stand for:
 * all of them on a plain torus, and on the other shapes a ring as wide as the rule's range. The
 * rule and the boundary are those of `figures`. False when out of memory.
 */
bool snapshot_sample(Sample *sample, Engine *engine, const Snapshot *figures, SampleWindow window);
/* Copies all but the cells, for which `to` keeps its own. */
void snapshot_copy_stats(Snapshot *to, const Snapshot *from);
/* The rule that takes the snapshot's cells to the next generation, borrowed from the snapshot. */
const Rule *snapshot_next_rule(const Snapshot *snapshot);
/* Releases the rule and frees the cells. */
void snapshot_free(Snapshot *snapshot);
