/* Draws the lines of a scene in an image: the grid, the edge, the seams of a torus, the cursor. */
#include "image_painter.h"

#include "pixel_colours.h"
#include "shapes.h"

enum {
    /* In real pixels. Closer lines than these would hide the cells. */
    CLOSEST_LINES = 4,
    CLOSEST_TENTH_LINES = 20,
    DASH = 4,
    SMALLEST_BOXED_CURSOR = 6,
    CROSSHAIR_GAP = 2,
    CROSSHAIR_ARM = 7,
    /* Positions are clamped to this, which is outside any picture. */
    FAR_AWAY = 1 << 24,
};

/* The first real pixel whose centre is at or after `position`, counted from `origin`. */
static int first_pixel(int128 position, int128 origin)
{
    return (int)CLAMP(-floor_div(origin - position, PIXEL_PARTS), -FAR_AWAY, FAR_AWAY);
}

static int left_pixel(const Painter *painter, Point dot)
{
    return first_pixel(layout_left_of(&painter->layout, dot),
                       painter->layout.x.start + image_position(painter, 0, 0).x);
}

static int top_pixel(const Painter *painter, int64_t dot_y)
{
    return first_pixel(layout_top_of(&painter->layout, dot_y),
                       painter->layout.y.start + image_position(painter, 0, 0).y);
}

static Area pixels_of(const Painter *painter, Rect dots)
{
    const int x = left_pixel(painter, rect_corner(dots)), y = top_pixel(painter, dots.top);
    return (Area){x, y, left_pixel(painter, (Point){dots.right, dots.top}) - x,
                  top_pixel(painter, dots.bottom) - y};
}

typedef struct {
    uint8_t colour;
    bool is_dashed, covers_cells;
} LineStyle;

static void draw_line(const Painter *painter, PixelArea pixels, Area line, LineStyle style)
{
    const uint8_t background = pixel_for(painter->colours->background, PIXEL_BACKGROUND);
    line = area_intersection(line, (Area){0, 0, pixels.width, pixels.height});
    for (int y = line.y; y < line.y + line.height; y++) {
        uint8_t *row = pixels.first + y * pixels.stride;
        for (int x = line.x; x < line.x + line.width; x++)
            if ((style.covers_cells || row[x] == background) &&
                (!style.is_dashed || (x + y) / DASH % 2 == 0))
                row[x] = style.colour;
    }
}

/* Draws a line before every cell whose distance from `origin` is a multiple of `step`, unless 0. */
static void draw_lines(const Painter *painter, PixelArea pixels, Point origin, Point step,
                       LineStyle style)
{
    const Rect dots = layout_visible(&painter->layout);
    const Rect cells = viewport_visible(painter->scene->viewport);
    const Area all = pixels_of(painter, dots);
    const int shift = painter->layout.shift;
    for (int128 x = step.x ? (int128)cells.left + floor_mod(origin.x - cells.left, step.x) : 0;
         step.x && x < cells.right; x += step.x)
        draw_line(
            painter, pixels,
            (Area){left_pixel(painter, (Point){(int64_t)x >> shift, 0}), all.y, 1, all.height},
            style);
    for (int128 y = step.y ? (int128)cells.top + floor_mod(origin.y - cells.top, step.y) : 0;
         step.y && y < cells.bottom; y += step.y)
        draw_line(painter, pixels,
                  (Area){all.x, top_pixel(painter, (int64_t)y >> shift), all.width, 1}, style);
}

/* Lines are a power of ten apart, and every tenth is stronger. Only fine ones cross live cells. */
static void draw_grid(const Painter *painter, PixelArea pixels)
{
    const double size = viewport_cell_size(painter->scene->viewport);
    int64_t step = 1;
    while (size * (double)step < (step == 1 ? CLOSEST_LINES : CLOSEST_TENTH_LINES) &&
           step < COORDINATE_LIMIT / 100)
        step *= 10;
    const LineStyle fine = {PIXEL_GRID, false, step == 1};
    const LineStyle tenth = {PIXEL_TENTH, false, step == 1};
    const Point origin = {0, 0};
    /* Of two lines that cross only empty pixels, the first wins. */
    if (step > 1)
        draw_lines(painter, pixels, origin, (Point){10 * step, 10 * step}, tenth);
    draw_lines(painter, pixels, origin, (Point){step, step}, fine);
    if (step == 1)
        draw_lines(painter, pixels, origin, (Point){10, 10}, tenth);
}

static LineStyle edge_style(const Painter *painter, int64_t cells_across)
{
    const bool is_joined =
        boundary_has_joined_edges(&painter->scene->viewport->boundary) && cells_across;
    const int16_t colour = (int16_t)(is_joined ? painter->colours->joined : painter->colours->edge);
    return (LineStyle){pixel_for(colour, PIXEL_FIRST_SHADE), is_joined, false};
}

