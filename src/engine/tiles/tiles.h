/* What the files of the tiles backend share. */
#pragma once

#include "../backend.h"
#include "tile.h"

#include "../circuit.h"
#include "../simd/kernel_table.h"

/*
 * Computes the other phase of the awake bands, `stride` generations on, notes their changes and
 * puts them to sleep. The circuits take turns. False if it was cancelled part of the way.
 */
typedef bool TileLeap(TileMap *map, const Circuit *const circuits[2], int stride,
                      const CancelFlag *cancel);

/* Both read the present phase. */
typedef struct {
    Summary (*summarise)(const TileMap *map, Tile *tile);
    unsigned (*count)(const TileMap *map, Tile *tile, TilePart part);
} TileCounter;

KERNEL_DECLARE(TileLeap, tile_leap);
KERNEL_DECLARE(const TileCounter, tile_counter);

typedef struct {
    Backend backend;
    TileMap map;
    TileLeap *leap;
    const TileCounter *counter;
    /* Under B0 even and odd generations each have a circuit. Otherwise there is only the first. */
    bool strobes;
    Circuit circuits[2];
    /* The generations between the two phases; 0 if the other phase means nothing. */
    int stride;
    /* Whether the last step ended on an odd generation. */
    bool odd;
    /* Tiles computed since the last sweep. */
    uint64_t work;
} Tiles;

static inline const Summary *tiles_summary(Tiles *tiles, Tile *tile)
{
    Summary *summary = &tile->summaries[tiles->map.phase];
    if (summary->stale)
        *summary = tiles->counter->summarise(&tiles->map, tile);
    return summary;
}

/* Has the next two leaps compute all that is near the cells that the tile has in `part`. */
void tiles_disturb(Tiles *tiles, Tile *tile, TilePart part);

bool tiles_put(Backend *backend, const Pattern *cells, Rect area, Error *error);
Pattern *tiles_take(Backend *backend, Rect area, Error *error);
Population tiles_population(Backend *backend);
Rect tiles_box(Backend *backend);
void tiles_sample(Backend *backend, Sample *sample);
