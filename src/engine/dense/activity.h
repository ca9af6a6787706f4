/*
 * Tracks which blocks of the dense grid a pass must compute. Those are awake, and the rest sleep.
 *
 * A pass overwrites the buffer that holds the result from two passes earlier, and records the
 * blocks that come out different. If no block around a given block did, the next pass would read
 * there what it read two passes earlier, and would write what the back buffer holds already. So
 * while the passes have equal depth, anything whose period divides twice that depth costs nothing.
 * When the depth changes, only empty space stays asleep.
 */
#pragma once

#include "grid.h"

typedef struct {
    /* The blocks that came out different in the last pass, or so far in the current pass. */
    BlockSet changed;
    /*
     * The blocks whose two buffers are not one pass apart, because of an edit or a change of depth.
     * They stay awake for two passes.
     */
    BlockSet invalidated;
    bool has_invalidated;
    /* The blocks that the current pass has to compute. */
    BlockSet awake;
} BlockActivity;

uint128 block_activity_bytes(const Grid *grid);
/*
 * Starts with every block asleep. Returns false if memory runs out. Call block_activity_free() even
 * then.
 */
bool block_activity_init(BlockActivity *activity, const Grid *grid);
void block_activity_free(BlockActivity *activity);

/* Makes the next two passes compute `blocks` and their neighbours. */
void block_activity_invalidate(BlockActivity *activity, Rect blocks);
/* Invalidates every block that has cells in either buffer. */
void block_activity_invalidate_occupied(BlockActivity *activity, const Grid *grid);

/*
 * Computes `awake` and empties `changed`. Returns the approximate number of awake blocks, which is
 * 0 only if none is awake.
 */
uint64_t block_activity_begin_pass(BlockActivity *activity, const Grid *grid);
void block_activity_end_pass(BlockActivity *activity);
