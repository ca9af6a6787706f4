/*
 * Converts between HashLife trees and Patterns. Both share equal parts, and each distinct part is
 * converted only once.
 */
#include "tree.h"

#include "tlife/base/bits.h"

enum {
    /* The most slots that one 64x64 block takes: 16 leaves and 5 nodes. */
    BLOCK_SLOTS = 16 * MAX_PLANES + 5,
};

typedef struct {
    const SquareStore *store;
    QuadMemo memo;
    bool failed;
} TreeExporter;

/* ORs a square's cells into a block's rows, with the square's top-left cell at (x, y). */
static void write_to_rows(const SquareStore *store, SquareId square, int level, uint64_t *rows,
                          int x, int y)
{
    if (square == EMPTY)
        return;
    if (level == LEAF_LEVEL) {
        const LeafBitmap *bitmaps = store_bitmaps(store, square);
        for (int plane = 0; plane < store->planes; plane++)
            for (int row = 0; row < LEAF_SIDE; row++)
                rows[plane * BLOCK_SIDE + y + row] |= (uint64_t)bitmaps[plane].rows[row] << x;
        return;
    }
    const int half = 1 << (level - 1);
    for (int quadrant = 0; quadrant < 4; quadrant++)
        write_to_rows(store, store_node(store, square)->children.at[quadrant], level - 1, rows,
                      x + (quadrant & 1) * half, y + (quadrant >> 1) * half);
}

static Quad *export_block(TreeExporter *exporter, SquareId square)
{
    const int planes = exporter->store->planes;
    uint64_t rows[MAX_PLANES * BLOCK_SIDE];
    memset(rows, 0, (size_t)planes * BLOCK_SIDE * sizeof *rows);
    write_to_rows(exporter->store, square, BLOCK_LEVEL, rows, 0, 0);
    return quad_leaf((Bitplanes){planes, rows}, &exporter->failed);
}

/*
 * Converts the square that covers `bounds` to a quad, keeping the whole blocks that overlap `area`.
 */
static Quad *export_square(TreeExporter *exporter, SquareId square, int level, Rect bounds,
                           Rect area)
{
    const Rect part = rect_intersection(bounds, area);
    if (square == EMPTY || rect_is_empty(part) || exporter->failed)
        return NULL;
    const QuadKey key = {{square, level == BLOCK_LEVEL ? 0 : rect_sides_cut(bounds, part)}};
    Quad *quad;
    if (quad_memo_find_quad(&exporter->memo, key, &quad))
        return quad;
    if (level == BLOCK_LEVEL) {
        quad = export_block(exporter, square);
    } else {
        const Quadrants quarters = store_node(exporter->store, square)->children;
        Quad *children[4];
        for (int quadrant = 0; quadrant < 4; quadrant++)
            children[quadrant] = export_square(exporter, quarters.at[quadrant], level - 1,
                                               quadrant_rect(bounds, quadrant), area);
        quad = quad_join(children, &exporter->failed);
    }
    return quad_memo_keep(&exporter->memo, key, quad, &exporter->failed);
}

Pattern *tree_get_cells(const SquareStore *store, HashTree tree, Rect area)
{
    TreeExporter exporter = {.store = store};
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
    SquareStore *store;
    Rect area;
    QuadMemo memo;
    StoreOutcome outcome;
} TreeImporter;

/* Makes the square of `level` whose top-left cell is at (x, y) in a block's rows. */
static SquareId square_from_rows(SquareStore *store, const uint64_t *rows, int level, int x, int y)
{
    if (level == LEAF_LEVEL) {
        LeafBitmap bitmaps[MAX_PLANES];
        for (int plane = 0; plane < store->planes; plane++)
            for (int row = 0; row < LEAF_SIDE; row++)
                bitmaps[plane].rows[row] = (uint16_t)(rows[plane * BLOCK_SIDE + y + row] >> x);
        return store_leaf(store, bitmaps);
    }
    const int half = 1 << (level - 1);
    Quadrants children;
    for (int quadrant = 0; quadrant < 4; quadrant++)
        children.at[quadrant] = square_from_rows(store, rows, level - 1, x + (quadrant & 1) * half,
                                                 y + (quadrant >> 1) * half);
    return store_join(store, children);
}

static bool importer_reserve(TreeImporter *importer, uint32_t slots)
{
    if (importer->outcome == OUTCOME_DONE)
        importer->outcome = store_reserve(importer->store, slots, NULL);
    return importer->outcome == OUTCOME_DONE;
}

static SquareId import_block(TreeImporter *importer, SquareId under, const Quad *over, Rect bounds,
                             Rect part)
{
    if (!importer_reserve(importer, BLOCK_SLOTS))
        return EMPTY;
    SquareStore *store = importer->store;
    uint64_t rows[MAX_PLANES * BLOCK_SIDE];
    memset(rows, 0, (size_t)store->planes * BLOCK_SIDE * sizeof *rows);
    write_to_rows(store, under, BLOCK_LEVEL, rows, 0, 0);
    const Bitplanes cells = quad_cells(over);
    const uint64_t mask = bit_range(part.left - bounds.left, part.right - bounds.left);
    for (int plane = 0; plane < store->planes; plane++)
        for (int64_t y = part.top - bounds.top; y < part.bottom - bounds.top; y++) {
            const int64_t row = (int64_t)plane * BLOCK_SIDE + y;
            rows[row] = (rows[row] & ~mask) | (plane < cells.planes ? cells.rows[row] & mask : 0);
        }
    return square_from_rows(store, rows, BLOCK_LEVEL, 0, 0);
}

/*
 * Returns `under`, which covers `bounds`, with the cells in the importer's area taken from `over`.
 */
static SquareId import_square(TreeImporter *importer, SquareId under, const Quad *over, int level,
                              Rect bounds)
{
    const Rect part = rect_intersection(bounds, importer->area);
    if (rect_is_empty(part) || importer->outcome != OUTCOME_DONE)
        return under;
    const unsigned edges = rect_sides_cut(bounds, part);
    if (!edges)
        under = EMPTY;
    if (under == EMPTY && !over)
        return EMPTY;
    const bool may_recur = edges || quad_is_shared(over);
    const QuadKey key = {{under, (uintptr_t)over, edges}};
    uintptr_t known;
    if (may_recur && quad_memo_find(&importer->memo, key, &known))
        return (SquareId)known;

    SquareId square;
    if (level == BLOCK_LEVEL) {
        square = import_block(importer, under, over, bounds, part);
    } else {
        Quadrants children = store_node(importer->store, under)->children;
        for (int quadrant = 0; quadrant < 4; quadrant++)
            children.at[quadrant] =
                import_square(importer, children.at[quadrant], quad_child(over, quadrant),
                              level - 1, quadrant_rect(bounds, quadrant));
        square = importer_reserve(importer, 1) ? store_join(importer->store, children) : EMPTY;
    }
    if (may_recur && importer->outcome == OUTCOME_DONE &&
        !quad_memo_add(&importer->memo, key, square))
        importer->outcome = OUTCOME_NO_MEMORY;
    return square;
}

StoreOutcome tree_set_cells(SquareStore *store, HashTree *tree, const Pattern *cells, Rect area)
{
    TreeImporter importer = {.store = store, .area = area};
    if (!importer_reserve(&importer, RESIZE_SLOTS))
        return importer.outcome;
    HashTree next = tree_resized(store, *tree, pattern_level(cells));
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
