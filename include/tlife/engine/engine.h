/*
 * An Engine holds the cells of a universe and computes their later generations. Code that uses this
 * interface does not depend on which algorithm does the work.
 *
 * An engine may be used by only one thread at a time. A call that fails leaves the cells as they
 * were, except that a step keeps the generations that it completed. A step always ends on a whole
 * generation, whatever stops it.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/memory_pool.h"
#include "tlife/engine/kernel.h"
#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

typedef struct Engine Engine;

/*
 * The algorithms. Dense computes a finite grid. Tiles computes the parts of the plane that change.
 * HashLife caches results, and so skips ahead in regular patterns. Auto chooses among them. Under
 * a rule table or a range above 1, dense and tiles are both the backend that has a byte a cell.
 */
typedef enum { ENGINE_AUTO, ENGINE_DENSE, ENGINE_TILES, ENGINE_HASHLIFE } EngineKind;

/*
 * Returns the time that an engine of this kind is taken to have spent on `generations`. Given such
 * a model, the automatic engine chooses between tiles and HashLife without reading any clock, so
 * that tests can replay its choices. It then works in the smallest steps that those engines make,
 * and calls the model after each. Steps too short for HashLife to be tried are not reported.
 */
typedef Nanoseconds EngineCostModel(EngineKind kind, uint64_t generations);

/*
 * A field that is 0 selects its default: the automatic engine, the best kernel for this processor,
 * all cores, and half of the usable memory.
 */
typedef struct {
    EngineKind kind;
    Kernel kernel;
    int threads;
    /* The most bytes that the engine may use. */
    uint64_t memory;
    /* If this is NULL, the automatic engine measures the real time. */
    EngineCostModel *cost_model;
    /* If this is not NULL, `memory` is shared with its pool. It must outlive the engine. */
    MemoryAccount *account;
} EngineOptions;

/* The conditions that may end a step early. If both fields are 0, nothing does. */
typedef struct {
    /* Raising this flag stops the step within milliseconds, possibly with no progress made. */
    const CancelFlag *cancel;
    /*
     * If this is not 0, the step returns at the first convenient generation after this time, and
     * always makes some progress. Repeated calls with deadlines are nearly as fast as one long
     * call.
     */
    Nanoseconds deadline;
} StepLimit;

static inline bool step_limit_reached(const StepLimit *limit)
{
    return cancel_requested(limit->cancel) || (limit->deadline && clock_now() >= limit->deadline);
}

const char *engine_kind_name(EngineKind kind);
bool engine_parse_kind(const char *name, EngineKind *kind, Error *error);

/* Whether an engine of this kind can run the rule on the unbounded plane. */
bool engine_kind_runs_on_plane(EngineKind kind, const Rule *rule);

/*
 * Creates an empty universe at generation 0. Returns NULL if the kind in `options` cannot run this
 * rule on this boundary, or if the memory limit is too low even for an empty universe. No kind runs
 * a range above 1 on twisted or shifted edges. A large grid may take its memory only as it needs
 * it, so an edit or a step can fail instead. On an unbounded universe, a rule with B0 runs as
 * rule_on_plane() describes. The engine keeps its own reference to the rule.
 */
Engine *engine_create(const EngineOptions *options, const Rule *rule, const Boundary *boundary,
                      Error *error);
/* Does nothing if `engine` is NULL. */
void engine_destroy(Engine *engine);

/*
 * Replaces the cells of `area` by the cells that `cells` has there. Anything outside the universe
 * is ignored. The rule must have every state that `cells` uses. If `cells` is NULL, this fails with
 * an out-of-memory error. The cost depends on the area and its cells, not on the whole universe.
 */
bool engine_set_cells(Engine *engine, const Pattern *cells, Rect area, Error *error);
/* Returns a copy of the cells inside `area`, at the same positions, or NULL if memory runs out. */
Pattern *engine_get_cells(Engine *engine, Rect area, Error *error);
/* Replaces all the engine's cells by `cells`, and sets the generation. */
bool engine_restart(Engine *engine, const Pattern *cells, uint64_t generation, Error *error);

/*
 * Advances by `generations`. It may advance less if `limit`, which may be NULL, ends the step; that
 * is not a failure. It fails, after going as far as it can, at the generation limit, at the
 * coordinate limit, or if memory runs out. engine_generation() tells where it stopped.
 */
bool engine_step(Engine *engine, uint64_t generations, const StepLimit *limit, Error *error);
/*
 * Advances by all of `generations`, or fails. If `cancel` stops it, the error is ERROR_CANCELLED.
 */
bool engine_advance(Engine *engine, uint64_t generations, const CancelFlag *cancel, Error *error);
/*
 * Restarts the engine with `cells` at `generation`, advances it by `count` generations, and returns
 * all its cells. Returns NULL if any of that fails.
 */
Pattern *engine_evolve(Engine *engine, const Pattern *cells, uint64_t generation, uint64_t count,
                       const CancelFlag *cancel, Error *error);
uint64_t engine_generation(const Engine *engine);
/* Changes the generation counter. The stored cells stay as they are. */
void engine_set_generation(Engine *engine, uint64_t generation);

/*
 * The populations and the bounding box are all cheap enough to ask for on every frame. The box and
 * engine_population() cover every cell that is not in state 0. engine_live_population() leaves out
 * the marks, and is the population that users see.
 */
Population engine_population(Engine *engine);
Population engine_live_population(Engine *engine);
Rect engine_box(Engine *engine);
/*
 * Draws the cells into a sample that sample_reset() has just cleared. Cells outside the universe
 * are dead. The cost depends on the size of the sample's window.
 */
void engine_sample(Engine *engine, Sample *sample);

/* Returns the rule that the engine was created with, borrowed from it. */
const Rule *engine_rule(const Engine *engine);
/* Returns the algorithm that is running at present, which is never ENGINE_AUTO. */
EngineKind engine_kind(const Engine *engine);
/* Returns the instruction set in use, which is never KERNEL_AUTO. */
Kernel engine_kernel(const Engine *engine);
/* Returns the most bytes that the engine may use. */
uint64_t engine_memory_limit(const Engine *engine);
