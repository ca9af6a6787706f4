/*
 * The shapes of cells in an image. The layout gives each dot a rectangle. A hexagon or a triangle
 * is centred on its rectangle, and reaches into those of its neighbours.
 */
#pragma once

#include "layout.h"

#include <stdlib.h>

/*
 * The offset from a dot to the one whose shape covers the point (across, down) of its rectangle.
 * `is_odd` is the parity of a triangle, which points up if it is odd. The layout must have shapes.
 */
static inline Point shape_owner(const ViewportLayout *layout, int across, int down, bool is_odd)
{
    const int64_t width = layout->x.dot, height = layout->y.dot;
    const bool is_right = 2 * (int64_t)across >= width;
    const int64_t twice_off_centre = llabs(2 * (int64_t)across - width);
    if (!layout->is_hexagonal) {
        const int64_t from_tip = is_odd ? down : height - down;
        const bool is_inside = twice_off_centre * height <= 2 * from_tip * width;
        return (Point){is_inside ? 0 : is_right ? 1 : -1, 0};
    }
    /* At the sides of its rectangle, a hexagon falls short by a sixth of the height at each end. */
    const int64_t short_by = (2 * twice_off_centre - width) * height;
    if (6 * width * down < short_by)
        return (Point){is_right - 1, -1};
    return 6 * width * (height - down) < short_by ? (Point){is_right, 1} : (Point){0, 0};
}

static inline bool shape_is_odd(const ViewportLayout *layout, Point dot)
{
    const Point position = triangle_position(layout->grid, dot);
    return (position.x ^ position.y) & 1;
}

/* The dot that the real pixel shows whose corner is at (x, y), as for layout_dot_at(). */
static inline Point shape_at_pixel(const ViewportLayout *layout, int64_t x, int64_t y)
{
    x += PIXEL_PARTS / 2;
    y += PIXEL_PARTS / 2;
    const Point dot = layout_dot_at(layout, x, y);
    if (!layout->has_shapes)
        return dot;
    const Point owner = shape_owner(
        layout, (int)(layout->x.start + x - layout_left_of(layout, dot)),
        (int)(layout->y.start + y - layout_top_of(layout, dot.y)), shape_is_odd(layout, dot));
    return point_plus(dot, owner);
}
