/*
 * The state of the tiles backend, and the functions that its files share. tiles.c explains the
 * method.
 */
#pragma once

#include "../backend.h"
#include "tile.h"

#include "../circuit.h"
#include "../simd/kernel_table.h"

/*
 * Computes the awake bands `stride` generations ahead and writes them to the other phase. It
 * records which bands changed, and leaves none awake. The two circuits are used for alternate
 * generations. Returns false if it was cancelled before it had finished.
 */
typedef bool TileLeap(TileMap *map, const Circuit *const circuits[2], int stride,
                      const CancelFlag *cancel);

/*
 * The counting loops of one kernel. Both read the present phase. `summarise` describes a whole
 * tile, and `count` returns the population of a part of one.
 */
typedef struct {
    TileSummary (*summarise)(const TileMap *map, Tile *tile);
    unsigned (*count)(const TileMap *map, Tile *tile, TilePart part);
} TileCounter;

KERNEL_DECLARE(TileLeap, tile_leap);
KERNEL_DECLARE(const TileCounter, tile_counter);

typedef struct {
    Backend backend;
    TileMap map;
    TileLeap *leap;
    const TileCounter *counter;
    /* Under B0, even and odd generations each have a circuit. Otherwise only the first is used. */
    bool has_b0;
    Circuit circuits[2];
    /* The number of generations between the two phases, or 0 if the other phase is not valid. */
    int stride;
    /* Whether the last step ended on an odd generation. */
    bool odd;
    /* The number of tile computations since empty tiles were last freed. */
    uint64_t work;
} TilesBackend;

/* Returns the summary of the tile's present phase, recomputing it if it is stale. */
static inline const TileSummary *tiles_summary(TilesBackend *tiles, Tile *tile)
{
    TileSummary *summary = &tile->summaries[tiles->map.phase];
    if (summary->stale)
        *summary = tiles->counter->summarise(&tiles->map, tile);
    return summary;
}

/*
 * Marks the cells that the tile has in `part` as edited, so the next two leaps compute near them.
 */
void tiles_mark_edited(TilesBackend *tiles, Tile *tile, TilePart part);

/* The operations of the BackendType that are defined outside tiles.c. */
bool tiles_set_cells(Backend *backend, const Pattern *cells, Rect area, Error *error);
Pattern *tiles_get_cells(Backend *backend, Rect area, Error *error);
Population tiles_population(Backend *backend);
Rect tiles_box(Backend *backend);
void tiles_sample(Backend *backend, Sample *sample);
