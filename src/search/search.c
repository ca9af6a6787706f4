/*
 * Searches the quadtree of a universe without expanding its shared parts.
 *
 * In a block, a few word operations give the cells that could be the first of a copy in reading
 * order: those that no earlier cell touches. The cells that are joined to such an anchor make a
 * key, and only the shapes with that key are compared, so the number of phases hardly matters.
 *
 * What is found in a square depends only on the square and the eight around it, provided that they
 * are larger than the object. The result is therefore kept under those nine quads, and is shared
 * wherever they occur again. The results make a quadtree of their own, with a count in each node.
 *
 * Joined edges are unfolded: a margin of the cells from across each edge is laid round the grid. A
 * copy that crosses an edge is then seen more than once, and counts only where the earliest of its
 * cells in the grid is seen in its true place.
 */
#include "free_standing.h"
#include "match_tree.h"
#include "plain_cells.h"

#include "tlife/base/memory.h"

typedef struct {
    Matches *matches;
    StudyContext study;
    PlainUniverse universe;
    /* How far from its anchor a cell can be that decides whether a copy counts. */
    int64_t reach;
    /* Nine quads are too many for one key, so their rows are numbered first. */
    QuadMemo rows, results;
    PatternBuilder *crossing;
} TreeSearch;

/* A quad, which is in the middle, and the eight around it. */
typedef struct {
    const Quad *quads[3][3];
} QuadContext;

static size_t add_node(TreeSearch *search, MatchNode node)
{
    Matches *matches = search->matches;
    MatchNode *nodes =
        memory_grow(matches->nodes, &matches->node_capacity, matches->node_count + 1, sizeof node);
    search->study.failed |= !nodes;
    if (!nodes)
        return 0;
    matches->nodes = nodes;
    nodes[matches->node_count] = node;
    return matches->node_count++;
}

static void add_match(TreeSearch *search, BlockMatch match)
{
    Matches *matches = search->matches;
    BlockMatch *items = memory_grow(matches->block_matches, &matches->block_match_capacity,
                                    matches->block_match_count + 1, sizeof match);
    search->study.failed |= !items;
    if (!items)
        return;
    matches->block_matches = items;
    items[matches->block_match_count++] = match;
}

static TaggedCell cell_in_grid(const TreeSearch *search, TaggedCell cell, Point anchor)
{
    cell.at = point_plus(cell.at, anchor);
    boundary_resolve(&search->matches->boundary, &cell.at);
    return cell;
}

/* Whether this is the one view of a copy that counts. If it crosses an edge, its cells are kept. */
static bool claim_copy(TreeSearch *search, const Shape *shape, Point anchor)
{
    if (rect_contains(search->universe.grid, rect_moved(shape->box, anchor.x, anchor.y)))
        return true;
    const TaggedCell *cells = shape->cells.items;
    size_t earliest = 0;
    for (size_t i = 1; i < shape->cells.count; i++) {
        const TaggedCell cell = cell_in_grid(search, cells[i], anchor);
        const TaggedCell best = cell_in_grid(search, cells[earliest], anchor);
        earliest = cell_compare(&cell, &best) < 0 ? i : earliest;
    }
    if (!rect_has(search->universe.grid, point_plus(cells[earliest].at, anchor)))
        return false;
    for (size_t i = 0; i < shape->cells.count; i++)
        builder_add_cell(search->crossing, cell_in_grid(search, cells[i], anchor).at, 1);
    return true;
}

static void try_anchor(TreeSearch *search, Point corner, int x, int y)
{
    const Shapes *shapes = &search->matches->shapes;
    PlainUniverse *universe = &search->universe;
    const Point anchor = {corner.x + x, corner.y + y};
    const Point triangle = triangle_position(universe->grid, anchor);
    const bool is_odd = ((triangle.x ^ triangle.y) & 1) && rule_is_triangular(universe->rule);
    const uint64_t key = anchor_key(&universe->reader, universe->rule, anchor);
    for (size_t i = shapes_first_with_key(shapes, key);
         i < shapes->count && shapes->items[i].key == key; i++) {
        const Shape *shape = &shapes->items[i];
        if (shape->is_odd == is_odd && is_free_standing(universe, &shape->cells, anchor) &&
            claim_copy(search, shape, anchor))
            add_match(search, (BlockMatch){(uint8_t)x, (uint8_t)y, (uint32_t)i});
    }
}

static size_t search_block(TreeSearch *search, const Quad *leaf, Point corner)
{
    CellReader *reader = &search->universe.reader;
    const Bitplanes cells = quad_cells(leaf);
    const bool north_east_touches = cells_touch(search->universe.rule, (Point){1, -1});
    const size_t first = search->matches->block_match_count;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint64_t anchors = bitplanes_occupied(cells, y);
        if (!anchors)
            continue;
        const int64_t above = corner.y + y - 1;
        anchors &= ~(cell_reader_bits(reader, corner.x - 1, above + 1) |
                     cell_reader_bits(reader, corner.x - 1, above) |
                     cell_reader_bits(reader, corner.x, above) |
                     (north_east_touches ? cell_reader_bits(reader, corner.x + 1, above) : 0));
        for (; anchors; anchors &= anchors - 1)
            try_anchor(search, corner, __builtin_ctzll(anchors), y);
    }
    const size_t count = search->matches->block_match_count - first;
    return count ? add_node(search, (MatchNode){count, .first_match = first}) : 0;
}

