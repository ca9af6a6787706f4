/* Reading a pattern out: as blocks, as runs, or into a sample. */
#include "tree.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

static bool visit_blocks(Placed placed, Rect rect, BlockVisitor *visit, void *context)
{
    if (!placed.quad || !placed_touches(placed, rect))
        return true;
    if (placed.quad->level == BLOCK_LEVEL)
        return visit(context, placed.corner, quad_cells(placed.quad));
    for (int i = 0; i < 4; i++)
        if (!visit_blocks(placed_child(placed, i), rect, visit, context))
            return false;
    return true;
}

bool pattern_each_block(const Pattern *pattern, Rect rect, BlockVisitor *visit, void *context)
{
    return visit_blocks(placed_root(pattern), rect, visit, context);
}

/* The run that is being lengthened, since one may go on into the next leaf. */
typedef struct {
    RunVisitor *visit;
    void *context;
    Point start;
    uint64_t length;
    uint8_t state;
} Runs;

static bool flush_run(const Runs *runs)
{
    return runs->length == 0 || runs->visit(runs->context, runs->start, runs->length, runs->state);
}

static bool add_run(Runs *runs, Point start, int length, uint8_t state)
{
    const bool continues = state == runs->state && start.y == runs->start.y &&
                           (uint64_t)start.x - (uint64_t)runs->start.x == runs->length;
    if (!continues) {
        if (!flush_run(runs))
            return false;
        *runs = (Runs){runs->visit, runs->context, start, 0, state};
    }
    runs->length += (uint64_t)length;
    return true;
}

static bool add_runs_of_row(Runs *runs, Placed leaf, int y)
{
    uint64_t changes = 0;
    for (int plane = 0; plane < leaf.quad->planes; plane++)
        changes |= leaf_row(leaf.quad, plane, y) ^ leaf_row(leaf.quad, plane, y) << 1;
    for (uint64_t starts = changes & leaf_occupied(leaf.quad, y); starts; starts &= starts - 1) {
        const int x = __builtin_ctzll(starts);
        const uint64_t later = changes >> x >> 1;
        const int length = later ? __builtin_ctzll(later) + 1 : BLOCK_SIDE - x;
        const Point start = {leaf.corner.x + x, leaf.corner.y + y};
        if (!add_run(runs, start, length, leaf.quad->planes == 1 ? 1 : leaf_state(leaf.quad, x, y)))
            return false;
    }
    return true;
}

static bool add_runs_of_leaves(Runs *runs, const Placed *strip, size_t count)
{
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (size_t i = 0; i < count; i++)
            if (!add_runs_of_row(runs, strip[i], y))
                return false;
    return true;
}

/* `strip` is the quads of one level that lie side by side, from left to right. */
static bool add_runs_of_strip(Runs *runs, const Placed *strip, size_t count)
{
    if (count == 0)
        return true;
    if (strip[0].quad->level == BLOCK_LEVEL)
        return add_runs_of_leaves(runs, strip, count);
    Placed *half = memory_alloc(2 * count, sizeof *half);
    bool going = half;
    for (int west = QUAD_NW; going && west <= QUAD_SW; west += 2) {
        size_t used = 0;
        for (size_t i = 0; i < 2 * count; i++) {
            half[used] = placed_child(strip[i / 2], west + (int)(i % 2));
            used += half[used].quad != NULL;
        }
        going = add_runs_of_strip(runs, half, used);
    }
    free(half);
    return going;
}

bool pattern_each_run(const Pattern *pattern, RunVisitor *visit, void *context)
{
    Runs runs = {.visit = visit, .context = context};
    const Placed root = placed_root(pattern);
    return add_runs_of_strip(&runs, &root, root.quad != NULL) && flush_run(&runs);
}

static void set_dot(Sample *sample, Point cell, uint8_t value)
{
    const SampleWindow window = sample->window;
    uint8_t *row = sample_row(sample, (cell.y >> window.shift) - window.y);
    row[(cell.x >> window.shift) - window.x] = value;
}

static void sample_leaf(Sample *sample, Placed leaf, Rect part)
{
    const int shift = sample->window.shift, side = 1 << shift;
    const Rect local = rect_moved(part, -leaf.corner.x, -leaf.corner.y);
    for (int y = (int)local.top & -side; y < local.bottom; y += side) {
        for (int x = (int)local.left & -side; x < local.right; x += side) {
            const uint64_t columns = bit_range(x, x + side);
            unsigned count = 0;
            for (int row = y; shift && row < y + side; row++)
                count += (unsigned)__builtin_popcountll(leaf_occupied(leaf.quad, row) & columns);
            set_dot(sample, (Point){leaf.corner.x + x, leaf.corner.y + y},
                    shift ? sample_density(count, shift) : leaf_state(leaf.quad, x, y));
        }
    }
}

static void sample_quad(Sample *sample, Placed placed, Rect seen)
{
    const Rect part = rect_intersection(placed_box(placed), seen);
    const int shift = sample->window.shift;
    if (!placed.quad || rect_is_empty(part))
        return;
    if (placed.quad->level <= shift)
        set_dot(sample, placed.corner, sample_density(placed.quad->population, shift));
    else if (placed.quad->level == BLOCK_LEVEL)
        sample_leaf(sample, placed, part);
    else
        for (int i = 0; i < 4; i++)
            sample_quad(sample, placed_child(placed, i), seen);
}

void pattern_sample(const Pattern *pattern, Sample *sample)
{
    /* The root straddles the origin, so it is the one quad that never lies within a dot. */
    for (int i = 0; pattern->root && i < 4; i++)
        sample_quad(sample, placed_child(placed_root(pattern), i), window_rect(sample->window));
}
