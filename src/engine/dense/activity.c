/* Wakes the blocks that a change can reach in one pass, across the grid's seams too. */
#include "activity.h"

uint128 activity_bytes(const Grid *grid)
{
    return 3 * (uint128)blockset_bytes(grid->blocks.right, grid->blocks.bottom);
}

bool activity_init(Activity *activity, const Grid *grid)
{
    const int64_t columns = grid->blocks.right, rows = grid->blocks.bottom;
    *activity = (Activity){0};
    return blockset_init(&activity->changed, columns, rows) &&
           blockset_init(&activity->disturbed, columns, rows) &&
           blockset_init(&activity->awake, columns, rows);
}

void activity_free(Activity *activity)
{
    blockset_free(&activity->changed);
    blockset_free(&activity->disturbed);
    blockset_free(&activity->awake);
}

void activity_disturb(Activity *activity, Rect blocks)
{
    blockset_add_rect(&activity->disturbed, blocks);
    activity->is_disturbed = true;
}

void activity_disturb_occupied(Activity *activity, const Grid *grid)
{
    blockset_add_all(&activity->disturbed, &grid->pages[0].occupied);
    blockset_add_all(&activity->disturbed, &grid->pages[1].occupied);
    activity->is_disturbed = true;
}

/* The blocks within a block's side of each edge: two deep where the outer one is not whole. */
typedef struct {
    Rect left, right, top, bottom;
} Rims;

static Rims rims_of(const Grid *grid)
{
    const Rect all = grid->cells;
    return (Rims){
        blocks_of((Rect){all.left, all.top, MIN(all.left + BLOCK_SIDE, all.right), all.bottom}),
        blocks_of((Rect){MAX(all.right - BLOCK_SIDE, all.left), all.top, all.right, all.bottom}),
        blocks_of((Rect){all.left, all.top, all.right, MIN(all.top + BLOCK_SIDE, all.bottom)}),
        blocks_of((Rect){all.left, MAX(all.bottom - BLOCK_SIDE, all.top), all.right, all.bottom}),
    };
}

static void join_sides(BlockSet *set, const Rims *rims)
{
    const int64_t left_count = rims->left.right, right_count = set->columns - rims->right.left;
    for (int64_t y = 0; y < set->rows; y++) {
        const Point left = {0, y}, right = {rims->right.left, y};
        if (blockset_read(set, left, left_count) | blockset_read(set, right, right_count)) {
            blockset_add_rect(set, (Rect){0, y, left_count, y + 1});
            blockset_add_rect(set, (Rect){right.x, y, set->columns, y + 1});
        }
    }
}

static void join_ends(BlockSet *set, const Rims *rims)
{
    uint64_t *const rows[] = {blockset_row(set, 0), blockset_row(set, rims->top.bottom - 1),
                              blockset_row(set, rims->bottom.top),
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

/* Across a twisted seam any part of the rim may adjoin any other. */
static void join_whole_rim(BlockSet *set, const Rims *rims)
{
    if (touches(set, rims->left) || touches(set, rims->right) || touches(set, rims->top) ||
        touches(set, rims->bottom)) {
        blockset_add_rect(set, rims->left);
        blockset_add_rect(set, rims->right);
        blockset_add_rect(set, rims->top);
        blockset_add_rect(set, rims->bottom);
    }
}

uint64_t activity_begin_pass(Activity *activity, const Grid *grid)
{
    if (activity->is_disturbed)
        blockset_add_all(&activity->changed, &activity->disturbed);
    const uint64_t count = blockset_spread(&activity->awake, &activity->changed);
    blockset_clear(&activity->changed);

    const Rims rims = rims_of(grid);
    if (boundary_repeats(&grid->boundary)) {
        join_sides(&activity->awake, &rims);
        join_ends(&activity->awake, &rims);
    } else if (grid_is_twisted(grid)) {
        join_whole_rim(&activity->awake, &rims);
    }
    return count;
}

void activity_end_pass(Activity *activity)
{
    if (!activity->is_disturbed)
        return;
    blockset_add_all(&activity->changed, &activity->disturbed);
    blockset_clear(&activity->disturbed);
    activity->is_disturbed = false;
}
