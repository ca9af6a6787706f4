/*
 * The plane as a sparse set of tiles, of which only the parts that change are computed.
 *
 * Leaps. No change travels faster than a cell a generation, so a region with four cells of margin
 * all round can be stepped four times without looking beyond it: errors creep in from outside but
 * only spoil the margin. Finding what is active, fetching it and storing it cost as much as the
 * logic does, and a leap of four generations pays for them once.
 *
 * Layout. A tile is 24 cells wide, so that a row and its margins fill a 32-bit word, and 256 high,
 * in 64 bands of four rows, so that a set of bands is a 64-bit word. The first rows of all the
 * bands are stored together, then the second rows, and so on. A vector thus holds the same row of
 * consecutive bands; the rows above and below it are other vectors, with no shuffling of lanes.
 *
 * Batches. Each run of consecutive awake bands is copied, with its margins, to the end of a small
 * buffer. One flat loop steps the buffer, heedless of where runs end, since what leaks from one to
 * the next stays in the margins. So vectors of any width are full, even if all that moves is a few
 * scattered gliders, each of which takes about six bands.
 *
 * Sleep. A tile keeps two phases, the present and that of one leap ago. A leap overwrites the
 * older, and so sees where the cells differ from those of two leaps before. Where nothing within
 * reach differs, the next leap would only compute what the other phase holds already. Only a band
 * that changed wakes itself and its neighbours, then, and what is still, or has a period that
 * divides two leaps, costs nothing: 2 when stepping singly, and 2, 4 or 8 at full stride. That also
 * covers B0, whose two rules alternate. An edit breaks the link between the phases, so it keeps its
 * bands awake for two leaps; a new stride counts as an edit of every cell.
 *
 * Tiles are made when they are woken, before the leap, which therefore cannot fail half done. Those
 * that have emptied are swept away from time to time.
 */
#include "tiles.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    /* In generations: a step that always takes full strides, and what changing them costs. */
    LONG_STEP = 1024,
    WAKING_COST = 16,
    /* In tiles computed: between sweeps, for each tile there is, and between looks at the clock. */
    SWEEP_WORK = 128,
    CLOCK_WORK = 64,
};

/* Gives up what the other phase tells, and all that is pending. */
static void forget(Tiles *tiles)
{
    TileMap *map = &tiles->map;
    for (size_t i = 0; i < map->all.count; i++) {
        Tile *tile = map->all.tiles[i];
        tile->awake = tile->edited = 0;
        tile->changes = (Changes){0};
        tile->summaries[!map->phase] = (Summary){0};
        for (int plane = 0; plane < map->planes; plane++)
            *tile_sheet(tile, plane, !map->phase) = (Sheet){0};
    }
    map->changed.count = map->awake.count = 0;
    tiles->stride = 0;
}

static void set_stride(Tiles *tiles, int stride)
{
    if (stride == tiles->stride)
        return;
    forget(tiles);
    for (size_t i = 0; i < tiles->map.all.count; i++)
        tiles_disturb(tiles, tiles->map.all.tiles[i],
                      (TilePart){0, TILE_HEIGHT, OWN_COLUMNS, ~(Bands)0});
    tiles->stride = stride;
}

/* Whether `bands` is empty cannot be predicted, so nothing common branches on it. */
static inline bool wake(TileMap *map, const Tile *from, int dx, int dy, Bands bands, Error *error)
{
    Tile *tile = from->around[1 + dy][1 + dx];
    if (__builtin_expect((bands & -(Bands)(tile == map->nothing)) != 0, false)) {
        tile = tile_map_need(map, (Point){from->place.x + dx, from->place.y + dy}, error);
        if (!tile)
            return false;
    }
    const Bands before = tile->awake;
    map->awake.tiles[map->awake.count] = tile;
    map->awake.count += (size_t)((before == 0) & (bands != 0));
    tile->awake = before | bands;
    return true;
}

static inline bool wake_row(TileMap *map, const Tile *from, int dy, Changes bands, Error *error)
{
    return wake(map, from, -1, dy, bands.west, error) && wake(map, from, 0, dy, bands.any, error) &&
           wake(map, from, 1, dy, bands.east, error);
}

static Bands widened(Bands bands)
{
    return bands | bands << 1 | bands >> 1;
}

static bool wake_around(TileMap *map, const Tile *tile, Error *error)
{
    const Bands any = tile->changes.any, west = tile->changes.west, east = tile->changes.east;
    const int last = TILE_BANDS - 1;
    if (any & 1 &&
        !wake_row(map, tile, -1, (Changes){any << last, west << last, east << last}, error))
        return false;
    if (any >> last && !wake_row(map, tile, 1, (Changes){1, west >> last, east >> last}, error))
        return false;
    return wake_row(map, tile, 0, (Changes){widened(any), widened(west), widened(east)}, error);
}

/* Turns the changes into awake bands. Edited bands count as changed once more. */
static bool spread_changes(TileMap *map, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < map->changed.count; i++) {
        Tile *tile = map->changed.tiles[i];
        if (!wake_around(map, tile, error))
            return false;
        tile->changes = (Changes){.any = tile->edited};
        if (tile->edited)
            map->changed.tiles[kept++] = tile;
        tile->edited = 0;
    }
    map->changed.count = kept;
    return true;
}

static void sweep(Tiles *tiles)
{
    tile_map_sweep(&tiles->map);
    tiles->work = 0;
}

