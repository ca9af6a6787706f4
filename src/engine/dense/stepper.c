/*
 * Runs the passes of the dense engine. Threads take tiles of the grid in turn, and each tile is cut
 * down to patches that cover its awake blocks.
 */
#include "stepper.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    /* A block in a small patch costs about this many times what it does in a large one. */
    SMALL_PATCH_COST = 4,
    /*
     * The number of words that the halo and the rounding to whole vectors add to a patch's width.
     */
    PATCH_SIDE_COST = 4,
};

uint128 stepper_bytes(const Grid *grid, const PassPlan *plan)
{
    return block_activity_bytes(grid) + (uint128)plan->scratch_bytes * (unsigned)plan->threads;
}

bool stepper_init(GridStepper *stepper, Grid *grid, const Circuit *circuit, const PassPlan *plan,
                  Kernel kernel, bool has_b0)
{
    static PatchAdvance *const advances[KERNEL_COUNT] = KERNEL_TABLE(patch_advance);
    *stepper = (GridStepper){.grid = grid,
                             .circuit = circuit,
                             .advance = advances[kernel],
                             .plan = *plan,
                             .has_b0 = has_b0};
    stepper->workers = workers_create(plan->threads);
    stepper->scratch =
        memory_aligned(KERNEL_ALIGNMENT, plan->scratch_bytes * (size_t)plan->threads);
    return stepper->workers && stepper->scratch && block_activity_init(&stepper->activity, grid);
}

void stepper_free(GridStepper *stepper)
{
    workers_destroy(stepper->workers);
    free(stepper->scratch);
    block_activity_free(&stepper->activity);
}

static void advance_patch(GridStepper *stepper, Rect blocks, void *scratch)
{
    GridBuffer *back = &stepper->grid->buffers[!stepper->grid->front];
    PatchReport report = {0};
    stepper->advance(&(Patch){stepper->grid, stepper->circuit, blocks, stepper->depth, scratch},
                     &report);
    const int64_t width = blocks.right - blocks.left;
    for (int64_t row = 0; row < blocks.bottom - blocks.top; row++) {
        const Point first = {blocks.left, blocks.top + row};
        blockset_write(&stepper->activity.changed, first, width, report.changed[row]);
        blockset_write(&back->occupied, first, width, report.occupied[row]);
    }
}

/* Shrinks *blocks to the bounding box of the awake blocks in it, and returns their number. */
static int64_t trim(const BlockSet *awake, Rect *blocks)
{
    const Rect all = *blocks;
    int64_t count = 0;
    uint64_t columns = 0;
    for (int64_t y = all.top; y < all.bottom; y++) {
        const uint64_t bits = blockset_read(awake, (Point){all.left, y}, all.right - all.left);
        if (!bits)
            continue;
        blocks->top = columns ? blocks->top : y;
        blocks->bottom = y + 1;
        columns |= bits;
        count += __builtin_popcountll(bits);
    }
    if (columns) {
        blocks->left = all.left + __builtin_ctzll(columns);
        blocks->right = all.left + bit_width(columns);
    }
    return count;
}

/*
 * Computes the awake blocks in `blocks`: as one patch if enough of them are awake, and otherwise by
 * splitting the rectangle in half.
 */
static void advance_awake(GridStepper *stepper, Rect blocks, void *scratch)
{
    const int64_t count = trim(&stepper->activity.awake, &blocks);
    if (!count)
        return;
    const int64_t width = blocks.right - blocks.left, height = blocks.bottom - blocks.top;
    if (count == width * height ||
        (width + PATCH_SIDE_COST) * (height + 1) <= SMALL_PATCH_COST * count) {
        advance_patch(stepper, blocks, scratch);
        return;
    }
    Rect first = blocks, second = blocks;
    if (width > 2 * height)
        first.right = second.left = blocks.left + width / 2;
    else
        first.bottom = second.top = blocks.top + height / 2;
    advance_awake(stepper, first, scratch);
    advance_awake(stepper, second, scratch);
}

static int64_t tile_count(const GridStepper *stepper)
{
    return stepper->plan.columns * stepper->plan.rows;
}

/*
 * The job of each thread: computes tiles until none is left. A thread finishes every tile that it
 * takes, so `next_tile` shows exactly how far a cancelled pass got.
 */
static void advance_tiles(void *context, int worker)
{
    GridStepper *stepper = context;
    void *scratch = stepper->scratch + stepper->plan.scratch_bytes * (size_t)worker;
    while (!cancel_requested(stepper->cancel)) {
        const int64_t tile =
            atomic_fetch_add_explicit(&stepper->next_tile, 1, memory_order_relaxed);
        if (tile >= tile_count(stepper))
            break;
        advance_awake(stepper, plan_tile(&stepper->plan, stepper->grid, tile), scratch);
    }
}

static void close_pass(GridStepper *stepper)
{
    Grid *grid = stepper->grid;
    blockset_add_all(&grid->buffers[!grid->front].uncounted, &stepper->activity.changed);
    stepper->is_open = false;
}

/* Stops relying on what the back buffer holds, so that the next pass may have any depth. */
static void invalidate_back_buffer(GridStepper *stepper)
{
    if (stepper->is_open)
        close_pass(stepper);
    if (stepper->has_b0)
        block_activity_invalidate(&stepper->activity, stepper->grid->blocks);
    else
        block_activity_invalidate_occupied(&stepper->activity, stepper->grid);
}

void stepper_note_edit(GridStepper *stepper, Rect blocks)
{
    if (stepper->is_open)
        invalidate_back_buffer(stepper);
    block_activity_invalidate(&stepper->activity, blocks);
}

static void open_pass(GridStepper *stepper, int depth)
{
    if (depth != stepper->depth)
        invalidate_back_buffer(stepper);
    if (stepper->is_open)
        return;
    stepper->depth = depth;
    stepper->is_open = true;
    stepper->awake_count = block_activity_begin_pass(&stepper->activity, stepper->grid);
    stepper->next_tile = 0;
}

/* Computes the rest of the open pass and swaps the buffers. Returns false if it was cancelled. */
static bool finish_pass(GridStepper *stepper)
{
    const int threads = plan_threads(&stepper->plan, stepper->awake_count, stepper->depth);
    workers_run(stepper->workers, threads, advance_tiles, stepper);
    if (stepper->next_tile < tile_count(stepper))
        return false;
    close_pass(stepper);
    block_activity_end_pass(&stepper->activity);
    stepper->grid->front ^= 1;
    return true;
}

uint64_t stepper_run(GridStepper *stepper, uint64_t generations, const StepLimit *limit)
{
    uint64_t remaining = generations;
    stepper->cancel = limit->cancel;
    while (remaining && !cancel_requested(limit->cancel)) {
        open_pass(stepper, plan_depth(&stepper->plan, remaining, stepper->depth));
        if (!finish_pass(stepper))
            break;
        const uint64_t depth = (uint64_t)stepper->depth;
        remaining -= depth;
        /* When every block is asleep, two passes change neither buffer, so skip all such pairs. */
        if (!stepper->awake_count)
            remaining %= 2 * depth;
        if (limit->deadline && clock_now() >= limit->deadline)
            break;
    }
    return generations - remaining;
}
