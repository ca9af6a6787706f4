/*
 * The geometry of bounded grids: where a universe ends, and which cell lies across each edge. Edges
 * and corners are joined exactly as Golly joins them.
 */
#include "tlife/life/boundary.h"

Rect boundary_rect(const Boundary *boundary)
{
    Rect rect = RECT_ALL;
    if (boundary->kind != BOUNDARY_PLANE && boundary->width) {
        rect.left = -(boundary->width / 2);
        rect.right = rect.left + boundary->width;
    }
    if (boundary->kind != BOUNDARY_PLANE && boundary->height) {
        rect.top = -(boundary->height / 2);
        rect.bottom = rect.top + boundary->height;
    }
    return rect;
}

Rect boundary_rect_over(const Boundary *boundary, Rect area)
{
    const Rect grid = boundary_rect(boundary);
    return (Rect){boundary->width ? grid.left : area.left, boundary->height ? grid.top : area.top,
                  boundary->width ? grid.right : area.right,
                  boundary->height ? grid.bottom : area.bottom};
}

bool boundary_is_finite(const Boundary *boundary)
{
    return boundary->kind != BOUNDARY_PLANE && boundary->width > 0 && boundary->height > 0;
}

bool boundary_is_plain(const Boundary *boundary)
{
    return boundary->kind == BOUNDARY_PLANE ||
           ((boundary->kind == BOUNDARY_DEAD || boundary->kind == BOUNDARY_TORUS) &&
            boundary_is_finite(boundary) && !boundary->shift_x && !boundary->shift_y);
}

bool boundary_equal(const Boundary *a, const Boundary *b)
{
    return a->kind == b->kind && a->width == b->width && a->height == b->height &&
           a->shift_x == b->shift_x && a->shift_y == b->shift_y &&
           (a->kind != BOUNDARY_KLEIN || a->twist_x == b->twist_x);
}

/*
 * Returns -1 if `value` is below 0, 1 if it is `size` or more, and 0 if it is in between. A `size`
 * of 0 is unbounded, and always gives 0.
 */
static int side_of_range(int64_t value, int64_t size)
{
    return size == 0 ? 0 : (value >= size) - (value < 0);
}

/*
 * Returns a cell's new coordinate along an edge that the cell crosses in `direction`, which is 0 if
 * it does not cross that edge. A twisted edge shifts as it does when Golly runs, which is the
 * opposite way from the diagrams in Golly's help.
 */
static int64_t along_edge(int64_t value, int64_t size, int direction, int64_t shift, bool twisted)
{
    if (size == 0)
        return value;
    if (direction && twisted)
        return floor_mod(size - 1 - value - shift, size);
    return floor_mod(value + direction * shift, size);
}

/* Maps a cell outside the grid to the cell inside. Both count from the grid's top-left cell. */
static Point across_edge(const Boundary *boundary, Point cell)
{
    const int64_t width = boundary->width, height = boundary->height;
    const int over_x = side_of_range(cell.x, width), over_y = side_of_range(cell.y, height);
    const bool cross = boundary->kind == BOUNDARY_CROSS, klein = boundary->kind == BOUNDARY_KLEIN;
    if (boundary->kind == BOUNDARY_SPHERE) {
        const Point edge = rect_nearest((Rect){0, 0, width, height}, cell);
        return over_x && over_y ? edge : (Point){edge.y, edge.x};
    }
    return (Point){
        along_edge(cell.x, width, over_y, boundary->shift_x, cross || (klein && boundary->twist_x)),
        along_edge(cell.y, height, over_x, boundary->shift_y,
                   cross || (klein && !boundary->twist_x)),
    };
}

bool boundary_resolve(const Boundary *boundary, Point *cell)
{
    const Rect grid = boundary_rect(boundary);
    if (rect_has(grid, *cell))
        return true;
    if (boundary->kind == BOUNDARY_PLANE || boundary->kind == BOUNDARY_DEAD)
        return false;
    const Point origin = {-(boundary->width / 2), -(boundary->height / 2)};
    const Point inside = across_edge(boundary, (Point){cell->x - origin.x, cell->y - origin.y});
    *cell = (Point){inside.x + origin.x, inside.y + origin.y};
    return rect_has(grid, *cell);
}

static bool check_shifts(const Boundary *boundary, Error *error)
{
    if (!boundary->shift_x && !boundary->shift_y)
        return true;
    if (boundary->kind != BOUNDARY_TORUS && boundary->kind != BOUNDARY_KLEIN)
        return error_set(error, "only a torus or a Klein bottle can have a shift");
    if (boundary->shift_x && boundary->shift_y)
        return error_set(error, "only one pair of edges can have a shift");
    if (!boundary_is_finite(boundary))
        return error_set(error, "a shift needs both a width and a height");
    const int64_t shift = boundary->twist_x ? boundary->shift_x : boundary->shift_y;
    const int64_t side = boundary->twist_x ? boundary->width : boundary->height;
    if (boundary->kind == BOUNDARY_KLEIN && (shift != 1 || side % 2 != 0))
        return error_set(error,
                         "a Klein bottle's shift must be 1, on a twisted side of even length");
    return true;
}

bool boundary_check(const Boundary *boundary, Error *error)
{
    const BoundaryKind kind = boundary->kind;
    if (MIN(boundary->width, boundary->height) < 0 ||
        MAX(boundary->width, boundary->height) > GRID_SIDE_LIMIT)
        return error_set(error, "a grid can be at most %s cells wide or high",
                         number_grouped(GRID_SIDE_LIMIT).text);
    if (kind == BOUNDARY_PLANE && (boundary->width || boundary->height))
        return error_set(error, "the plane is unbounded, so it cannot have a size");
    if (kind != BOUNDARY_PLANE && !boundary->width && !boundary->height)
        return error_set(error, "a bounded grid needs a size");
    if (kind >= BOUNDARY_KLEIN && !boundary_is_finite(boundary))
        return error_set(error,
                         "a Klein bottle, cross-surface or sphere needs both a width and a height");
    if (kind == BOUNDARY_SPHERE && boundary->width != boundary->height)
        return error_set(error, "a sphere must be as wide as it is high");
    return check_shifts(boundary, error);
}

bool boundary_runs_b0_directly(const Boundary *boundary, const Rule *rule)
{
    return rule_has_b0(rule) && boundary_is_finite(boundary);
}

bool boundary_inverts_odd_generations(const Boundary *boundary, const Rule *rule)
{
    return rule_background_alternates(rule) && !boundary_is_finite(boundary);
}