/* The edge is a pixel away from the cells. It is drawn row by row, since a hexagonal one slants. */
static void draw_edge(const Painter *painter, PixelArea pixels)
{
    const ViewportLayout *layout = &painter->layout;
    const Boundary *boundary = &painter->scene->viewport->boundary;
    const Rect grid = layout->grid;
    const int top = layout->y.wraps ? -1 : top_pixel(painter, grid.top) - 2;
    const int bottom = layout->y.wraps ? pixels.height : top_pixel(painter, grid.bottom) + 1;
    for (int y = MAX(top, 0); y <= MIN(bottom, pixels.height - 1); y++) {
        const Point at = image_position(painter, 0, y);
        int64_t row = layout_dot_at(layout, at.x, at.y).y;
        row = layout->y.wraps ? row : CLAMP(row, grid.top, grid.bottom - 1);
        const int left = layout->x.wraps ? -1 : left_pixel(painter, (Point){grid.left, row}) - 2;
        const int right =
            layout->x.wraps ? pixels.width : left_pixel(painter, (Point){grid.right, row}) + 1;
        if (y == top || y == bottom)
            draw_line(painter, pixels, (Area){left, y, right - left, 1},
                      edge_style(painter, boundary->height));
        draw_line(painter, pixels, (Area){left, y, 1, 1}, edge_style(painter, boundary->width));
        draw_line(painter, pixels, (Area){right, y, 1, 1}, edge_style(painter, boundary->width));
    }
    Point period = viewport_wrap_period(painter->scene->viewport);
    if (!layout->is_hexagonal)
        draw_lines(painter, pixels, rect_corner(grid), period, edge_style(painter, 1));
}

static bool shows_dot(const Painter *painter, Point dot, int x, int y)
{
    const Point at = image_position(painter, x, y);
    return point_equal(
        dot, shape_at_pixel(&painter->layout, at.x - PIXEL_PARTS / 2, at.y - PIXEL_PARTS / 2));
}

/* Paints the pixels of the dot's shape that are within `thickness` of its outside. */
static void draw_cell_outline(const Painter *painter, PixelArea pixels, Point dot, uint8_t colour)
{
    const Area cell = pixels_of(painter, rect_at(dot, 1, 1));
    const int thickness = cell.width >= 2 * SMALLEST_BOXED_CURSOR ? 2 : 1;
    for (int y = cell.y - cell.height / 2; y < cell.y + 2 * cell.height; y++)
        for (int x = cell.x - cell.width; x < cell.x + 2 * cell.width; x++)
            if (shows_dot(painter, dot, x, y) && !(shows_dot(painter, dot, x - thickness, y) &&
                                                   shows_dot(painter, dot, x + thickness, y) &&
                                                   shows_dot(painter, dot, x, y - thickness) &&
                                                   shows_dot(painter, dot, x, y + thickness)))
                pixels_fill(pixels, (Area){x, y, 1, 1}, colour);
}

/* The cursor never hides its own cell: it is an outline, and round a small cell a crosshair. */
static void draw_cursor(const Painter *painter, PixelArea pixels)
{
    if (!viewport_shows(painter->scene->viewport, painter->scene->cursor))
        return;
    const Point dot = layout_nearest_repeat(&painter->layout, painter->cursor);
    const Area cell = pixels_of(painter, rect_at(dot, 1, 1));
    const uint8_t colour = pixel_for(painter->colours->cursor, PIXEL_FIRST_SHADE);
    if (cell.width >= SMALLEST_BOXED_CURSOR)
        draw_cell_outline(painter, pixels, dot, colour);
    if (cell.width >= 2 * SMALLEST_BOXED_CURSOR)
        return;
    const int before = CROSSHAIR_GAP + CROSSHAIR_ARM;
    const int width = MIN(cell.width, 2), height = MIN(cell.height, 2);
    const int x = cell.x + (cell.width - width) / 2, y = cell.y + (cell.height - height) / 2;
    pixels_fill(pixels, (Area){cell.x - before, y, CROSSHAIR_ARM, height}, colour);
    pixels_fill(pixels, (Area){cell.x + cell.width + CROSSHAIR_GAP, y, CROSSHAIR_ARM, height},
                colour);
    pixels_fill(pixels, (Area){x, cell.y - before, width, CROSSHAIR_ARM}, colour);
    pixels_fill(pixels, (Area){x, cell.y + cell.height + CROSSHAIR_GAP, width, CROSSHAIR_ARM},
                colour);
}

static void draw_rectangle(const Painter *painter, PixelArea pixels, Rect cells)
{
    enum { SMALLEST_SIDE = 7 };
    const Rect dots = layout_dots_of(&painter->layout, cells);
    /* Hexagonal rows slant, so the rectangle goes by the middle one. */
    const Area across =
        pixels_of(painter, (Rect){dots.left, rect_centre(dots).y, dots.right, dots.bottom});
    const Area down = pixels_of(painter, dots);
    const int width = MAX(across.width, SMALLEST_SIDE), height = MAX(down.height, SMALLEST_SIDE);
    const int x = across.x - (width - across.width) / 2, y = down.y - (height - down.height) / 2;
    const uint8_t colour = pixel_for(painter->colours->cursor, PIXEL_FOREGROUND);
    pixels_fill(pixels, (Area){x, y, width, 1}, colour);
    pixels_fill(pixels, (Area){x, y + height - 1, width, 1}, colour);
    pixels_fill(pixels, (Area){x, y, 1, height}, colour);
    pixels_fill(pixels, (Area){x + width - 1, y, 1, height}, colour);
}

void image_lines_draw(const Painter *painter, PixelArea pixels)
{
    const Scene *scene = painter->scene;
    if (!scene->hides_edge)
        draw_edge(painter, pixels);
    /* Hexagons and triangles get their outlines along with their colours. */
    if (scene->grid && !painter->layout.is_hexagonal && !painter->layout.has_shapes)
        draw_grid(painter, pixels);
    if (!rect_is_empty(scene->outline))
        draw_rectangle(painter, pixels, scene->outline);
    if (painter->second)
        draw_cursor(painter->second, pixels);
    if (scene->has_cursor)
        draw_cursor(painter, pixels);
}
