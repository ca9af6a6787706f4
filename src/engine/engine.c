/*
 * Implements engine.h. It chooses a backend, keeps the generation counter, applies the limits that
 * are common to all backends, and passes each call on to the backend.
 */
#include "backend.h"
#include "cycle_search.h"

#include "tlife/base/memory.h"
#include "tlife/base/thread.h"
#include "tlife/life/marks.h"

#include <stdlib.h>
#include <strings.h>

struct Engine {
    Backend *backend;
    Rule *rule;
    Rect universe;
    Kernel kernel;
    uint64_t generation, memory;
    /* Whether the universe is bounded, so that it is likely to repeat in the end. */
    bool searches_for_cycle;
    CycleSearch cycle;
    /* Under a rule with marks, the last count of live cells, and whether it still holds. */
    Population live_count;
    bool has_live_count;
};

/* When the choice is automatic, the first of these that accepts the rule and boundary is used. */
static const BackendType *const backends[] = {
    &auto_grid_backend, &dense_backend,    &byte_dense_backend, &auto_backend,
    &tiles_backend,     &hashlife_backend, &byte_tiles_backend};

static const char *const kind_names[] = {
    [ENGINE_AUTO] = "auto",
    [ENGINE_DENSE] = "dense",
    [ENGINE_TILES] = "tiles",
    [ENGINE_HASHLIFE] = "hashlife",
};

const char *engine_kind_name(EngineKind kind)
{
    return kind_names[kind];
}

bool engine_parse_kind(const char *name, EngineKind *kind, Error *error)
{
    for (size_t i = 0; i < LENGTH(kind_names); i++)
        if (strcasecmp(name, kind_names[i]) == 0) {
            *kind = (EngineKind)i;
            return true;
        }
    return error_set(error, "unknown engine '%s'; use auto, dense, tiles or hashlife", name);
}

/*
 * Returns the rule to give a backend for an unbounded universe. If a B0 rule keeps the background
 * alive, the stored cells follow one rule without B0 at every generation, and even HashLife can run
 * that rule. Any other rule is returned as it is.
 */
static const Rule *simplest_on_plane(const Rule *rule)
{
    const Rule *even = rule_on_plane(rule, 0), *odd = rule_on_plane(rule, 1);
    return rule_equal(even, odd) ? even : rule;
}

bool engine_kind_runs_on_plane(EngineKind kind, const Rule *rule)
{
    Error ignored;
    for (size_t i = 0; i < LENGTH(backends); i++)
        if ((kind == ENGINE_AUTO || kind == backends[i]->kind) &&
            backends[i]->accepts(simplest_on_plane(rule), &(Boundary){0}, &ignored))
            return true;
    return false;
}

/* Creates the first backend of this kind that accepts the setup, alone or wrapped by edges.c. */
static Backend *create_backend(EngineKind kind, const BackendSetup *setup, Error *error)
{
    const Rule *rule = setup->rule;
    const Boundary *boundary = &setup->boundary;
    Error reason = {0};
    for (size_t i = 0; i < LENGTH(backends); i++) {
        const BackendType *type = backends[i];
        if (kind != ENGINE_AUTO && kind != type->kind)
            continue;
        if (type->accepts(rule, boundary, &reason))
            return type->create(setup, error);
        if (boundary->kind != BOUNDARY_PLANE && edges_accepts(type, rule, boundary, &reason))
            return edges_create(type, setup, error);
    }
    *error = reason;
    return NULL;
}

Engine *engine_create(const EngineOptions *options, const Rule *rule, const Boundary *boundary,
                      Error *error)
{
    const BackendSetup setup = {
        .rule = boundary_is_finite(boundary) ? rule : simplest_on_plane(rule),
        .boundary = *boundary,
        .kernel = kernel_resolve(options->kernel),
        .threads = options->threads > 0 ? options->threads : thread_usable_cores(),
        .memory = options->memory ? options->memory : memory_usable() / 2,
        .cost_model = options->cost_model,
        .account = options->account,
    };
    Backend *backend = create_backend(options->kind, &setup, error);
    if (!backend)
        return NULL;
    Engine *engine = memory_new(sizeof *engine, error);
    if (!engine) {
        backend->type->destroy(backend);
        return NULL;
    }
    *engine = (Engine){backend, rule_retain(rule), boundary_rect(boundary), .kernel = setup.kernel,
                       .memory = setup.memory};
    /* Where two rules alternate, equal cells need not have equal futures. */
    engine->searches_for_cycle =
        boundary->kind != BOUNDARY_PLANE && !boundary_inverts_odd_generations(boundary, rule);
    return engine;
}

