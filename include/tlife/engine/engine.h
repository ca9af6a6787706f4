/*
 * A universe that evolves. Nothing above this interface knows which algorithm runs it.
 *
 * An engine belongs to one thread at a time. A call that fails leaves the cells as they were, and
 * a step ends on a whole generation, whatever stops it.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/engine/kernel.h"
#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

typedef struct Engine Engine;

typedef enum { ENGINE_AUTO, ENGINE_DENSE, ENGINE_TILES, ENGINE_HASHLIFE } EngineKind;

/*
 * Returns the time that an engine of this kind is taken to have spent on `generations`. Given such
 * a model, the automatic engine chooses between tiles and HashLife without reading any clock, so
 * that tests can replay its choices. It then works in the smallest steps that those engines make,
 * and calls the model after each. Steps too short for HashLife to be tried are not reported.
 */
typedef Nanoseconds EngineCostModel(EngineKind kind, uint64_t generations);

/* Zeroed, these are the defaults: auto, the best kernel, all cores, half of usable memory. */
typedef struct {
    EngineKind kind;
    Kernel kernel;
    int threads;
    /* The most bytes that the engine may use. */
    uint64_t memory;
    /* If this is NULL, the automatic engine measures the real time. */
    EngineCostModel *cost_model;
} EngineOptions;

/* What may end a step early. Zeroed, nothing does. */
typedef struct {
    /* Stops it within milliseconds, perhaps with no progress made. */
    const CancelFlag *cancel;
    /*
     * If not 0, it returns at the first convenient generation after this time, having made some
     * progress. Calling it again and again in this way is nearly as fast as one long call.
     */
    Nanoseconds deadline;
} StepLimit;

static inline bool step_limit_reached(const StepLimit *limit)
{
    return cancel_requested(limit->cancel) || (limit->deadline && clock_now() >= limit->deadline);
}

const char *engine_kind_name(EngineKind kind);
bool engine_parse_kind(const char *name, EngineKind *kind, Error *error);

/*
 * An empty universe at generation 0. Fails at once if it cannot fit in memory, if a forced
 * kind cannot run this rule or boundary, or if no kind can. On an unbounded universe B0 follows
 * rule_on_plane(). The engine keeps its own reference to the rule.
 */
Engine *engine_create(const EngineOptions *options, const Rule *rule, const Boundary *boundary,
                      Error *error);
/* Takes NULL. */
void engine_destroy(Engine *engine);

/*
 * Replaces the cells of `area` by those that `cells` has there, at a cost that follows the area
 * and the cells. Ignores what is outside the universe. The rule must have every state used.
 */
bool engine_set_cells(Engine *engine, const Pattern *cells, Rect area, Error *error);
/* The cells of `area`, where they are. */
Pattern *engine_get_cells(Engine *engine, Rect area, Error *error);
/* Makes `cells` all that the engine holds, at `generation`. */
bool engine_restart(Engine *engine, const Pattern *cells, uint64_t generation, Error *error);

/*
 * Advances by `generations`, or fewer if `limit` (which may be NULL) ends it; that is no failure.
 * Fails, having gone as far as it can, at the generation limit, the coordinate limit or the end
 * of memory. engine_generation() tells where it stopped.
 */
bool engine_step(Engine *engine, uint64_t generations, const StepLimit *limit, Error *error);
/* All of `generations`, or else it fails, with ERROR_CANCELLED if that is why. */
bool engine_advance(Engine *engine, uint64_t generations, const CancelFlag *cancel, Error *error);
uint64_t engine_generation(const Engine *engine);
/* Changes the counter and not the stored cells. */
void engine_set_generation(Engine *engine, uint64_t generation);

/* Cheap enough to call for every frame. Cells outside the universe sample as dead. */
Population engine_population(Engine *engine);
Rect engine_box(Engine *engine);
/* Fills in a sample fresh from sample_reset(), at a cost that follows the window. */
void engine_sample(Engine *engine, Sample *sample);

/* What runs now; never the AUTO values. */
EngineKind engine_kind(const Engine *engine);
Kernel engine_kernel(const Engine *engine);
