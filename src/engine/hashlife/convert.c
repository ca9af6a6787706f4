/* Between trees and Patterns, at a cost that follows their distinct nodes. */
#include "tree.h"

#include "tlife/base/bits.h"

enum {
    /* A block is 16 leaves and 5 nodes. */
    BLOCK_SLOTS = 16 * MAX_PLANES + 5,
};

typedef struct {
    const Store *store;
    QuadMemo memo;
    bool failed;
} Exporter;

/* Writes a square into a block's rows, with its corner at (x, y). */
static void paint(const Store *store, Square square, int level, uint64_t *rows, int x, int y)
{
    if (square == EMPTY)
        return;
    if (level == LEAF_LEVEL) {
        const Bitmap *bitmaps = store_bitmaps(store, square);
        for (int plane = 0; plane < store->planes; plane++)
            for (int row = 0; row < LEAF_SIDE; row++)
                rows[plane * BLOCK_SIDE + y + row] |= (uint64_t)bitmaps[plane].rows[row] << x;
        return;
    }
    const int half = 1 << (level - 1);
    for (int quadrant = 0; quadrant < 4; quadrant++)
        paint(store, store_node(store, square)->children.at[quadrant], level - 1, rows,
              x + (quadrant & 1) * half, y + (quadrant >> 1) * half);
}

static Quad *export_block(Exporter *exporter, Square square)
{
    const int planes = exporter->store->planes;
    uint64_t rows[MAX_PLANES * BLOCK_SIDE];
    memset(rows, 0, (size_t)planes * BLOCK_SIDE * sizeof *rows);
    paint(exporter->store, square, BLOCK_LEVEL, rows, 0, 0);
    return quad_leaf((Bitplanes){planes, rows}, &exporter->failed);
}

/* The blocks of a square that touch `area`, whole. */
static Quad *export_square(Exporter *exporter, Square square, int level, Rect place, Rect area)
{
    const Rect part = rect_intersection(place, area);
    if (square == EMPTY || rect_is_empty(part) || exporter->failed)
        return NULL;
    const QuadKey key = {{square, level == BLOCK_LEVEL ? 0 : rect_sides_cut(place, part)}};
    Quad *quad;
    if (quad_memo_find_quad(&exporter->memo, key, &quad))
        return quad;
    if (level == BLOCK_LEVEL) {
        quad = export_block(exporter, square);
    } else {
        const Quartet quarters = store_node(exporter->store, square)->children;
        Quad *children[4];
        for (int quadrant = 0; quadrant < 4; quadrant++)
            children[quadrant] = export_square(exporter, quarters.at[quadrant], level - 1,
                                               quadrant_rect(place, quadrant), area);
        quad = quad_join(children, &exporter->failed);
    }
    return quad_memo_keep(&exporter->memo, key, quad, &exporter->failed);
}

Pattern *tree_take(const Store *store, Tree tree, Rect area)
{
    Exporter exporter = {.store = store};
    Quad *root = export_square(&exporter, tree.root, tree.level, tree_rect(tree), area);
    quad_memo_free_quads(&exporter.memo);
    if (exporter.failed) {
        quad_release(root);
        return NULL;
    }
    Pattern *blocks = pattern_from_quad(root, tree.level);
    Pattern *cells = pattern_inside(blocks, area);
    pattern_release(blocks);
    return cells;
}

typedef struct {
    Store *store;
    Rect area;
    QuadMemo memo;
    Outcome outcome;
} Importer;

/* The square of `level` whose corner is at (x, y) of a block's rows. */
static Square cut(Store *store, const uint64_t *rows, int level, int x, int y)
{
    if (level == LEAF_LEVEL) {
        Bitmap bitmaps[MAX_PLANES];
        for (int plane = 0; plane < store->planes; plane++)
            for (int row = 0; row < LEAF_SIDE; row++)
                bitmaps[plane].rows[row] = (uint16_t)(rows[plane * BLOCK_SIDE + y + row] >> x);
        return store_leaf(store, bitmaps);
    }
    const int half = 1 << (level - 1);
    Quartet children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        children.at[quadrant] =
            cut(store, rows, level - 1, x + (quadrant & 1) * half, y + (quadrant >> 1) * half);
    return store_join(store, children);
}

static bool importer_reserve(Importer *importer, uint32_t slots)
{
    if (importer->outcome == OUTCOME_DONE)
        importer->outcome = store_reserve(importer->store, slots, NULL);
    return importer->outcome == OUTCOME_DONE;
}

static Square import_block(Importer *importer, Square under, const Quad *over, Rect place,
                           Rect part)
{
    if (!importer_reserve(importer, BLOCK_SLOTS))
        return EMPTY;
    Store *store = importer->store;
    uint64_t rows[MAX_PLANES * BLOCK_SIDE];
    memset(rows, 0, (size_t)store->planes * BLOCK_SIDE * sizeof *rows);
    paint(store, under, BLOCK_LEVEL, rows, 0, 0);
    const Bitplanes cells = quad_cells(over);
    const uint64_t mask = bit_range(part.left - place.left, part.right - place.left);
    for (int plane = 0; plane < store->planes; plane++)
        for (int64_t y = part.top - place.top; y < part.bottom - place.top; y++) {
            const int64_t row = (int64_t)plane * BLOCK_SIDE + y;
            rows[row] = (rows[row] & ~mask) | (plane < cells.planes ? cells.rows[row] & mask : 0);
        }
    return cut(store, rows, BLOCK_LEVEL, 0, 0);
}

/* `under`, with what `over` has in the importer's area. */
static Square import_square(Importer *importer, Square under, const Quad *over, int level,
                            Rect place)
{
    const Rect part = rect_intersection(place, importer->area);
    if (rect_is_empty(part) || importer->outcome != OUTCOME_DONE)
        return under;
    const unsigned edges = rect_sides_cut(place, part);
    if (!edges)
        under = EMPTY;
    if (under == EMPTY && !over)
        return EMPTY;
    const bool may_recur = edges || quad_is_shared(over);
    const QuadKey key = {{under, (uintptr_t)over, edges}};
    uintptr_t known;
    if (may_recur && quad_memo_find(&importer->memo, key, &known))
        return (Square)known;

    Square square;
    if (level == BLOCK_LEVEL) {
        square = import_block(importer, under, over, place, part);
    } else {
        Quartet children = store_node(importer->store, under)->children;
        for (int quadrant = 0; quadrant < 4; quadrant++)
            children.at[quadrant] =
                import_square(importer, children.at[quadrant], quad_child(over, quadrant),
                              level - 1, quadrant_rect(place, quadrant));
        square = importer_reserve(importer, 1) ? store_join(importer->store, children) : EMPTY;
    }
    if (may_recur && importer->outcome == OUTCOME_DONE &&
        !quad_memo_add(&importer->memo, key, square))
        importer->outcome = OUTCOME_NO_MEMORY;
    return square;
}

Outcome tree_put(Store *store, Tree *tree, const Pattern *cells, Rect area)
{
    Importer importer = {.store = store, .area = area};
    if (!importer_reserve(&importer, RESIZE_SLOTS))
        return importer.outcome;
    Tree next = tree_resized(store, *tree, pattern_level(cells));
    bool failed = false;
    Quad *over = pattern_to_quad(cells, next.level, &failed);
    if (failed)
        importer.outcome = OUTCOME_NO_MEMORY;
    next.root = import_square(&importer, next.root, over, next.level, tree_rect(next));
    quad_memo_free(&importer.memo);
    quad_release(over);
    if (importer_reserve(&importer, RESIZE_SLOTS))
        *tree = tree_trimmed(store, next);
    return importer.outcome;
}
