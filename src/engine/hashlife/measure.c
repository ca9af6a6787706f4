/*
 * Computes the population and the bounding box of a HashLife tree. The cost depends on the number
 * of distinct nodes, and not on the area.
 */
#include "tree.h"

#include "tlife/base/bit_count.h"
#include "tlife/base/memory.h"

#include <stdlib.h>

static uint32_t leaf_population(const SquareStore *store, SquareId leaf)
{
    const LeafBitmap occupied = leaf_occupied(store, leaf);
    uint64_t words[4];
    memcpy(words, &occupied, sizeof words);
    uint32_t population = 0;
    for (size_t i = 0; i < LENGTH(words); i++)
        population += bit_count(words[i]);
    return population;
}

Population square_population(const SquareStore *store, SquareId square, int level)
{
    if (level == LEAF_LEVEL)
        return leaf_population(store, square);
    const HashNode *node = store_node(store, square);
    Population population = node->population;
    if (node->has_large_population)
        memcpy(&population, store_bitmaps(store, node->population), sizeof population);
    return population;
}

static StoreOutcome record_population(SquareStore *store, SquareId square, Population population,
                                      const CancelFlag *cancel)
{
    enum { LARGEST = (1 << POPULATION_BITS) - 1 };
    if (population <= LARGEST) {
        store_node(store, square)->population = (uint32_t)population & LARGEST;
        return OUTCOME_DONE;
    }
    const StoreOutcome outcome = store_reserve(store, (uint32_t)store->planes, cancel);
    if (outcome != OUTCOME_DONE)
        return outcome;
    LeafBitmap number[MAX_PLANES] = {0};
    memcpy(number, &population, sizeof population);
    store_node(store, square)->population = store_leaf(store, number) & LARGEST;
    store_node(store, square)->has_large_population = true;
    return OUTCOME_DONE;
}

StoreOutcome tree_count(SquareStore *store, HashTree tree, const CancelFlag *cancel)
{
    if (tree.root == EMPTY || tree.level == LEAF_LEVEL || store_node(store, tree.root)->population)
        return OUTCOME_DONE;
    if (cancel_requested(cancel))
        return OUTCOME_STOPPED;
    const Quadrants children = store_node(store, tree.root)->children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        __builtin_prefetch(store_node(store, children.at[quadrant]));
    Population population = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const HashTree child = {children.at[quadrant], tree.level - 1};
        const StoreOutcome outcome = tree_count(store, child, cancel);
        if (outcome != OUTCOME_DONE)
            return outcome;
        population += square_population(store, child.root, child.level);
    }
    return record_population(store, tree.root, population, cancel);
}

typedef enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM } TreeSide;

/* For each side of a square, the two quadrants that touch it, and then the two that do not. */
static const int quadrants_from[4][2][2] = {
    [SIDE_LEFT] = {{QUAD_NW, QUAD_SW}, {QUAD_NE, QUAD_SE}},
    [SIDE_TOP] = {{QUAD_NW, QUAD_NE}, {QUAD_SW, QUAD_SE}},
    [SIDE_RIGHT] = {{QUAD_NE, QUAD_SE}, {QUAD_NW, QUAD_SW}},
    [SIDE_BOTTOM] = {{QUAD_SW, QUAD_SE}, {QUAD_NW, QUAD_NE}},
};

/* The distinct non-empty squares of one level that are nearest to one side of the tree. */
typedef struct {
    SquareId *squares;
    size_t count, capacity;
} NearestSquares;

/*
 * Replaces the squares in `nearest` by their non-empty children in the two given quadrants. If
 * there are none, returns false and changes nothing. The list must have space for three times its
 * count.
 */
static bool descend(const SquareStore *store, NearestSquares *nearest, const int quadrants[2],
                    bool to_leaves)
{
    SquareId *next = nearest->squares + nearest->count;
    size_t count = 0;
    for (size_t i = 0; i < 2 * nearest->count; i++) {
        const SquareId child =
            store_node(store, nearest->squares[i / 2])->children.at[quadrants[i % 2]];
        if (child == EMPTY || (!to_leaves && store_node(store, child)->listed))
            continue;
        if (!to_leaves)
            store_node(store, child)->listed = true;
        next[count++] = child;
    }
    for (size_t i = 0; i < count && !to_leaves; i++)
        store_node(store, next[i])->listed = false;
    if (count) {
        memmove(nearest->squares, next, count * sizeof *next);
        nearest->count = count;
    }
    return count > 0;
}

static int margin_of_leaves(const SquareStore *store, const NearestSquares *nearest, TreeSide side)
{
    unsigned lines = 0;
    for (size_t i = 0; i < nearest->count; i++) {
        const LeafBitmap occupied = leaf_occupied(store, nearest->squares[i]);
        for (int y = 0; y < LEAF_SIDE; y++)
            lines |= side == SIDE_LEFT || side == SIDE_RIGHT ? occupied.rows[y]
                                                             : (unsigned)!!occupied.rows[y] << y;
    }
    return side == SIDE_LEFT || side == SIDE_TOP ? __builtin_ctz(lines)
                                                 : __builtin_clz(lines) - (32 - LEAF_SIDE);
}

static bool nearest_reserve(NearestSquares *nearest, size_t count)
{
    SquareId *squares = memory_grow(nearest->squares, &nearest->capacity, count, sizeof *squares);
    if (squares)
        nearest->squares = squares;
    return squares != NULL;
}

/*
 * Returns the number of empty rows or columns between `side` and the nearest cell, or -1 if memory
 * runs out.
 */
static int64_t margin_at(const SquareStore *store, HashTree tree, TreeSide side,
                         NearestSquares *nearest)
{
    if (!nearest_reserve(nearest, 1))
        return -1;
    nearest->squares[0] = tree.root;
    nearest->count = 1;
    int64_t margin = 0;
    for (int level = tree.level - 1; level >= LEAF_LEVEL; level--) {
        if (!nearest_reserve(nearest, 3 * nearest->count))
            return -1;
        if (!descend(store, nearest, quadrants_from[side][0], level == LEAF_LEVEL)) {
            descend(store, nearest, quadrants_from[side][1], level == LEAF_LEVEL);
            margin += (int64_t)1 << level;
        }
    }
    return margin + margin_of_leaves(store, nearest, side);
}

bool tree_box(const SquareStore *store, HashTree tree, Rect *box)
{
    if (tree.root == EMPTY) {
        *box = RECT_NONE;
        return true;
    }
    NearestSquares nearest = {0};
    int64_t margins[4];
    bool measured = true;
    for (int side = 0; side < 4 && measured; side++) {
        margins[side] = margin_at(store, tree, (TreeSide)side, &nearest);
        measured = margins[side] >= 0;
    }
    free(nearest.squares);
    const Rect all = tree_rect(tree);
    if (measured)
        *box = (Rect){all.left + margins[SIDE_LEFT], all.top + margins[SIDE_TOP],
                      all.right - margins[SIDE_RIGHT], all.bottom - margins[SIDE_BOTTOM]};
    return measured;
}
