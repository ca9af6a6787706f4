/*
 * Paints the cells of a scene as pixels. Each row of dots becomes a row of colours, which is then
 * stretched to pixels. A pixel shows whatever is at its centre.
 */
#include "image_painter.h"

#include "pixel_colours.h"
#include "shapes.h"
#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Colours are read this far to each side of the picture, for the shapes that reach into it. */
enum { SPARE_DOTS = 2, SMALLEST_OUTLINED = 6 * PIXEL_PARTS };

typedef struct {
    const Painter *painter;
    PixelArea pixels;
    /* The colour of each value and, for dead and for live dots, of each mark of the colouring. */
    uint8_t by_value[256], by_mark[2][256];
    /* For each value: 0 or 1 to choose from `by_mark`, or NOT_MARKED. */
    uint8_t marking[256];
    uint8_t background;
    /* How many dots a row of colours has, and room for three such rows and a row of owners. */
    int count;
    uint8_t *rows;
    uint32_t *owners_above;
} CellPainter;

enum { NOT_MARKED = 2 };

static uint8_t colour_of(const Painter *painter, Dot dot, bool is_shaded)
{
    const ThemeColours *colours = painter->colours;
    if (dot.kind <= DOT_DEAD)
        return dot.selected ? pixel_for(colours->selection, PIXEL_FAINT)
                            : pixel_for(colours->background, PIXEL_BACKGROUND);
    if (dot.kind == DOT_ALIVE && is_shaded && !dot.selected)
        return pixel_shade(dot.value);
    if (dot.kind == DOT_ALIVE && dot.texture == TEXTURE_SOLID)
        return pixel_for(dot.foreground, PIXEL_FOREGROUND);
    /* Without colour, grey stands for the texture that a character would have. */
    return pixel_for(dot.foreground,
                     dot.kind == DOT_FAINT
                         ? PIXEL_FAINT
                         : (uint8_t)(PIXEL_FIRST_SHADE + TEXTURE_LIGHT - dot.texture));
}

static bool is_shaded(const Painter *painter)
{
    return painter->layout.shift > 0 && !(painter->marks.dots && painter->marks_live_dots);
}

static void make_tables(CellPainter *self)
{
    const Painter *painter = self->painter;
    self->background = pixel_for(painter->colours->background, PIXEL_BACKGROUND);
    for (int i = 0; i < 256; i++) {
        const Dot dot = painter->by_value[i];
        self->by_value[i] = colour_of(painter, dot, is_shaded(painter));
        self->marking[i] = painter_marks_dot(painter, dot) ? dot.kind == DOT_ALIVE : NOT_MARKED;
        for (int alive = 0; alive < 2; alive++)
            self->by_mark[alive][i] = colour_of(painter, painter->by_mark[alive][i], false);
    }
}

/* Does what dots_read() and colour_of() do, several times faster, where there is no overlay. */
static void read_plain(const CellPainter *self, Point first, int count, uint8_t *colours)
{
    const Painter *painter = self->painter;
    uint8_t values[MAX_DOT_RUN], marks[MAX_DOT_RUN];
    dots_read_values(painter, first, count, values);
    if (!painter_has_marks(painter)) {
#pragma GCC unroll 8
        for (int i = 0; i < count; i++)
            colours[i] = self->by_value[values[i]];
        return;
    }
    sample_read_row(&painter->marks, first, count, marks);
    for (int i = 0; i < count; i++) {
        const uint8_t choices[] = {self->by_mark[0][marks[i]], self->by_mark[1][marks[i]],
                                   self->by_value[values[i]]};
        colours[i] = choices[self->marking[values[i]]];
    }
}

static bool is_plain(const Painter *painter, Point first)
{
    const int64_t y = layout_wrap(&painter->layout, first).y;
    return (y < painter->selection.top || y >= painter->selection.bottom) &&
           (y < painter->second_selection.top || y >= painter->second_selection.bottom) &&
           !painter->floating.dots && !painter->scene->sharp && !painter->scene->neighbours;
}

static void read_colours(const CellPainter *self, Point first, uint8_t *colours)
{
    const Painter *painter = self->painter;
    const Rect grid = painter->layout.grid;
    int at = 0, end = self->count;
    if (!painter->layout.x.wraps) {
        at = (int)CLAMP((int128)grid.left - first.x, 0, end);
        end = (int)CLAMP((int128)grid.right - first.x, 0, end);
    }
    if (!painter->layout.y.wraps && (first.y < grid.top || first.y >= grid.bottom))
        end = 0;
    memset(colours, self->background, (size_t)self->count);
    for (; at < end; at += MAX_DOT_RUN) {
        const Point start = {first.x + at, first.y};
        const int count = MIN(end - at, MAX_DOT_RUN);
        if (is_plain(painter, start) && !overlay_has_marks(painter, start, count)) {
            read_plain(self, start, count, colours + at);
            continue;
        }
        Dot dots[MAX_DOT_RUN];
        dots_read(painter, start, count, dots);
        for (int i = 0; i < count; i++)
            colours[at + i] = colour_of(painter, dots[i], is_shaded(painter));
    }
}

