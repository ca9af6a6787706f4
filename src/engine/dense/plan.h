/* How a dense grid's work is cut up: into tiles that fit the cache, and passes of some depth. */
#pragma once

#include "patch.h"

typedef struct {
    /* A tile, in blocks, and how many cover the grid. Each is one thread's job. */
    int64_t tile_width, tile_height, columns, rows;
    /* The generations a pass that cost least each, and the most that it may have. */
    int best_depth, max_depth;
    /* What a generation of this rule costs, with Life as 1. */
    int cost;
    int threads;
    /* For each thread. */
    size_t scratch_bytes;
} Plan;

/* Takes fewer threads than `threads` if the grid is small or their scratch passes `spare_bytes`. */
Plan plan_for(const Grid *grid, const Circuit *circuit, int threads, uint64_t spare_bytes);
/* The depth of the next pass, with `remaining` generations to go and `previous` the last one's. */
int plan_depth(const Plan *plan, uint64_t remaining, int previous);
/* How many threads gain on a pass of `depth` over `blocks`. */
int plan_threads(const Plan *plan, uint64_t blocks, int depth);
/* The blocks of tile number `index`. */
Rect plan_tile(const Plan *plan, const Grid *grid, int64_t index);