void engine_destroy(Engine *engine)
{
    if (!engine)
        return;
    engine->backend->type->destroy(engine->backend);
    cycle_search_reset(&engine->cycle);
    rule_release(engine->rule);
    free(engine);
}

bool engine_set_cells(Engine *engine, const Pattern *cells, Rect area, Error *error)
{
    if (!cells)
        return error_no_memory(error);
    area = rect_intersection(area, engine->universe);
    engine->has_live_count = false;
    cycle_search_reset(&engine->cycle);
    return rect_is_empty(area) ||
           engine->backend->type->set_cells(engine->backend, cells, area, error);
}

Pattern *engine_get_cells(Engine *engine, Rect area, Error *error)
{
    area = rect_intersection(area, engine->universe);
    if (rect_is_empty(area))
        return pattern_empty();
    return engine->backend->type->get_cells(engine->backend, area, error);
}

bool engine_restart(Engine *engine, const Pattern *cells, uint64_t generation, Error *error)
{
    if (!cells)
        return error_no_memory(error);
    const Rect area = rect_union(engine_box(engine), pattern_box(cells));
    if (!rect_is_empty(area) && !engine_set_cells(engine, cells, area, error))
        return false;
    engine_set_generation(engine, generation);
    return true;
}

static bool step_to(Engine *engine, uint64_t target, const StepLimit *limit, Error *error)
{
    Backend *backend = engine->backend;
    return engine->searches_for_cycle
               ? cycle_search_step(&engine->cycle, backend, &engine->generation, target, limit,
                                   error)
               : backend->type->step(backend, &engine->generation, target, limit, error);
}

bool engine_step(Engine *engine, uint64_t generations, const StepLimit *limit, Error *error)
{
    static const StepLimit no_limit = {0};
    const uint64_t until_limit = GENERATION_LIMIT - MIN(engine->generation, GENERATION_LIMIT);
    const uint64_t target = engine->generation + MIN(generations, until_limit);
    engine->has_live_count = false;
    if (target > engine->generation && !step_to(engine, target, limit ? limit : &no_limit, error))
        return false;
    if (generations > until_limit && engine->generation == target)
        return error_set(error, "cannot go past generation %s",
                         number_grouped(GENERATION_LIMIT).text);
    return true;
}

bool engine_advance(Engine *engine, uint64_t generations, const CancelFlag *cancel, Error *error)
{
    const uint64_t target = engine_generation(engine) + generations;
    return engine_step(engine, generations, &(StepLimit){.cancel = cancel}, error) &&
           (engine_generation(engine) == target || error_cancelled(error));
}

Pattern *engine_evolve(Engine *engine, const Pattern *cells, uint64_t generation, uint64_t count,
                       const CancelFlag *cancel, Error *error)
{
    const bool has_run = engine_restart(engine, cells, generation, error) &&
                         engine_advance(engine, count, cancel, error);
    return has_run ? engine_get_cells(engine, RECT_ALL, error) : NULL;
}

uint64_t engine_generation(const Engine *engine)
{
    return engine->generation;
}

void engine_set_generation(Engine *engine, uint64_t generation)
{
    engine->generation = generation;
}

Population engine_population(Engine *engine)
{
    return engine->backend->type->population(engine->backend);
}

/* If memory runs out, the marks are counted too. */
static Population count_live_by_copying(Engine *engine)
{
    Error ignored;
    Pattern *cells = engine_get_cells(engine, RECT_ALL, &ignored);
    const Population count =
        cells ? cells_live_population(cells, engine->rule) : engine_population(engine);
    pattern_release(cells);
    return count;
}

Population engine_live_population(Engine *engine)
{
    if (!rule_has_state_kind(engine->rule, STATE_MARK))
        return engine_population(engine);
    if (!engine->has_live_count && !backend_count_live(engine->backend, &engine->live_count))
        engine->live_count = count_live_by_copying(engine);
    engine->has_live_count = true;
    return engine->live_count;
}

Rect engine_box(Engine *engine)
{
    return engine->backend->type->box(engine->backend);
}

void engine_sample(Engine *engine, Sample *sample)
{
    engine->backend->type->sample(engine->backend, sample);
}

const Rule *engine_rule(const Engine *engine)
{
    return engine->rule;
}

EngineKind engine_kind(const Engine *engine)
{
    return backend_kind(engine->backend);
}

Kernel engine_kernel(const Engine *engine)
{
    return engine->kernel;
}

uint64_t engine_memory_limit(const Engine *engine)
{
    return engine->memory;
}
