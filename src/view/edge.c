/*
 * Draws the edge of the grid. It is solid where cells beyond it are dead, and dashed where it is
 * joined to another edge. Arrows on joined edges show in which direction they are joined.
 */
#include "painter.h"

typedef enum { SIDE_TOP, SIDE_BOTTOM, SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT } GridSide;

/* The rows or columns of the canvas on which two opposite edges lie. They may be far off screen. */
typedef struct {
    int128 before, after;
} EdgeSpan;

static bool is_joined(const Boundary *boundary, GridSide side)
{
    const int64_t across = side < SIDE_LEFT ? boundary->height : boundary->width;
    return boundary_has_joined_edges(boundary) && across > 0;
}

static uint32_t arrow(const Boundary *boundary, GridSide side)
{
    switch (boundary->kind) {
    case BOUNDARY_KLEIN:
        return (boundary->twist_x ? U"▸◂▾▾" : U"▸▸▾▴")[side];
    case BOUNDARY_CROSS:
        return U"▸◂▾▴"[side];
    case BOUNDARY_SPHERE:
        /* On a sphere the top edge is joined to the left one, and the bottom to the right. */
        return U"▸▹▾▿"[side];
    default:
        return U"▸▸▾▾"[side];
    }
}

static void put(const Painter *painter, int128 x, int128 y, uint32_t character, GridSide side)
{
    const Area clip = painter->clip;
    if (x < clip.x || x >= clip.x + clip.width || y < clip.y || y >= clip.y + clip.height)
        return;
    const ThemeColours *colours = painter->colours;
    const bool joined = is_joined(&painter->scene->viewport->boundary, side);
    canvas_put(
        painter->canvas, (int)x, (int)y, character,
        (Style){(int16_t)(joined ? colours->joined : colours->edge), colours->background, 0});
}

static uint32_t line(const Painter *painter, GridSide side)
{
    const bool slanted = painter->layout.is_hexagonal;
    if (is_joined(&painter->scene->viewport->boundary, side))
        return (!painter->unicode ? U"~~::" : slanted ? U"╌╌··" : U"╌╌╎╎")[side];
    return (slanted ? U"▁▔╱╱" : U"──││")[side];
}

/* The rows of the top and the bottom edge. */
static EdgeSpan rows_of_grid(const ViewportLayout *layout)
{
    const int128 first = layout_top_of(layout, layout->grid.top) - layout->y.start;
    const int128 last = layout_top_of(layout, layout->grid.bottom) - 1 - layout->y.start;
    return (EdgeSpan){layout->area.y + floor_div(first, layout->y.character) - 1,
                      layout->area.y + floor_div(last, layout->y.character) + 1};
}

/* The columns of the left and the right edge in row `y` of the canvas, which must show cells. */
static EdgeSpan columns_of_grid(const Painter *painter, int y)
{
    const ViewportLayout *layout = &painter->layout;
    const Rect grid = layout->grid;
    int64_t top = painter_dot_at(painter, layout->area.x, y, 0).y;
    int64_t bottom = top + layout->y.character - 1;
    if (!layout->y.wraps) {
        top = MAX(top, grid.top);
        bottom = MIN(bottom, grid.bottom - 1);
    }
    int128 first = layout_left_of(layout, (Point){grid.left, bottom}) - layout->x.start;
    int128 last = layout_left_of(layout, (Point){grid.right, top}) - 1 - layout->x.start;
    if (layout->is_hexagonal && layout->y.dot > 1) {
        /* A large cell is several rows high, so the edge slants within each row of cells too. */
        const int128 into = layout->y.start + y - layout->area.y - layout_top_of(layout, top);
        first -= into;
        last += layout->y.dot - 1 - into;
    }
    return (EdgeSpan){layout->area.x + floor_div(first, layout->x.character) - 1,
                      layout->area.x + floor_div(last, layout->x.character) + 1};
}

/*
 * The position of an edge's arrow: the middle of the part of `span` that lies within `length`
 * characters from `start`. If that part is too short, returns a position that is not drawn.
 */
static int128 arrow_place(EdgeSpan span, int start, int length)
{
    const int128 before = MAX(span.before, start - 1), after = MIN(span.after, start + length);
    return after - before > 3 ? before + (after - before) / 2 : (int128)start - 1;
}

static void draw_top_or_bottom(const Painter *painter, int128 y, GridSide side)
{
    const Area clip = painter->clip;
    const Boundary *boundary = &painter->scene->viewport->boundary;
    const bool is_top = side == SIDE_TOP;
    if (y < clip.y || y >= clip.y + clip.height)
        return;
    EdgeSpan span = {clip.x - 1, clip.x + clip.width};
    if (!painter->layout.x.wraps)
        span = columns_of_grid(painter, (int)y + (is_top ? 1 : -1));

    for (int x = clip.x; x < clip.x + clip.width; x++)
        if (x > span.before && x < span.after)
            put(painter, x, y, line(painter, side), side);
    if (painter->layout.is_hexagonal) {
        put(painter, is_top ? span.after : span.before, y, line(painter, side), side);
    } else {
        put(painter, span.before, y, is_top ? U'╭' : U'╰', side);
        put(painter, span.after, y, is_top ? U'╮' : U'╯', side);
    }
    if (is_joined(boundary, side))
        put(painter, arrow_place(span, clip.x, clip.width), y, arrow(boundary, side), side);
}

static void draw_sides(const Painter *painter, EdgeSpan rows)
{
    const Area clip = painter->clip;
    const Boundary *boundary = &painter->scene->viewport->boundary;
    const int128 arrow_row = arrow_place(rows, clip.y, clip.height);
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        if (y <= rows.before || y >= rows.after)
            continue;
        const EdgeSpan span = columns_of_grid(painter, y);
        for (GridSide side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
            const bool has_arrow = y == arrow_row && is_joined(boundary, side);
            put(painter, side == SIDE_LEFT ? span.before : span.after, y,
                has_arrow ? arrow(boundary, side) : line(painter, side), side);
        }
    }
}

void edge_draw(const Painter *painter)
{
    const ViewportLayout *layout = &painter->layout;
    EdgeSpan rows = {painter->clip.y - 1, painter->clip.y + painter->clip.height};
    if (!layout->y.wraps) {
        rows = rows_of_grid(layout);
        draw_top_or_bottom(painter, rows.before, SIDE_TOP);
        draw_top_or_bottom(painter, rows.after, SIDE_BOTTOM);
    }
    if (!layout->x.wraps)
        draw_sides(painter, rows);
}
