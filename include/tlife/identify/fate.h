/*
 * Finds the fate of a pattern, which is what it does in the long run. The pattern is run until it
 * has died, or is proved to have settled or to grow for ever, or a limit is reached.
 */
#pragma once

#include "tlife/engine/engine.h"
#include "tlife/identify/population_history.h"
#include "tlife/identify/proof.h"

typedef struct {
    /* The rule and the boundary that the engine was created with. */
    const Rule *rule;
    const Boundary *boundary;
    /*
     * The number of generations between checks. The period that is found is only sure to be the
     * shortest one if this is 1.
     */
    uint64_t stride;

    /*
     * The limits on the search. For all of them but `generations`, 0 means no limit. A unit of
     * `work` is about what it costs to step one cell by one generation.
     */
    uint64_t generations;
    Population work, population;
    Nanoseconds thread_time;
    /*
     * A second limit on the time. It applies only after `min_generations`, and not while the
     * population is well below its peak.
     */
    Nanoseconds soft_thread_time;
    uint64_t min_generations;
    /* If not NULL, this is called after each check with the number of generations run so far. */
    void (*progress)(void *context, uint64_t generations);
    void *context;
} FateOptions;

/* The units of work that a generation costs, besides one for each cell. */
enum { GENERATION_WORK = 500 };

typedef enum {
    /* A limit was reached before anything was proved. */
    FATE_UNKNOWN,
    FATE_DIES,
    /* Nothing is left but periodic objects that never meet. */
    FATE_SETTLES,
    /* It is, or has become, a gun or a puffer. */
    FATE_GROWS,
} FateKind;

typedef struct {
    FateKind kind;
    /* How many generations were run. */
    uint64_t elapsed;
    Population min_population, max_population;
    /* The population at each check. */
    PopulationHistory history;

    /* For FATE_SETTLES and FATE_GROWS: the cells that the proof is about, and their generation. */
    Pattern *cells;
    uint64_t generation;
    /* The period that the proof used. */
    uint64_t period;
    /* This is only valid for FATE_SETTLES. */
    SeparationProof separation;
    /* These are only valid for FATE_GROWS. The list has `cells` as the proof tagged them. */
    GrowthProof growth;
    CellList tagged_cells;
} Fate;

/*
 * Runs the engine on from its present cells, and leaves it at the last generation that was checked.
 * Returns false if the engine fails, memory runs out or `study` is cancelled. Whatever the result,
 * call fate_free() afterwards.
 */
bool fate_find(Fate *fate, StudyContext *study, Engine *engine, const FateOptions *options,
               Error *error);
void fate_free(Fate *fate);
