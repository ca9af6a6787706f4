/* Drawing a tree into a sample, going no deeper than the dots. */
#include "tree.h"

typedef struct {
    const Store *store;
    Sample *sample;
    /* The cells under the window. */
    Rect visible;
} Sampler;

static uint8_t *dot_over(const Sampler *sampler, int64_t x, int64_t y)
{
    const SampleWindow window = sampler->sample->window;
    return sample_row(sampler->sample, (y >> window.shift) - window.y) +
           ((x >> window.shift) - window.x);
}

static void sample_states(const Sampler *sampler, Square leaf, Rect place, Rect shown)
{
    const Bitmap *bitmaps = store_bitmaps(sampler->store, leaf);
    for (int64_t y = shown.top; y < shown.bottom; y++) {
        uint8_t *dots = dot_over(sampler, shown.left, y);
        for (int plane = 0; plane < sampler->store->planes; plane++) {
            unsigned row = bitmaps[plane].rows[y - place.top];
            row = row >> (shown.left - place.left) & ((1U << rect_width(shown)) - 1);
            for (; row; row &= row - 1)
                dots[__builtin_ctz(row)] |= (uint8_t)(1U << plane);
        }
    }
}

/* For dots that are larger than a cell and smaller than a leaf. */
static void sample_densities(const Sampler *sampler, Square leaf, Rect place, Rect shown)
{
    const Bitmap occupied = leaf_occupied(sampler->store, leaf);
    const int shift = sampler->sample->window.shift;
    const int side = 1 << shift;
    for (int64_t y = shown.top; y < shown.bottom; y += side)
        for (int64_t x = shown.left; x < shown.right; x += side) {
            uint64_t cells = 0;
            for (int row = 0; row < side; row++) {
                const unsigned bits = occupied.rows[y - place.top + row];
                cells = cells << side | (bits >> (x - place.left) & ((1U << side) - 1));
            }
            if (cells)
                *dot_over(sampler, x, y) =
                    sample_density((Population)__builtin_popcountll(cells), shift);
        }
}

/* `square` lies in one quadrant of the plane, so if it is no larger than a dot it is inside one. */
static void sample_square(const Sampler *sampler, Square square, int level, Rect place)
{
    if (square == EMPTY)
        return;
    const Rect shown = rect_intersection(place, sampler->visible);
    if (rect_is_empty(shown))
        return;
    const int shift = sampler->sample->window.shift;
    if (level <= shift) {
        *dot_over(sampler, place.left, place.top) =
            sample_density(square_population(sampler->store, square, level), shift);
    } else if (level > LEAF_LEVEL) {
        const Quartet children = store_node(sampler->store, square)->children;
        for (int quadrant = 0; quadrant < 4; quadrant++)
            sample_square(sampler, children.at[quadrant], level - 1,
                          quadrant_rect(place, quadrant));
    } else if (shift > 0) {
        sample_densities(sampler, square, place, shown);
    } else {
        sample_states(sampler, square, place, shown);
    }
}

void tree_sample(const Store *store, Tree tree, Sample *sample)
{
    const Sampler sampler = {store, sample, window_rect(sample->window)};
    const Quartet quarters = store_node(store, tree.root)->children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        sample_square(&sampler, quarters.at[quadrant], tree.level - 1,
                      quadrant_rect(tree_rect(tree), quadrant));
}
