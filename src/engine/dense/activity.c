/*
 * Wakes the blocks of the dense grid that a change can reach in one pass, including the blocks
 * across joined edges.
 */
#include "activity.h"

uint128 block_activity_bytes(const Grid *grid)
{
    return 3 * (uint128)blockset_bytes(grid->blocks.right, grid->blocks.bottom);
}

bool block_activity_init(BlockActivity *activity, const Grid *grid)
{
    const int64_t columns = grid->blocks.right, rows = grid->blocks.bottom;
    *activity = (BlockActivity){0};
    return blockset_init(&activity->changed, columns, rows) &&
           blockset_init(&activity->invalidated, columns, rows) &&
           blockset_init(&activity->awake, columns, rows);
}

void block_activity_free(BlockActivity *activity)
{
    blockset_free(&activity->changed);
    blockset_free(&activity->invalidated);
    blockset_free(&activity->awake);
}

void block_activity_invalidate(BlockActivity *activity, Rect blocks)
{
    blockset_add_rect(&activity->invalidated, blocks);
    activity->has_invalidated = true;
}

void block_activity_invalidate_occupied(BlockActivity *activity, const Grid *grid)
{
    blockset_add_all(&activity->invalidated, &grid->buffers[0].occupied);
    blockset_add_all(&activity->invalidated, &grid->buffers[1].occupied);
    activity->has_invalidated = true;
}

/*
 * The blocks within 64 cells of each edge of the grid. Where the outermost blocks are only partly
 * inside the grid, that is two layers of blocks.
 */
typedef struct {
    Rect left, right, top, bottom;
} BorderBlocks;

static BorderBlocks border_of(const Grid *grid)
{
    const Rect all = grid->cells;
    return (BorderBlocks){
        blocks_of((Rect){all.left, all.top, MIN(all.left + BLOCK_SIDE, all.right), all.bottom}),
        blocks_of((Rect){MAX(all.right - BLOCK_SIDE, all.left), all.top, all.right, all.bottom}),
        blocks_of((Rect){all.left, all.top, all.right, MIN(all.top + BLOCK_SIDE, all.bottom)}),
        blocks_of((Rect){all.left, MAX(all.bottom - BLOCK_SIDE, all.top), all.right, all.bottom}),
    };
}

/* On a torus, wakes both the left and the right border in each row where either is awake. */
static void join_left_right(BlockSet *set, const BorderBlocks *border)
{
    const int64_t left_count = border->left.right, right_count = set->columns - border->right.left;
    for (int64_t y = 0; y < set->rows; y++) {
        const Point left = {0, y}, right = {border->right.left, y};
        if (blockset_read(set, left, left_count) | blockset_read(set, right, right_count)) {
            blockset_add_rect(set, (Rect){0, y, left_count, y + 1});
            blockset_add_rect(set, (Rect){right.x, y, set->columns, y + 1});
        }
    }
}

/* On a torus, wakes both the top and the bottom border in each column where either is awake. */
static void join_top_bottom(BlockSet *set, const BorderBlocks *border)
{
    uint64_t *const rows[] = {blockset_row(set, 0), blockset_row(set, border->top.bottom - 1),
                              blockset_row(set, border->bottom.top),
                              blockset_row(set, set->rows - 1)};
    for (int64_t i = 0; i < set->stride; i++)
        rows[0][i] = rows[1][i] = rows[2][i] = rows[3][i] =
            rows[0][i] | rows[1][i] | rows[2][i] | rows[3][i];
}

static bool touches(const BlockSet *set, Rect blocks)
{
    Point block = rect_corner(blocks);
    return blockset_seek(set, blocks, &block);
}

/*
 * Wakes the whole border if any of it is awake. Across twisted or shifted edges, any part of the
 * border may be next to any other.
 */
static void join_whole_border(BlockSet *set, const BorderBlocks *border)
{
    if (touches(set, border->left) || touches(set, border->right) || touches(set, border->top) ||
        touches(set, border->bottom)) {
        blockset_add_rect(set, border->left);
        blockset_add_rect(set, border->right);
        blockset_add_rect(set, border->top);
        blockset_add_rect(set, border->bottom);
    }
}

uint64_t block_activity_begin_pass(BlockActivity *activity, const Grid *grid)
{
    if (activity->has_invalidated)
        blockset_add_all(&activity->changed, &activity->invalidated);
    const uint64_t count = blockset_spread(&activity->awake, &activity->changed);
    blockset_clear(&activity->changed);

    const BorderBlocks border = border_of(grid);
    if (boundary_repeats(&grid->boundary)) {
        join_left_right(&activity->awake, &border);
        join_top_bottom(&activity->awake, &border);
    } else if (grid_has_irregular_edges(grid)) {
        join_whole_border(&activity->awake, &border);
    }
    return count;
}

void block_activity_end_pass(BlockActivity *activity)
{
    if (!activity->has_invalidated)
        return;
    blockset_add_all(&activity->changed, &activity->invalidated);
    blockset_clear(&activity->invalidated);
    activity->has_invalidated = false;
}
