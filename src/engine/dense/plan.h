/*
 * Decides how the dense engine divides its work: into tiles of the grid that fit the cache, and
 * into passes of some number of generations. These tiles are unrelated to the tiles engine.
 */
#pragma once

#include "patch.h"

typedef struct {
    /*
     * The size of a tile in blocks, and the number of tiles across and down the grid. One thread
     * computes a whole tile.
     */
    int64_t tile_width, tile_height, columns, rows;
    /* The depth of a pass at which a generation costs least, and the greatest depth allowed. */
    int best_depth, max_depth;
    /* The cost of a generation of this rule, relative to Life, which costs 1. */
    int cost;
    int threads;
    /* The scratch memory that each thread needs. */
    size_t scratch_bytes;
} PassPlan;

/*
 * Plans for up to `threads` threads. It plans for fewer if the grid is small, or if their scratch
 * memory would exceed `spare_bytes`.
 */
PassPlan plan_for(const Grid *grid, const Circuit *circuit, int threads, uint64_t spare_bytes);
/*
 * Returns the depth for the next pass, given the generations remaining and the last pass's depth.
 */
int plan_depth(const PassPlan *plan, uint64_t remaining, int previous);
/*
 * Returns the number of threads that are worth using for a pass of `depth` over this many blocks.
 */
int plan_threads(const PassPlan *plan, uint64_t blocks, int depth);
/* Returns the blocks of tile number `index`. Tiles are numbered in reading order. */
Rect plan_tile(const PassPlan *plan, const Grid *grid, int64_t index);
