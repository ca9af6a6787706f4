/*
 * The dense engine stores every cell of a finite grid as bits, and computes them with vector
 * instructions. This file connects its parts to the backend interface.
 *
 * Storage. The grid is kept twice, as plain rows of bits: the front buffer holds the present
 * generation, and the back buffer receives the next result (grid.h). A rule of two states therefore
 * needs two bits a cell. The grid is divided into blocks of 64x64 cells.
 *
 * Passes. Life takes so few operations a cell that reading and writing memory would cost more than
 * computing. So one pass over the grid advances it by many generations, which is the depth of the
 * pass. A pass works on patches, which are rectangles of blocks that fit in the processor's cache.
 * patch.simd.c explains how a patch is computed.
 *
 * Threads. The grid is cut into tiles, each the size of the largest patch (plan.h). Patches read
 * only the front buffer and write separate parts of the back buffer, so threads take tiles in any
 * order, and wait for each other only at the end of a pass (stepper.h).
 *
 * Sleep. A pass records which blocks came out different from two passes before. The next pass
 * computes only those and their neighbours, so empty space, still lifes and most small oscillators
 * cost nothing (activity.h).
 *
 * Counting. Stepping does not count cells. The population of each block is recounted only when it
 * is asked for and the block has changed (counts.h).
 */
#include "../backend.h"
#include "../history/history.h"
#include "counts.h"
#include "stepper.h"
#include "tlife/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Backend backend;
    Circuit circuit;
    Grid grid;
    GridStepper stepper;
    GridCounts counts;
    MemoryClaim claim;
} DenseBackend;

static DenseBackend *dense_of(Backend *backend)
{
    return (DenseBackend *)backend;
}

static void dense_destroy(Backend *backend)
{
    DenseBackend *dense = dense_of(backend);
    memory_claim_set(&dense->claim, 0);
    stepper_free(&dense->stepper);
    grid_counts_free(&dense->counts);
    grid_free(&dense->grid);
    free(dense);
}

static bool dense_allocate(DenseBackend *dense, const BackendSetup *setup, Error *error)
{
    Grid *grid = &dense->grid;
    const uint128 cell_bytes = grid_bytes(grid) + grid_counts_bytes(grid, dense->circuit.variant);
    const uint64_t room = memory_account_room(setup->account, setup->memory);
    const uint128 spare = room - MIN(cell_bytes + block_activity_bytes(grid), room);
    const PassPlan plan = plan_for(grid, &dense->circuit, setup->threads, (uint64_t)spare);
    const uint128 bytes = cell_bytes + stepper_bytes(grid, &plan);
    if (bytes <= room && grid_allocate(grid) &&
        grid_counts_init(&dense->counts, grid, setup->rule, setup->kernel) &&
        stepper_init(&dense->stepper, grid, &dense->circuit, &plan, setup->kernel,
                     rule_has_b0(setup->rule))) {
        dense->claim.account = setup->account;
        memory_claim_set(&dense->claim, (uint64_t)bytes);
        return true;
    }
    if (bytes > room)
        error_set_kind(error, ERROR_NO_MEMORY, "but the memory limit is %s%s",
                       number_bytes(room).text, memory_account_note(setup->account));
    else
        error_set_kind(error, ERROR_NO_MEMORY, "but not enough memory is free");
    return error_prefix(error, "a %" PRId64 "x%" PRId64 " grid needs %s, ", grid->boundary.width,
                        grid->boundary.height, number_bytes(bytes).text);
}

static bool dense_accepts(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return backend_require_circuit(ENGINE_DENSE, rule, reason) &&
           backend_require_finite(ENGINE_DENSE, boundary, reason);
}

static Backend *dense_create(const BackendSetup *setup, Error *error)
{
    DenseBackend *dense = memory_new(sizeof *dense, error);
    if (!dense)
        return NULL;
    dense->backend.type = &dense_backend;
    dense->circuit = circuit_of_rule(setup->rule);
    dense->grid = grid_layout(&setup->boundary, dense->circuit.planes);
    if (!dense_allocate(dense, setup, error)) {
        dense_destroy(&dense->backend);
        return NULL;
    }
    return &dense->backend;
}

static bool dense_set_cells(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    DenseBackend *dense = dense_of(backend);
    (void)error;
    const Rect part = grid_part(&dense->grid, area);
    stepper_note_edit(&dense->stepper, blocks_of(part));
    grid_set_cells(&dense->grid, cells, part);
    return true;
}

static Pattern *dense_get_cells(Backend *backend, Rect area, Error *error)
{
    const Grid *grid = &dense_of(backend)->grid;
    return pattern_or_error(grid_get_cells(grid, grid_part(grid, area)), error);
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
    return grid_counts_population(&dense_of(backend)->counts);
}

static bool dense_count_live(Backend *backend, Population *count)
{
    *count = grid_counts_live(&dense_of(backend)->counts);
    return true;
}

static Rect dense_box(Backend *backend)
{
    return grid_counts_box(&dense_of(backend)->counts);
}

static void dense_sample(Backend *backend, Sample *sample)
{
    grid_counts_sample(&dense_of(backend)->counts, sample);
}

const BackendType dense_backend = {
    .kind = ENGINE_DENSE,
    .accepts = dense_accepts,
    .create = dense_create,
    .destroy = dense_destroy,
    .set_cells = dense_set_cells,
    .get_cells = dense_get_cells,
    .step = dense_step,
    .population = dense_population,
    .count_live = dense_count_live,
    .box = dense_box,
    .sample = dense_sample,
};
