/* A tree's population and its box, at a cost that follows its distinct nodes. */
#include "tree.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

static uint32_t leaf_population(const Store *store, Square leaf)
{
    const Bitmap occupied = leaf_occupied(store, leaf);
    uint64_t words[4];
    memcpy(words, &occupied, sizeof words);
    int population = 0;
    for (size_t i = 0; i < LENGTH(words); i++)
        population += __builtin_popcountll(words[i]);
    return (uint32_t)population;
}

Population square_population(const Store *store, Square square, int level)
{
    if (level == LEAF_LEVEL)
        return leaf_population(store, square);
    const Node *node = store_node(store, square);
    Population population = node->population;
    if (node->populous)
        memcpy(&population, store_bitmaps(store, node->population), sizeof population);
    return population;
}

static Outcome record_population(Store *store, Square square, Population population,
                                 const CancelFlag *cancel)
{
    if (population <= UINT32_MAX) {
        store_node(store, square)->population = (uint32_t)population;
        return OUTCOME_DONE;
    }
    const Outcome outcome = store_reserve(store, (uint32_t)store->planes, cancel);
    if (outcome != OUTCOME_DONE)
        return outcome;
    Bitmap number[MAX_PLANES] = {0};
    memcpy(number, &population, sizeof population);
    store_node(store, square)->population = store_leaf(store, number);
    store_node(store, square)->populous = true;
    return OUTCOME_DONE;
}

Outcome tree_count(Store *store, Tree tree, const CancelFlag *cancel)
{
    if (tree.root == EMPTY || tree.level == LEAF_LEVEL || store_node(store, tree.root)->population)
        return OUTCOME_DONE;
    if (cancel_requested(cancel))
        return OUTCOME_STOPPED;
    const Quartet children = store_node(store, tree.root)->children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        __builtin_prefetch(store_node(store, children.at[quadrant]));
    Population population = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const Tree child = {children.at[quadrant], tree.level - 1};
        const Outcome outcome = tree_count(store, child, cancel);
        if (outcome != OUTCOME_DONE)
            return outcome;
        population += square_population(store, child.root, child.level);
    }
    return record_population(store, tree.root, population, cancel);
}

typedef enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM } Side;

/* For each side, the two quadrants along it and then the two away from it. */
static const int quadrants_from[4][2][2] = {
    [SIDE_LEFT] = {{QUAD_NW, QUAD_SW}, {QUAD_NE, QUAD_SE}},
    [SIDE_TOP] = {{QUAD_NW, QUAD_NE}, {QUAD_SW, QUAD_SE}},
    [SIDE_RIGHT] = {{QUAD_NE, QUAD_SE}, {QUAD_NW, QUAD_SW}},
    [SIDE_BOTTOM] = {{QUAD_SW, QUAD_SE}, {QUAD_NW, QUAD_NE}},
};

/* The squares of one level that have cells and are nearest to a side. */
typedef struct {
    Square *squares;
    size_t count, capacity;
} Front;

/* Whether any child in these quadrants has cells; if so, they become the front. It has the room. */
static bool descend(const Store *store, Front *front, const int quadrants[2], bool to_leaves)
{
    Square *next = front->squares + front->count;
    size_t count = 0;
    for (size_t i = 0; i < 2 * front->count; i++) {
        const Square child =
            store_node(store, front->squares[i / 2])->children.at[quadrants[i % 2]];
        if (child == EMPTY || (!to_leaves && store_node(store, child)->listed))
            continue;
        if (!to_leaves)
            store_node(store, child)->listed = true;
        next[count++] = child;
    }
    for (size_t i = 0; i < count && !to_leaves; i++)
        store_node(store, next[i])->listed = false;
    if (count) {
        memmove(front->squares, next, count * sizeof *next);
        front->count = count;
    }
    return count > 0;
}

static int margin_of_leaves(const Store *store, const Front *front, Side side)
{
    unsigned lines = 0;
    for (size_t i = 0; i < front->count; i++) {
        const Bitmap occupied = leaf_occupied(store, front->squares[i]);
        for (int y = 0; y < LEAF_SIDE; y++)
            lines |= side == SIDE_LEFT || side == SIDE_RIGHT ? occupied.rows[y]
                                                             : (unsigned)!!occupied.rows[y] << y;
    }
    return side == SIDE_LEFT || side == SIDE_TOP ? __builtin_ctz(lines)
                                                 : __builtin_clz(lines) - (32 - LEAF_SIDE);
}

static bool front_reserve(Front *front, size_t count)
{
    Square *squares = memory_grow(front->squares, &front->capacity, count, sizeof *squares);
    if (squares)
        front->squares = squares;
    return squares != NULL;
}

/* The empty lines between `side` and the nearest cell; negative when out of memory. */
static int64_t margin_at(const Store *store, Tree tree, Side side, Front *front)
{
    if (!front_reserve(front, 1))
        return -1;
    front->squares[0] = tree.root;
    front->count = 1;
    int64_t margin = 0;
    for (int level = tree.level - 1; level >= LEAF_LEVEL; level--) {
        if (!front_reserve(front, 3 * front->count))
            return -1;
        if (!descend(store, front, quadrants_from[side][0], level == LEAF_LEVEL)) {
            descend(store, front, quadrants_from[side][1], level == LEAF_LEVEL);
            margin += (int64_t)1 << level;
        }
    }
    return margin + margin_of_leaves(store, front, side);
}

bool tree_box(const Store *store, Tree tree, Rect *box)
{
    if (tree.root == EMPTY) {
        *box = RECT_NONE;
        return true;
    }
    Front front = {0};
    int64_t margins[4];
    bool measured = true;
    for (int side = 0; side < 4 && measured; side++) {
        margins[side] = margin_at(store, tree, (Side)side, &front);
        measured = margins[side] >= 0;
    }
    free(front.squares);
    const Rect all = tree_rect(tree);
    if (measured)
        *box = (Rect){all.left + margins[SIDE_LEFT], all.top + margins[SIDE_TOP],
                      all.right - margins[SIDE_RIGHT], all.bottom - margins[SIDE_BOTTOM]};
    return measured;
}
