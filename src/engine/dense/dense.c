/* The dense engine: every cell of a finite grid, at two bits each. patch.simd.c has the method. */
#include "../backend.h"
#include "stepper.h"
#include "tally.h"
#include "tlife/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Backend backend;
    Circuit circuit;
    Grid grid;
    Stepper stepper;
    Tally tally;
} Dense;

static Dense *dense_of(Backend *backend)
{
    return (Dense *)backend;
}

static void dense_destroy(Backend *backend)
{
    Dense *dense = dense_of(backend);
    stepper_free(&dense->stepper);
    tally_free(&dense->tally);
    grid_free(&dense->grid);
    free(dense);
}

static bool dense_allocate(Dense *dense, const BackendSetup *setup, Error *error)
{
    Grid *grid = &dense->grid;
    const uint128 cell_bytes = grid_bytes(grid) + tally_bytes(grid);
    const uint128 spare = setup->memory - MIN(cell_bytes + activity_bytes(grid), setup->memory);
    const Plan plan = plan_for(grid, &dense->circuit, setup->threads, (uint64_t)spare);
    const uint128 bytes = cell_bytes + stepper_bytes(grid, &plan);
    if (bytes <= setup->memory && grid_allocate(grid) &&
        tally_init(&dense->tally, grid, setup->kernel) &&
        stepper_init(&dense->stepper, grid, &dense->circuit, &plan, setup->kernel,
                     rule_has_b0(setup->rule)))
        return true;
    if (bytes > setup->memory)
        error_set_kind(error, ERROR_NO_MEMORY, "and the memory limit is %s",
                       number_bytes(setup->memory).text);
    else
        error_set_kind(error, ERROR_NO_MEMORY, "and there is not that much memory free");
    return error_prefix(error, "a %" PRId64 "x%" PRId64 " grid needs %s, ", grid->boundary.width,
                        grid->boundary.height, number_bytes(bytes).text);
}

static bool dense_accepts(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return backend_require_3x3(ENGINE_DENSE, rule, reason) &&
           (boundary_is_finite(boundary) ||
            error_set(reason, "the dense engine needs a grid with both sides bounded"));
}

static Backend *dense_create(const BackendSetup *setup, Error *error)
{
    Dense *dense = memory_new(sizeof *dense, error);
    if (!dense)
        return NULL;
    dense->backend.type = &dense_backend;
    dense->circuit = circuit_compile(rule_as_3x3(setup->rule));
    dense->grid = grid_plan(&setup->boundary, dense->circuit.planes);
    if (!dense_allocate(dense, setup, error)) {
        dense_destroy(&dense->backend);
        return NULL;
    }
    return &dense->backend;
}

static bool dense_put(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    Dense *dense = dense_of(backend);
    (void)error;
    const Rect part = grid_part(&dense->grid, area);
    stepper_disturb(&dense->stepper, blocks_of(part));
    grid_put(&dense->grid, cells, part);
    return true;
}

static Pattern *dense_take(Backend *backend, Rect area, Error *error)
{
    const Grid *grid = &dense_of(backend)->grid;
    Pattern *cells = grid_take(grid, grid_part(grid, area));
    if (!cells)
        error_no_memory(error);
    return cells;
}

static bool dense_step(Backend *backend, uint64_t *generation, uint64_t target,
                       const StepLimit *limit, Error *error)
{
    (void)error;
    *generation += stepper_run(&dense_of(backend)->stepper, target - *generation, limit);
    return true;
}

static Population dense_population(Backend *backend)
{
    return tally_population(&dense_of(backend)->tally);
}

static Rect dense_box(Backend *backend)
{
    return tally_box(&dense_of(backend)->tally);
}

static void dense_sample(Backend *backend, Sample *sample)
{
    tally_sample(&dense_of(backend)->tally, sample);
}

const BackendType dense_backend = {
    .kind = ENGINE_DENSE,
    .accepts = dense_accepts,
    .create = dense_create,
    .destroy = dense_destroy,
    .put = dense_put,
    .take = dense_take,
    .step = dense_step,
    .population = dense_population,
    .box = dense_box,
    .sample = dense_sample,
};