static QuadContext child_context(const QuadContext *parent, int quadrant)
{
    QuadContext child;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            /* The children of the nine quads form a 6x6 grid. */
            const int x = 1 + (quadrant & 1) + column, y = 1 + (quadrant >> 1) + row;
            child.quads[row][column] = quad_child(parent->quads[y / 2][x / 2], y % 2 * 2 + x % 2);
        }
    }
    return child;
}

static QuadKey context_key(TreeSearch *search, const QuadContext *context)
{
    QuadKey key = {0};
    for (int i = 0; i < 3; i++) {
        const Quad *const *quads = context->quads[i];
        const QuadKey row = {{(uintptr_t)quads[0], (uintptr_t)quads[1], (uintptr_t)quads[2]}};
        if (quad_memo_find(&search->rows, row, &key.words[i]))
            continue;
        key.words[i] = search->rows.count;
        search->study.failed |= !quad_memo_add(&search->rows, row, key.words[i]);
    }
    return key;
}

/* Whether what is found at `place` follows from its context alone. */
static bool is_decided_by_context(const TreeSearch *search, QuadPlace place)
{
    return UINT64_C(1) << place.level >= (uint64_t)search->reach &&
           (!boundary_has_joined_edges(&search->matches->boundary) ||
            rect_contains(search->universe.grid, rect_grown(place_rect(place), search->reach)));
}

/* Only a quad that is shared, or is inside one that is, can occur again. */
static size_t search_quad(TreeSearch *search, const QuadContext *context, QuadPlace place,
                          bool may_recur)
{
    const Quad *quad = context->quads[1][1];
    const bool is_memoised = may_recur && is_decided_by_context(search, place);
    const QuadKey key = is_memoised ? context_key(search, context) : (QuadKey){0};
    uintptr_t result = 0;
    if (!study_can_continue(&search->study) ||
        (is_memoised && quad_memo_find(&search->results, key, &result)))
        return result;

    if (place.level == BLOCK_LEVEL) {
        result = search_block(search, quad, place.corner);
    } else {
        MatchNode node = {0};
        for (int i = 0; i < 4; i++) {
            if (!quad_child(quad, i))
                continue;
            const QuadContext child = child_context(context, i);
            node.children[i] = search_quad(search, &child, child_place(place, i),
                                           may_recur || quad_is_shared(quad_child(quad, i)));
            node.count += search->matches->nodes[node.children[i]].count;
        }
        result = node.count ? add_node(search, node) : 0;
    }
    if (is_memoised)
        search->study.failed |= !quad_memo_add(&search->results, key, result);
    return result;
}

static bool search_universe(TreeSearch *search, const Document *plain, Error *error)
{
    Matches *matches = search->matches;
    search->reach = matches->shapes.longest_side + free_standing_margin(plain->rule);
    const Rect grid = boundary_rect_over(&plain->boundary, pattern_box(plain->cells));
    Pattern *cells =
        boundary_has_joined_edges(&plain->boundary)
            ? cells_unfolded(plain->cells, &plain->boundary, rect_grown(grid, search->reach))
            : pattern_retain(plain->cells);
    search->crossing = builder_create();
    add_node(search, (MatchNode){0});
    if (plain_universe_open(&search->universe, plain, cells, &search->study)) {
        const CellReader *reader = &search->universe.reader;
        matches->level = reader->level;
        if (reader->root)
            matches->root = search_quad(search, &(QuadContext){.quads[1][1] = reader->root},
                                        root_place(reader->level), false);
    }
    matches->crossing = builder_finish(search->crossing);
    search->study.failed |= !matches->crossing;
    plain_universe_close(&search->universe);
    pattern_release(cells);
    quad_memo_free(&search->rows);
    quad_memo_free(&search->results);
    return study_check(&search->study, error);
}

Matches *search_copies(const Document *universe, const Document *object, const CancelFlag *cancel,
                       Error *error)
{
    Matches *matches = memory_new(sizeof *matches, error);
    if (!matches)
        return NULL;
    matches->boundary = universe->boundary;
    Document plain = plain_document(universe);
    TreeSearch search = {matches, .study = study_context_make(plain.rule, cancel)};
    const bool searched = (plain.cells || error_no_memory(error)) &&
                          shapes_make(object, &plain, &search.study, &matches->shapes, error) &&
                          search_universe(&search, &plain, error);
    document_free(&plain);
    if (searched)
        return matches;
    matches_free(matches);
    return NULL;
}
