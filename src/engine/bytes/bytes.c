/*
 * The byte backend runs the rules that cannot be turned into bitwise logic: those with a long
 * range, or with states that a table defines. To users it is the dense engine on a finite grid, and
 * the tiles engine elsewhere.
 *
 * The universe is a sparse set of square tiles, with one byte for each cell. Each tile keeps the
 * rectangle in which its cells last changed. Only cells within range of a change can change next,
 * so a generation computes just those, and whatever is still costs nothing.
 *
 * To compute part of a tile, its cells and those within range are copied into one block, across
 * the edges of tiles and the joined edges of the grid. A BlockStepper then needs to know of
 * neither. The results are kept aside until all tiles have been computed, so threads can share
 * the tiles out, and a generation can be abandoned at any point.
 */
#include "bytes.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"
#include "tlife/life/rule_range.h"

#include <stdlib.h>

enum { MIN_RANGE_LEVEL = 8 };

static void bytes_destroy(Backend *backend)
{
    BytesBackend *self = (BytesBackend *)backend;
    byte_map_free(&self->map);
    for (size_t i = 0; i < LENGTH(self->steppers); i++)
        if (self->steppers[i])
            self->steppers[i]->destroy(self->steppers[i]);
    workers_destroy(self->workers);
    for (int i = 0; i < self->workspace_count; i++)
        free(self->workspaces[i].scratch);
    free(self->workspaces);
    free(self->together);
    free(self);
}

/*
 * A tile is several times as wide as the range, or its surroundings would be most of the work. The
 * Larger than Life stepper is so fast that copying would dominate in tiles of the least size.
 */
static int tile_level(const Rule *rule)
{
    return CLAMP(bit_width((uint64_t)rule_range(rule)) + 2,
                 rule_as_range(rule) ? MIN_RANGE_LEVEL : BLOCK_LEVEL, BYTE_MAP_MAX_LEVEL);
}

static bool make_steppers(BytesBackend *self, const BackendSetup *setup)
{
    const Rule *rule = setup->rule;
    const unsigned rules = rule_has_b0(rule) && !self->must_wake_all ? 2 : 1;
    for (unsigned parity = 0; parity < rules; parity++) {
        const Rule *stored = self->must_wake_all ? rule : rule_on_plane(rule, parity);
        self->steppers[parity] =
            block_stepper_create(stored, setup->kernel, byte_map_side(&self->map));
        if (!self->steppers[parity])
            return false;
    }
    return true;
}

/* The workspaces get a quarter of the memory at most, unless one alone needs more. */
static bool make_workers(BytesBackend *self, const BackendSetup *setup, Error *error)
{
    const size_t side = (size_t)byte_map_side(&self->map), size = bytes_workspace_size(self);
    self->max_workspaces = (int)CLAMP(setup->memory / 4 / size, 1, (uint64_t)setup->threads);
    self->map.reserved = (uint64_t)self->max_workspaces * size + side * side;
    if (!byte_map_check_room(&self->map, 0, error))
        return false;
    self->workers = workers_create(self->max_workspaces);
    self->workspaces = memory_alloc((size_t)self->max_workspaces, sizeof *self->workspaces);
    self->together = memory_zeroed(1, side * side + BLOCK_SLACK);
    return (self->workers && self->workspaces && self->together && bytes_add_workspace(self)) ||
           error_no_memory(error);
}

static Backend *create_as(const BackendType *type, const BackendSetup *setup, Error *error)
{
    BytesBackend *self = memory_new(sizeof *self, error);
    if (!self)
        return NULL;
    const Rule *rule = setup->rule;
    *self = (BytesBackend){
        .backend = {type},
        .map = {.level = tile_level(rule),
                .memory = setup->memory,
                .claim = {.account = setup->account}},
        .boundary = setup->boundary,
        .grid = boundary_rect(&setup->boundary),
        .range = rule_range(rule),
        .must_wake_all = boundary_runs_b0_directly(&setup->boundary, rule),
    };
    if ((make_steppers(self, setup) || error_no_memory(error)) && make_workers(self, setup, error))
        return &self->backend;
    bytes_destroy(&self->backend);
    return NULL;
}

static Population bytes_population(Backend *backend)
{
    const ByteMap *map = &((BytesBackend *)backend)->map;
    Population population = 0;
    for (size_t i = 0; i < map->all.count; i++)
        population += byte_tile_measured(map, map->all.tiles[i])->population;
    return population;
}

static Rect bytes_box(Backend *backend)
{
    const ByteMap *map = &((BytesBackend *)backend)->map;
    Rect box = RECT_NONE;
    for (size_t i = 0; i < map->all.count; i++)
        box = rect_union(box, byte_tile_measured(map, map->all.tiles[i])->box);
    return box;
}

/* A 3x3 rule is left to the bitwise backends, and so is the reason why they refuse it. */
static bool accepts_as_tiles(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return !rule_as_3x3(rule) &&
           (rule_range(rule) == 1 || !boundary_has_joined_edges(boundary) ||
            boundary_repeats(boundary) ||
            error_set(reason, "a rule with a range above 1 cannot run on a grid with twisted or "
                              "shifted edges; use dead edges or a torus"));
}

static bool accepts_as_dense(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return accepts_as_tiles(rule, boundary, reason) &&
           backend_require_finite(ENGINE_DENSE, boundary, reason);
}

static Backend *create_as_dense(const BackendSetup *setup, Error *error)
{
    return create_as(&byte_dense_backend, setup, error);
}

static Backend *create_as_tiles(const BackendSetup *setup, Error *error)
{
    return create_as(&byte_tiles_backend, setup, error);
}

#define SHARED_OPERATIONS                                                                 \
    .destroy = bytes_destroy, .set_cells = bytes_set_cells, .get_cells = bytes_get_cells, \
    .step = bytes_step, .population = bytes_population, .box = bytes_box, .sample = bytes_sample

const BackendType byte_dense_backend = {.kind = ENGINE_DENSE,
                                        .accepts = accepts_as_dense,
                                        .create = create_as_dense,
                                        SHARED_OPERATIONS};
const BackendType byte_tiles_backend = {.kind = ENGINE_TILES,
                                        .accepts = accepts_as_tiles,
                                        .create = create_as_tiles,
                                        SHARED_OPERATIONS};
