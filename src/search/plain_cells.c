/* Removes marks and a live background from a universe, and unfolds its joined edges. */
#include "plain_cells.h"

#include "tlife/life/history_rule.h"
#include "tlife/life/marks.h"
#include "tlife/search/search.h"

Document plain_document(const Document *document)
{
    const Rule *rule = rule_without_marks(document->rule);
    Document plain = {.cells = cells_converted(document->cells, document->rule, rule),
                      .rule = rule_retain(rule),
                      .boundary = document->boundary,
                      .generation = document->generation % 2};
    if (plain.cells && boundary_runs_b0_directly(&plain.boundary, rule)) {
        const Rect grid = boundary_rect(&plain.boundary);
        plain.generation =
            has_live_background(&plain.boundary, rule, pattern_population(plain.cells));
        Pattern *background = plain.generation ? pattern_filled(grid, 1) : pattern_empty();
        pattern_replace(&plain.cells, pattern_combined(plain.cells, background, COMBINE_XOR));
        pattern_release(background);
    }
    if (!rule_background_alternates(rule))
        plain.generation = 0;
    return plain;
}

bool search_object_in(const Document *document, Rect area, Document *object, Error *error)
{
    *object = plain_document(document);
    pattern_replace(&object->cells, pattern_inside(object->cells, area));
    /* Triangles must point the same way on the plane as they did in the grid. */
    const Point shift = triangle_position(boundary_rect(&object->boundary), (Point){0, 0});
    if (rule_is_triangular(object->rule))
        pattern_replace(&object->cells, pattern_moved(object->cells, shift.x, shift.y));
    object->boundary = (Boundary){0};
    return object->cells || error_no_memory(error);
}

/* How many cells of `grid` there are from `cell` on, going by `step`, but at most `most`. */
static int64_t cells_ahead(Rect grid, Point cell, Point step, int64_t most)
{
    const int128 ahead = step.x > 0   ? (int128)grid.right - cell.x
                         : step.x < 0 ? (int128)cell.x - grid.left + 1
                         : step.y > 0 ? (int128)grid.bottom - cell.y
                                      : (int128)cell.y - grid.top + 1;
    return (int64_t)MIN(ahead, most);
}

/* Returns the cells of `piece`, which is within one copy of the grid and starts at `from`. */
static Pattern *unfolded_piece(const Pattern *cells, UnfoldedCell from, Rect piece)
{
    const int64_t across = piece.right - piece.left - 1, down = piece.bottom - piece.top - 1;
    const Rect source =
        rect_spanning(from.cell, (Point){from.cell.x + across * from.right.x + down * from.down.x,
                                         from.cell.y + across * from.right.y + down * from.down.y});
    const Symmetry symmetry = (from.right.y ? SYMMETRY_TRANSPOSE : 0) |
                              (from.right.x + from.right.y < 0 ? SYMMETRY_FLIP_X : 0) |
                              (from.down.x + from.down.y < 0 ? SYMMETRY_FLIP_Y : 0);
    const Rect turned = rect_transformed(source, symmetry);
    Pattern *part = pattern_inside(cells, source);
    pattern_replace(&part, pattern_transformed(part, symmetry));
    pattern_replace(&part, pattern_moved(part, piece.left - turned.left, piece.top - turned.top));
    return part;
}

Pattern *cells_unfolded(const Pattern *cells, const Boundary *boundary, Rect area)
{
    if (!boundary_has_joined_edges(boundary))
        return pattern_inside(cells, area);
    const Rect grid = boundary_rect(boundary);
    const Point origin = {-(boundary->width / 2), -(boundary->height / 2)};
    Pattern *result = pattern_empty();
    for (int64_t y = area.top, height; y < area.bottom && result; y += height) {
        height = (int64_t)MIN((int128)area.bottom - y, COORDINATE_LIMIT);
        for (int64_t x = area.left, width; x < area.right && result; x += width) {
            UnfoldedCell from = boundary_unfold(boundary, (Point){x - origin.x, y - origin.y});
            from.cell = point_plus(from.cell, origin);
            width = cells_ahead(grid, from.cell, from.right,
                                (int64_t)MIN((int128)area.right - x, COORDINATE_LIMIT));
            height = cells_ahead(grid, from.cell, from.down, height);
            Pattern *piece = unfolded_piece(cells, from, (Rect){x, y, x + width, y + height});
            pattern_replace(&result, pattern_combined(result, piece, COMBINE_OR));
            pattern_release(piece);
        }
    }
    return result;
}
