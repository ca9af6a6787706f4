/* Rectangle arithmetic, done in 128 bits so that nothing overflows near the coordinate limit. */
#include "tlife/life/geometry.h"

static int64_t clamp_coordinate(int128 coordinate)
{
    return (int64_t)CLAMP(coordinate, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

static Rect from_edges(int128 left, int128 top, int128 right, int128 bottom)
{
    const Rect rect = {clamp_coordinate(left), clamp_coordinate(top), clamp_coordinate(right),
                       clamp_coordinate(bottom)};
    return rect_is_empty(rect) ? RECT_NONE : rect;
}

Rect rect_at(Point corner, uint64_t width, uint64_t height)
{
    return from_edges(corner.x, corner.y, (int128)corner.x + width, (int128)corner.y + height);
}

Rect rect_spanning(Point a, Point b)
{
    return rect_union(rect_at(a, 1, 1), rect_at(b, 1, 1));
}

Rect rect_centred(uint64_t width, uint64_t height)
{
    return rect_at((Point){-(int64_t)(width / 2), -(int64_t)(height / 2)}, width, height);
}

Rect rect_moved(Rect rect, int64_t dx, int64_t dy)
{
    return from_edges((int128)rect.left + dx, (int128)rect.top + dy, (int128)rect.right + dx,
                      (int128)rect.bottom + dy);
}

Rect rect_grown(Rect rect, int64_t margin)
{
    if (rect_is_empty(rect))
        return RECT_NONE;
    return from_edges((int128)rect.left - margin, (int128)rect.top - margin,
                      (int128)rect.right + margin, (int128)rect.bottom + margin);
}

Rect rect_intersection(Rect a, Rect b)
{
    const Rect both = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                       MIN(a.bottom, b.bottom)};
    return rect_is_empty(both) ? RECT_NONE : both;
}

Rect rect_union(Rect a, Rect b)
{
    if (rect_is_empty(a))
        return rect_is_empty(b) ? RECT_NONE : b;
    if (rect_is_empty(b))
        return a;
    return (Rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}

Rect rect_transformed(Rect rect, Symmetry symmetry)
{
    if (symmetry & SYMMETRY_TRANSPOSE)
        rect = (Rect){rect.top, rect.left, rect.bottom, rect.right};
    if (symmetry & SYMMETRY_FLIP_X)
        rect = (Rect){-rect.right, rect.top, -rect.left, rect.bottom};
    if (symmetry & SYMMETRY_FLIP_Y)
        rect = (Rect){rect.left, -rect.bottom, rect.right, -rect.top};
    return rect;
}

Point rect_corner(Rect rect)
{
    return (Point){rect.left, rect.top};
}

Point rect_centre(Rect rect)
{
    return (Point){rect.left + (int64_t)(rect_width(rect) / 2),
                   rect.top + (int64_t)(rect_height(rect) / 2)};
}

Population rect_area(Rect rect)
{
    return rect_is_empty(rect) ? 0 : (Population)rect_width(rect) * rect_height(rect);
}

Point rect_nearest(Rect rect, Point point)
{
    return (Point){CLAMP(point.x, rect.left, rect.right - 1),
                   CLAMP(point.y, rect.top, rect.bottom - 1)};
}

bool rect_equal(Rect a, Rect b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

bool rect_contains(Rect outer, Rect inner)
{
    return rect_is_empty(inner) || (inner.left >= outer.left && inner.top >= outer.top &&
                                    inner.right <= outer.right && inner.bottom <= outer.bottom);
}
