/* The universe as one square, centred on the origin, and what can be read from it. */
#pragma once

#include "store.h"

enum {
    /* The least level of a tree, which is also a Pattern's. */
    ROOT_LEVEL = BLOCK_LEVEL + 1,
    /* The most slots that tree_resized() or tree_trimmed() takes. */
    RESIZE_SLOTS = 5 * TOP_LEVEL,
};

typedef struct {
    Square root;
    int level;
} Tree;

/* The square of half the side at the middle of four that are of `level`. Takes up to one leaf. */
Square tree_centre(Store *store, Quartet quarters, int level);
/* With empty margins added up to `level`, if it is below that. */
Tree tree_resized(Store *store, Tree tree, int level);
/* With its empty margins taken off. */
Tree tree_trimmed(Store *store, Tree tree);

/* Gives each node of the tree its population. What is counted stays so if this ends early. */
Outcome tree_count(Store *store, Tree tree, const CancelFlag *cancel);
/* False when out of memory. */
bool tree_box(const Store *store, Tree tree, Rect *box);

/* These need a tree that has been counted. */
Population square_population(const Store *store, Square square, int level);
void tree_sample(const Store *store, Tree tree, Sample *sample);

/* Replaces the cells of `area` by those that `cells` has there. */
Outcome tree_put(Store *store, Tree *tree, const Pattern *cells, Rect area);
/* NULL when out of memory. */
Pattern *tree_take(const Store *store, Tree tree, Rect area);

/* The cells of a leaf that are not dead. */
static inline Bitmap leaf_occupied(const Store *store, Square leaf)
{
    const Bitmap *bitmaps = store_bitmaps(store, leaf);
    Bitmap occupied = bitmaps[0];
    for (int plane = 1; plane < store->planes; plane++)
        for (int y = 0; y < LEAF_SIDE; y++)
            occupied.rows[y] |= bitmaps[plane].rows[y];
    return occupied;
}

/* The cells that a tree of up to QUAD_MAX_LEVEL covers. */
static inline Rect tree_rect(Tree tree)
{
    const int64_t half = (int64_t)1 << (tree.level - 1);
    return (Rect){-half, -half, half, half};
}

static inline Rect quadrant_rect(Rect square, int quadrant)
{
    const int64_t half = (int64_t)(rect_width(square) / 2);
    const int64_t left = square.left + (quadrant & 1) * half;
    const int64_t top = square.top + (quadrant >> 1) * half;
    return (Rect){left, top, left + half, top + half};
}
