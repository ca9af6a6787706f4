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

/* Returns which copy of the grid has `value` along an axis. A `size` of 0 is unbounded. */
static int64_t copy_of(int64_t value, int64_t size)
{
    return size ? (value - floor_mod(value, size)) / size : 0;
}

/*
 * Returns a coordinate along an edge, after that edge has been crossed `crossings` times. A twisted
 * edge shifts as it does when Golly runs, which is the opposite way from the diagrams in its help.
 */
static int64_t along_edge(int64_t value, int64_t size, int64_t crossings, int64_t shift,
                          bool twisted)
{
    if (size == 0)
        return value;
    if (twisted)
        return floor_mod(crossings % 2 ? size - 1 - value - shift : value, size);
    return floor_mod(value + crossings % size * shift, size);
}

/* The copies of a sphere are quarter turns of it about its top-left corner, in squares of four. */
static UnfoldedCell unfold_sphere(int64_t side, Point cell)
{
    const int64_t x = floor_mod(cell.x + side, 2 * side) - side;
    const int64_t y = floor_mod(cell.y + side, 2 * side) - side;
    if (y < 0)
        return x < 0 ? (UnfoldedCell){{-1 - x, -1 - y}, {-1, 0}, {0, -1}}
                     : (UnfoldedCell){{-1 - y, x}, {0, 1}, {-1, 0}};
    return x < 0 ? (UnfoldedCell){{y, -1 - x}, {0, -1}, {1, 0}}
                 : (UnfoldedCell){{x, y}, {1, 0}, {0, 1}};
}

UnfoldedCell boundary_unfold(const Boundary *boundary, Point cell)
{
    const int64_t width = boundary->width, height = boundary->height;
    if (boundary->kind == BOUNDARY_SPHERE)
        return unfold_sphere(width, cell);
    const int64_t column = copy_of(cell.x, width), row = copy_of(cell.y, height);
    const bool cross = boundary->kind == BOUNDARY_CROSS, klein = boundary->kind == BOUNDARY_KLEIN;
    const bool twist_x = cross || (klein && boundary->twist_x);
    const bool twist_y = cross || (klein && !boundary->twist_x);
    return (UnfoldedCell){{along_edge(cell.x, width, row, boundary->shift_x, twist_x),
                           along_edge(cell.y, height, column, boundary->shift_y, twist_y)},
                          {twist_x && row % 2 ? -1 : 1, 0},
                          {0, twist_y && column % 2 ? -1 : 1}};
}

bool boundary_resolve(const Boundary *boundary, Point *cell)
{
    const Rect grid = boundary_rect(boundary);
    if (rect_has(grid, *cell))
        return true;
    if (boundary->kind == BOUNDARY_PLANE || boundary->kind == BOUNDARY_DEAD)
        return false;
    const Point origin = {-(boundary->width / 2), -(boundary->height / 2)};
    const Point inside =
        boundary_unfold(boundary, (Point){cell->x - origin.x, cell->y - origin.y}).cell;
    *cell = point_plus(inside, origin);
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
