/* Reads the cells out of a pattern: block by block, as horizontal runs, or into a Sample. */
#include "quad_layout.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

static bool visit_blocks(PlacedQuad placed, Rect rect, BlockVisitor *visit, void *context)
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

/*
 * Joins runs that continue from one leaf into the next. It holds the latest run back until a run
 * arrives that does not continue it, and only then calls the visitor.
 */
typedef struct {
    RunVisitor *visit;
    void *context;
    Point start;
    uint64_t length;
    uint8_t state;
} RunJoiner;

static bool flush_run(const RunJoiner *joiner)
{
    return joiner->length == 0 ||
           joiner->visit(joiner->context, joiner->start, joiner->length, joiner->state);
}

static bool add_run(RunJoiner *joiner, Point start, int length, uint8_t state)
{
    const bool continues = state == joiner->state && start.y == joiner->start.y &&
                           (uint64_t)start.x - (uint64_t)joiner->start.x == joiner->length;
    if (!continues) {
        if (!flush_run(joiner))
            return false;
        *joiner = (RunJoiner){joiner->visit, joiner->context, start, 0, state};
    }
    joiner->length += (uint64_t)length;
    return true;
}

/*
 * Adds the runs in row `y` of a leaf. A run starts wherever a cell differs from its left neighbour.
 */
static bool add_runs_of_row(RunJoiner *joiner, PlacedQuad leaf, int y)
{
    uint64_t changes = 0;
    for (int plane = 0; plane < leaf.quad->planes; plane++)
        changes |= leaf_row(leaf.quad, plane, y) ^ leaf_row(leaf.quad, plane, y) << 1;
    for (uint64_t starts = changes & leaf_occupied(leaf.quad, y); starts; starts &= starts - 1) {
        const int x = __builtin_ctzll(starts);
        const uint64_t later = changes >> x >> 1;
        const int length = later ? __builtin_ctzll(later) + 1 : BLOCK_SIDE - x;
        const Point start = {leaf.corner.x + x, leaf.corner.y + y};
        if (!add_run(joiner, start, length,
                     leaf.quad->planes == 1 ? 1 : leaf_state(leaf.quad, x, y)))
            return false;
    }
    return true;
}

static bool add_runs_of_leaves(RunJoiner *joiner, const PlacedQuad *strip, size_t count)
{
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (size_t i = 0; i < count; i++)
            if (!add_runs_of_row(joiner, strip[i], y))
                return false;
    return true;
}

/*
 * Adds the runs of `strip`, which lists from left to right the non-empty quads of one level that
 * share their rows. It handles the upper halves of all the quads, and then the lower halves.
 */
static bool add_runs_of_strip(RunJoiner *joiner, const PlacedQuad *strip, size_t count)
{
    if (count == 0)
        return true;
    if (strip[0].quad->level == BLOCK_LEVEL)
        return add_runs_of_leaves(joiner, strip, count);
    PlacedQuad *half = memory_alloc(2 * count, sizeof *half);
    bool ok = half;
    for (int west = QUAD_NW; ok && west <= QUAD_SW; west += 2) {
        size_t used = 0;
        for (size_t i = 0; i < 2 * count; i++) {
            half[used] = placed_child(strip[i / 2], west + (int)(i % 2));
            used += half[used].quad != NULL;
        }
        ok = add_runs_of_strip(joiner, half, used);
    }
    free(half);
    return ok;
}

bool pattern_each_run(const Pattern *pattern, RunVisitor *visit, void *context)
{
    RunJoiner joiner = {.visit = visit, .context = context};
    const PlacedQuad root = placed_root(pattern);
    return add_runs_of_strip(&joiner, &root, root.quad != NULL) && flush_run(&joiner);
}

static void set_dot(Sample *sample, Point cell, uint8_t value)
{
    const SampleWindow window = sample->window;
    uint8_t *row = sample_row(sample, (cell.y >> window.shift) - window.y);
    row[(cell.x >> window.shift) - window.x] = value;
}

static void sample_leaf(Sample *sample, PlacedQuad leaf, Rect part)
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

static void sample_quad(Sample *sample, PlacedQuad placed, Rect visible)
{
    const Rect part = rect_intersection(placed_box(placed), visible);
    const int shift = sample->window.shift;
    if (!placed.quad || rect_is_empty(part))
        return;
    if (placed.quad->level <= shift)
        set_dot(sample, placed.corner, sample_density(placed.quad->population, shift));
    else if (placed.quad->level == BLOCK_LEVEL)
        sample_leaf(sample, placed, part);
    else
        for (int i = 0; i < 4; i++)
            sample_quad(sample, placed_child(placed, i), visible);
}

void pattern_sample(const Pattern *pattern, Sample *sample)
{
    /*
     * Start from the root's children. The root is centred on the origin, so unlike every other quad
     * it is not aligned with the dots.
     */
    for (int i = 0; pattern->root && i < 4; i++)
        sample_quad(sample, placed_child(placed_root(pattern), i), window_rect(sample->window));
}
