/* What the files of the tiles backend share. */
#pragma once

#include "../backend.h"
#include "tile.h"

#include "tlife/engine/circuit.h"

/* What is compiled for each instruction set. */
typedef struct {
    /*
     * Computes the other phase of the awake bands, `stride` generations on, notes their changes and
     * puts them to sleep. The circuits take turns. False if it was cancelled part of the way.
     */
    bool (*leap)(TileMap *map, const Circuit *const circuits[2], int stride, const Cancel *cancel);
    /* Both read the present phase. */
    Summary (*summarise)(const TileMap *map, Tile *tile);
    unsigned (*count)(const TileMap *map, Tile *tile, TilePart part);
} TileKernel;

KERNEL_DECLARE(const TileKernel, tile_kernel);

typedef struct {
    Backend backend;
    TileMap map;
    const TileKernel *kernel;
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
        *summary = tiles->kernel->summarise(&tiles->map, tile);
    return summary;
}

/* Has the next two leaps compute all that is near the cells that the tile has in `part`. */
void tiles_disturb(Tiles *tiles, Tile *tile, TilePart part);

bool tiles_put(Backend *backend, const Pattern *cells, Rect area, Error *error);
Pattern *tiles_take(Backend *backend, Rect area, Error *error);
Population tiles_population(Backend *backend);
Rect tiles_box(Backend *backend);
void tiles_sample(Backend *backend, Sample *sample);