/* The dot at the start of a row of pixels, and how far into its rectangle that pixel is. */
typedef struct {
    Point dot;
    int across, down;
} RowStart;

static RowStart row_start(const Painter *painter, int y)
{
    const ViewportLayout *layout = &painter->layout;
    const Point at = image_position(painter, 0, y), dot = layout_dot_at(layout, at.x, at.y);
    return (RowStart){dot, (int)(layout->x.start + at.x - layout_left_of(layout, dot)),
                      (int)(layout->y.start + at.y - layout_top_of(layout, dot.y))};
}

static void stretch(uint8_t *pixels, int width, const uint8_t *colours, int across, int dot)
{
    if (dot == PIXEL_PARTS) {
        memcpy(pixels, colours, (size_t)width);
        return;
    }
    for (int x = 0; x < width; x++) {
        pixels[x] = *colours;
        across += PIXEL_PARTS;
        colours += across >= dot;
        across -= across >= dot ? dot : 0;
    }
}

static void paint_squares(const CellPainter *self)
{
    const PixelArea pixels = self->pixels;
    for (int y = 0; y < pixels.height; y++) {
        const RowStart start = row_start(self->painter, y);
        uint8_t *row = pixels.first + y * pixels.stride;
        if (y > 0 && start.down >= PIXEL_PARTS) {
            memcpy(row, row - pixels.stride, (size_t)pixels.width);
            continue;
        }
        read_colours(self, start.dot, self->rows);
        stretch(row, pixels.width, self->rows, start.across, self->painter->layout.x.dot);
    }
}

/* With grid lines, a pixel is on an outline if the one to its left or above is of another cell. */
static void paint_shape_row(const CellPainter *self, RowStart start, uint8_t *row)
{
    const Painter *painter = self->painter;
    const ViewportLayout layout = painter->layout;
    const bool has_outlines = painter->scene->grid && layout.x.dot >= SMALLEST_OUTLINED;
    const uint8_t *middle = self->rows + self->count + SPARE_DOTS;
    uint32_t owner_before = 0;
    for (int x = 0, index = 0, across = start.across; x < self->pixels.width; x++) {
        const Point dot = {start.dot.x + index, start.dot.y};
        const Point offset = shape_owner(&layout, across, start.down, shape_is_odd(&layout, dot));
        row[x] = middle[offset.y * self->count + index + offset.x];
        if (has_outlines) {
            const Point cell = point_plus(dot, offset);
            const uint32_t owner = (uint32_t)cell.y << 16 | (uint16_t)cell.x;
            if ((owner != owner_before || owner != self->owners_above[x]) &&
                rect_has(layout.grid, layout_wrap(&layout, cell)))
                row[x] = PIXEL_GRID;
            owner_before = self->owners_above[x] = owner;
        }
        across += PIXEL_PARTS;
        index += across >= layout.x.dot;
        across -= across >= layout.x.dot ? layout.x.dot : 0;
    }
}

static void paint_shapes(const CellPainter *self)
{
    for (int y = 0; y < self->pixels.height; y++) {
        const RowStart start = row_start(self->painter, y);
        for (ptrdiff_t i = 0; i < 3 && (y == 0 || start.down < PIXEL_PARTS); i++)
            read_colours(self, (Point){start.dot.x - SPARE_DOTS, start.dot.y + i - 1},
                         self->rows + i * self->count);
        paint_shape_row(self, start, self->pixels.first + y * self->pixels.stride);
    }
}

void image_cells_draw(const Painter *painter, PixelArea pixels)
{
    CellPainter self = {painter, pixels,
                        .count = pixels.width * PIXEL_PARTS / painter->layout.x.dot + 2 +
                                 2 * SPARE_DOTS};
    self.rows = memory_alloc(3, (size_t)self.count);
    self.owners_above = memory_zeroed((size_t)pixels.width, sizeof *self.owners_above);
    make_tables(&self);
    if (self.rows && self.owners_above)
        (painter->layout.has_shapes ? paint_shapes : paint_squares)(&self);
    free(self.rows);
    free(self.owners_above);
}
