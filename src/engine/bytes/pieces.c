/* Cuts an area that crosses the edges of a grid into the parts of the grid that it stands for. */
#include "bytes.h"

/* Returns where the cell at `from` lies on one axis of a torus, and stores the cells left there. */
static int64_t wrap(int64_t from, int64_t to, int64_t edge, int64_t size, int64_t *length)
{
    const int64_t into = size ? floor_mod(from - edge, size) : 0;
    *length = size ? MIN(to - from, size - into) : to - from;
    return size ? edge + into : from;
}

static bool each_torus_piece(const Boundary *torus, Rect area, PieceVisitor *visit, void *context)
{
    const Rect grid = boundary_rect(torus);
    int64_t width, height;
    for (int64_t y = area.top; y < area.bottom; y += height) {
        const int64_t top = wrap(y, area.bottom, grid.top, torus->height, &height);
        for (int64_t x = area.left; x < area.right; x += width) {
            const int64_t left = wrap(x, area.right, grid.left, torus->width, &width);
            if (!visit(context, (Rect){left, top, left + width, top + height}, (Point){x, y}))
                return false;
        }
    }
    return true;
}

bool each_piece(const Boundary *boundary, Rect area, PieceVisitor *visit, void *context)
{
    if (boundary->kind == BOUNDARY_PLANE)
        return visit(context, area, rect_corner(area));
    if (boundary_repeats(boundary))
        return each_torus_piece(boundary, area, visit, context);
    const Rect inside = rect_intersection(area, boundary_rect(boundary));
    if (!visit(context, inside, rect_corner(inside)))
        return false;
    if (!boundary_has_joined_edges(boundary) || rect_equal(inside, area))
        return true;
    for (int64_t y = area.top; y < area.bottom; y++) {
        for (int64_t x = area.left; x < area.right; x++) {
            Point cell = {x, y};
            if (rect_has(inside, cell))
                x = inside.right - 1;
            else if (boundary_resolve(boundary, &cell) &&
                     !visit(context, rect_at(cell, 1, 1), (Point){x, y}))
                return false;
        }
    }
    return true;
}