/* Wakes what a leap of `stride` must compute. Short of memory, it frees all it can and retries. */
static bool prepare(Tiles *tiles, int stride, Error *error)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        set_stride(tiles, stride);
        if (spread_changes(&tiles->map, error))
            return true;
        forget(tiles);
        sweep(tiles);
    }
    return false;
}

/* Moves on to the other phase, unless cancelled. Returns whether it did. */
static bool leap(Tiles *tiles, uint64_t generation, const CancelFlag *cancel)
{
    const size_t first = generation & tiles->strobes;
    const Circuit *const circuits[2] = {&tiles->circuits[first],
                                        &tiles->circuits[first ^ tiles->strobes]};
    tiles->work += tiles->map.awake.count;
    if (!tiles->leap(&tiles->map, circuits, tiles->stride, cancel)) {
        forget(tiles);
        return false;
    }
    tiles->map.phase ^= 1;
    return true;
}

/* Takes back the last leap, of one generation, if it has put a cell past the coordinate limit. */
static bool check_coordinates(Tiles *tiles, Error *error)
{
    if (!tiles->map.outlying || rect_contains(RECT_ALL, tiles_box(&tiles->backend)))
        return true;
    tiles->map.phase ^= 1;
    forget(tiles);
    return error_set(error, "the pattern has reached the edge of the plane, 2^62 cells out");
}

/*
 * A step that full strides do not divide ends with a short one, and so wakes everything twice. The
 * fewer tiles are busy, the longer it can be and still go faster in equal, shorter strides.
 */
static int stride_for(const TileMap *map, uint64_t generations)
{
    if (generations % REACH == 0 || generations >= LONG_STEP ||
        generations * map->changed.count > WAKING_COST * map->all.count)
        return REACH;
    return generations % 2 ? 1 : 2;
}

/* With nothing awake the two phases alternate for ever. Returns the generations passed. */
static uint64_t coast(Tiles *tiles, uint64_t generations)
{
    if (tiles->work)
        sweep(tiles);
    const uint64_t leaps = generations / (uint64_t)tiles->stride;
    tiles->map.phase ^= (int)(leaps & 1);
    return leaps * (uint64_t)tiles->stride;
}

static bool advance(Tiles *tiles, uint64_t *generation, uint64_t target, const StepLimit *limit,
                    Error *error)
{
    const TileMap *map = &tiles->map;
    const uint64_t longest = (uint64_t)stride_for(map, target - *generation);
    size_t unclocked = 0;
    while (*generation < target && !cancel_requested(limit->cancel)) {
        const int stride = map->outlying ? 1 : (int)MIN(longest, target - *generation);
        if (!prepare(tiles, stride, error))
            return false;
        if (map->outlying && stride > 1)
            continue;
        if (!map->awake.count) {
            *generation += coast(tiles, target - *generation);
            continue;
        }
        unclocked += map->awake.count;
        if (!leap(tiles, *generation, limit->cancel))
            break;
        if (!check_coordinates(tiles, error))
            return false;
        *generation += (uint64_t)stride;
        if (tiles->work > SWEEP_WORK * map->all.count)
            sweep(tiles);
        if (unclocked >= CLOCK_WORK) {
            if (step_limit_reached(limit))
                break;
            unclocked = 0;
        }
    }
    return true;
}

static bool tiles_step(Backend *backend, uint64_t *generation, uint64_t target,
                       const StepLimit *limit, Error *error)
{
    Tiles *tiles = (Tiles *)backend;
    if (tiles->strobes && tiles->odd != (*generation & 1))
        forget(tiles);
    const bool ok = advance(tiles, generation, target, limit, error);
    tiles->odd = *generation & 1;
    return ok;
}

static void tiles_destroy(Backend *backend)
{
    tile_map_free(&((Tiles *)backend)->map);
    free(backend);
}

static bool tiles_accepts(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return backend_require_3x3(ENGINE_TILES, rule, reason) &&
           backend_require_plane(ENGINE_TILES, boundary, reason);
}

static Backend *tiles_create(const BackendSetup *setup, Error *error)
{
    static TileLeap *const leaps[KERNEL_COUNT] = KERNEL_TABLE(tile_leap);
    static const TileCounter *const counters[KERNEL_COUNT] = KERNEL_TABLE(tile_counter);
    Tiles *tiles = memory_new(sizeof *tiles, error);
    if (!tiles)
        return NULL;
    tiles->backend.type = &tiles_backend;
    tiles->leap = leaps[setup->kernel];
    tiles->counter = counters[setup->kernel];
    tiles->strobes = rule_has_b0(setup->rule);
    for (unsigned parity = 0; parity <= tiles->strobes; parity++)
        tiles->circuits[parity] = circuit_compile(rule_as_3x3(rule_on_plane(setup->rule, parity)));
    if (tile_map_init(&tiles->map, tiles->circuits[0].planes, setup->memory))
        return &tiles->backend;
    tiles_destroy(&tiles->backend);
    error_no_memory(error);
    return NULL;
}

const BackendType tiles_backend = {
    .kind = ENGINE_TILES,
    .accepts = tiles_accepts,
    .create = tiles_create,
    .destroy = tiles_destroy,
    .put = tiles_put,
    .take = tiles_take,
    .step = tiles_step,
    .population = tiles_population,
    .box = tiles_box,
    .sample = tiles_sample,
};
