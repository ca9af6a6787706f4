/* Draws a HashLife tree into a Sample. It descends only until a square is no larger than a dot. */
#include "tree.h"

typedef struct {
    const SquareStore *store;
    Sample *sample;
    /* The cells under the window. */
    Rect visible;
} TreeSampler;

static uint8_t *dot_over(const TreeSampler *sampler, int64_t x, int64_t y)
{
    const SampleWindow window = sampler->sample->window;
    return sample_row(sampler->sample, (y >> window.shift) - window.y) +
           ((x >> window.shift) - window.x);
}

static void sample_states(const TreeSampler *sampler, SquareId leaf, Rect bounds, Rect shown)
{
    const LeafBitmap *bitmaps = store_bitmaps(sampler->store, leaf);
    for (int64_t y = shown.top; y < shown.bottom; y++) {
        uint8_t *dots = dot_over(sampler, shown.left, y);
        for (int plane = 0; plane < sampler->store->planes; plane++) {
            unsigned row = bitmaps[plane].rows[y - bounds.top];
            row = row >> (shown.left - bounds.left) & ((1U << rect_width(shown)) - 1);
            for (; row; row &= row - 1)
                dots[__builtin_ctz(row)] |= (uint8_t)(1U << plane);
        }
    }
}

/* Draws a leaf into a sample whose dots are larger than a cell and smaller than a leaf. */
static void sample_densities(const TreeSampler *sampler, SquareId leaf, Rect bounds, Rect shown)
{
    const LeafBitmap occupied = leaf_occupied(sampler->store, leaf);
    const int shift = sampler->sample->window.shift;
    const int side = 1 << shift;
    for (int64_t y = shown.top; y < shown.bottom; y += side)
        for (int64_t x = shown.left; x < shown.right; x += side) {
            uint64_t cells = 0;
            for (int row = 0; row < side; row++) {
                const unsigned bits = occupied.rows[y - bounds.top + row];
                cells = cells << side | (bits >> (x - bounds.left) & ((1U << side) - 1));
            }
            if (cells)
                *dot_over(sampler, x, y) =
                    sample_density((Population)__builtin_popcountll(cells), shift);
        }
}

/*
 * Draws a square that covers `bounds`. It must not be the root: every other square is aligned, so
 * if it is no larger than a dot, it lies inside one dot.
 */
static void sample_square(const TreeSampler *sampler, SquareId square, int level, Rect bounds)
{
    if (square == EMPTY)
        return;
    const Rect shown = rect_intersection(bounds, sampler->visible);
    if (rect_is_empty(shown))
        return;
    const int shift = sampler->sample->window.shift;
    if (level <= shift) {
        *dot_over(sampler, bounds.left, bounds.top) =
            sample_density(square_population(sampler->store, square, level), shift);
    } else if (level > LEAF_LEVEL) {
        const Quadrants children = store_node(sampler->store, square)->children;
        for (int quadrant = 0; quadrant < 4; quadrant++)
            sample_square(sampler, children.at[quadrant], level - 1,
                          quadrant_rect(bounds, quadrant));
    } else if (shift > 0) {
        sample_densities(sampler, square, bounds, shown);
    } else {
        sample_states(sampler, square, bounds, shown);
    }
}

void tree_sample(const SquareStore *store, HashTree tree, Sample *sample)
{
    const TreeSampler sampler = {store, sample, window_rect(sample->window)};
    const Quadrants quarters = store_node(store, tree.root)->children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        sample_square(&sampler, quarters.at[quadrant], tree.level - 1,
                      quadrant_rect(tree_rect(tree), quadrant));
}
