/* Growing and shrinking a square about its centre. */
#include "tree.h"

/* The quadrant diagonally across from `quadrant`. */
static int opposite(int quadrant)
{
    return 3 - quadrant;
}

static Square centre_of_leaves(Store *store, Quartet leaves)
{
    enum { HALF = LEAF_SIDE / 2 };
    Bitmap centre[MAX_PLANES];
    for (int plane = 0; plane < store->planes; plane++) {
        const uint16_t *nw = store_bitmaps(store, leaves.at[QUAD_NW])[plane].rows + HALF;
        const uint16_t *ne = store_bitmaps(store, leaves.at[QUAD_NE])[plane].rows + HALF;
        const uint16_t *sw = store_bitmaps(store, leaves.at[QUAD_SW])[plane].rows;
        const uint16_t *se = store_bitmaps(store, leaves.at[QUAD_SE])[plane].rows;
        for (int y = 0; y < HALF; y++) {
            centre[plane].rows[y] = (uint16_t)(nw[y] >> HALF | ne[y] << HALF);
            centre[plane].rows[y + HALF] = (uint16_t)(sw[y] >> HALF | se[y] << HALF);
        }
    }
    return store_leaf(store, centre);
}

Square tree_centre(Store *store, Quartet quarters, int level)
{
    if (level == LEAF_LEVEL)
        return centre_of_leaves(store, quarters);
    Quartet centre;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        centre.at[quadrant] =
            store_node(store, quarters.at[quadrant])->children.at[opposite(quadrant)];
    return store_join(store, centre);
}

Tree tree_resized(Store *store, Tree tree, int level)
{
    if (tree.level >= level)
        return tree;
    Quartet quarters = store_node(store, tree.root)->children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        for (int reached = tree.level; reached < level; reached++) {
            Quartet padded = {{EMPTY}};
            padded.at[opposite(quadrant)] = quarters.at[quadrant];
            quarters.at[quadrant] = store_join(store, padded);
        }
    return (Tree){store_join(store, quarters), level};
}

static bool margin_is_empty(const Store *store, Quartet quarters)
{
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        Quartet outer = store_node(store, quarters.at[quadrant])->children;
        outer.at[opposite(quadrant)] = EMPTY;
        if (!quartet_is_empty(outer))
            return false;
    }
    return true;
}

Tree tree_trimmed(Store *store, Tree tree)
{
    for (; tree.level > ROOT_LEVEL; tree.level--) {
        const Quartet quarters = store_node(store, tree.root)->children;
        if (!margin_is_empty(store, quarters))
            break;
        tree.root = tree_centre(store, quarters, tree.level - 1);
    }
    return tree;
}
