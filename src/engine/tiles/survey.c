/* The population, the box and samples, from summaries that last until a tile changes. */
#include "tiles.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    /* Up to this shift a dot's value is a multiple of its count, so its parts can be added up. */
    LAST_EXACT_SHIFT = 4,
    /* From this shift on a dot is as high as a tile. */
    FIRST_COARSE_SHIFT = 8,
};

typedef struct {
    Tiles *tiles;
    Sample *sample;
    Rect area;
    /* The cells under each dot; NULL if they are added up in the dots themselves. */
    uint64_t *counts;
} Sampling;

Population tiles_population(Backend *backend)
{
    Tiles *tiles = (Tiles *)backend;
    Population population = 0;
    for (size_t i = 0; i < tiles->map.all.count; i++)
        population += tiles_summary(tiles, tiles->map.all.tiles[i])->population;
    return population;
}

static Rect with_tile(Tiles *tiles, Rect box, Tile *tile)
{
    const Rect rect = tile_rect(tile);
    if (rect_contains(box, rect))
        return box;
    const Summary *summary = tiles_summary(tiles, tile);
    if (!summary->population)
        return box;
    unsigned top = (unsigned)__builtin_ctzll(summary->bands) * BAND_ROWS;
    unsigned bottom = TILE_HEIGHT - (unsigned)__builtin_clzll(summary->bands) * BAND_ROWS;
    while (!tile_row(&tiles->map, tile, top))
        top++;
    while (!tile_row(&tiles->map, tile, bottom - 1))
        bottom--;
    return rect_union(
        box, (Rect){rect.left - REACH + __builtin_ctz(summary->columns), rect.top + top,
                    rect.right + REACH - __builtin_clz(summary->columns), rect.top + bottom});
}

Rect tiles_box(Backend *backend)
{
    Tiles *tiles = (Tiles *)backend;
    Rect box = RECT_NONE;
    for (size_t i = 0; i < tiles->map.all.count; i++)
        box = with_tile(tiles, box, tiles->map.all.tiles[i]);
    return box;
}

static void sample_states(void *context, Tile *tile)
{
    const Sampling *sampling = context;
    const TileMap *map = &sampling->tiles->map;
    const SampleWindow window = sampling->sample->window;
    const TilePart part = tile_part(tile, sampling->area);
    const int64_t left = tile_rect(tile).left - REACH - window.x;
    for (unsigned y = part.top; y < part.bottom; y++) {
        uint8_t *dots = sample_row(sampling->sample, tile_rect(tile).top + y - window.y);
        for (int plane = 0; plane < map->planes; plane++) {
            uint32_t row = *sheet_row(tile_sheet(tile, plane, map->phase), y) & part.columns;
            for (; row; row &= row - 1)
                dots[left + __builtin_ctz(row)] |= (uint8_t)(1 << plane);
        }
    }
}

/* Exact, except that a tile's population is shared evenly by the coarse dots that it is under. */
static unsigned count_under_dot(const Sampling *sampling, Tile *tile, TilePart part)
{
    const Summary *summary = tiles_summary(sampling->tiles, tile);
    const uint32_t columns = summary->columns & part.columns;
    if (!columns || !(summary->bands & part.bands))
        return 0;
    if (sampling->sample->window.shift < FIRST_COARSE_SHIFT)
        return sampling->tiles->counter->count(&sampling->tiles->map, tile, part);
    if (columns == summary->columns)
        return summary->population;
    return (unsigned)(summary->population * __builtin_popcount(columns) /
                      __builtin_popcount(summary->columns));
}

static void add_to_dot(const Sampling *sampling, Point dot, unsigned count)
{
    const SampleWindow window = sampling->sample->window;
    const int64_t index = (dot.y - window.y) * window.width + (dot.x - window.x);
    uint8_t *value = &sampling->sample->dots[index];
    if (sampling->counts) {
        sampling->counts[index] += count;
        *value = sample_density(sampling->counts[index], window.shift);
    } else {
        const int sum = *value + sample_density(count, window.shift);
        *value = (uint8_t)MIN(sum, UINT8_MAX);
    }
}

static void sample_densities(void *context, Tile *tile)
{
    const Sampling *sampling = context;
    if (!tiles_summary(sampling->tiles, tile)->population)
        return;
    const int shift = sampling->sample->window.shift;
    const int64_t side = (int64_t)1 << shift;
    const Rect rect = rect_intersection(tile_rect(tile), sampling->area);
    for (int64_t y = rect.top >> shift; y * side < rect.bottom; y++)
        for (int64_t x = rect.left >> shift; x * side < rect.right; x++) {
            const Rect dot = {x * side, y * side, x * side + side, y * side + side};
            const unsigned count = count_under_dot(sampling, tile, tile_part(tile, dot));
            if (count)
                add_to_dot(sampling, (Point){x, y}, count);
        }
}

void tiles_sample(Backend *backend, Sample *sample)
{
    const SampleWindow window = sample->window;
    Sampling sampling = {(Tiles *)backend, sample, window_rect(window), NULL};
    /* Without the memory for this, densities come out too high. */
    if (window.shift > LAST_EXACT_SHIFT)
        sampling.counts =
            memory_zeroed((size_t)window.width * (size_t)window.height, sizeof(uint64_t));
    tile_map_each(&sampling.tiles->map, sampling.area,
                  window.shift ? sample_densities : sample_states, &sampling);
    free(sampling.counts);
}
