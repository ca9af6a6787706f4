/* Draws the lines of the grid overlay, and the seams, which mark where a scrolling torus wraps. */
#include "painter.h"

typedef enum { LINE_NONE, LINE_UNIT, LINE_TENTH, LINE_SEAM, LINE_COUNT } LineKind;

/*
 * The character to draw where a horizontal line meets a vertical one. It is indexed first by the
 * kind of the horizontal line, and then by the kind of the vertical one.
 */
typedef const uint_least32_t *const Crossings[LINE_COUNT];

static Crossings in_gaps = {U" │┃╏", U"─┼╂╏", U"━┿╋╏", U"╍╍╍╋"};
static Crossings in_gaps_ascii = {U"  |:", U" .|:", U"--+:", U"~~~+"};
static Crossings at_cell_edges = {U"  ▏┊", U" ·▏┊", U"▔▔▔┊", U"┈┈┈┼"};
static Crossings through_middles = {U"  │┊", U"  │┊", U"──┼┊", U"┈┈┈┼"};

typedef struct {
    const Painter *painter;
    /* The number of cells between strong lines, or 0 if the overlay is off. */
    int64_t spacing;
    const uint_least32_t *const *crossings;
} GridLines;

/* The cells between strong lines: the smallest power of ten that covers ten dots, or 0 if none. */
static int64_t strong_spacing(const Painter *painter)
{
    const int128 least = (int128)10 << painter->layout.shift;
    int128 spacing = 10;
    while (spacing < least)
        spacing *= 10;
    return painter->scene->grid && spacing < COORDINATE_LIMIT ? (int64_t)spacing : 0;
}

/* The line just before `dot`, on an axis where the grid covers the dots [first, end). */
static LineKind line_before(const GridLines *lines, const Axis *axis, int64_t dot, int64_t first,
                            int64_t end)
{
    if (axis->wraps && (dot < first || dot >= end))
        dot = first + floor_mod(dot - first, end - first);
    if (dot == first && axis->wraps && !lines->painter->scene->hides_edge)
        return LINE_SEAM;
    if (!lines->spacing || dot < first || dot >= end)
        return LINE_NONE;
    const int64_t side = (int64_t)1 << lines->painter->layout.shift;
    /* No line is drawn before the first dot, because the grid's edge is there. */
    if (dot > first && floor_mod(-dot * side, lines->spacing) < side)
        return LINE_TENTH;
    return lines->painter->layout.x.dot > 1 ? LINE_UNIT : LINE_NONE;
}

/* The strongest line in a character whose first pixel is `into` pixels into `dot`. */
static LineKind line_in(const GridLines *lines, const Axis *axis, int64_t dot, int into,
                        int64_t first, int64_t end)
{
    /* A large cell ends with a gap, in which the line before the next cell is drawn. */
    if (lines->painter->layout.y.dot > 1)
        return into + 1 == axis->dot ? line_before(lines, axis, dot + 1, first, end) : LINE_NONE;
    LineKind strongest = LINE_NONE;
    for (int i = 0; i < axis->character && into == 0; i++) {
        const LineKind line = line_before(lines, axis, dot + i, first, end);
        strongest = MAX(strongest, line);
    }
    return strongest;
}

static void draw_crossing(const GridLines *lines, Glyph *glyph, LineKind horizontal,
                          LineKind vertical)
{
    const Painter *painter = lines->painter;
    const ThemeColours *colours = painter->colours;
    const LineKind strongest = MAX(horizontal, vertical);
    const uint32_t character = lines->crossings[horizontal][vertical];
    const bool is_free = glyph->character == ' ' &&
                         (style_equal(glyph->style, painter_blank_style(painter, false)) ||
                          style_equal(glyph->style, painter_blank_style(painter, true)));
    if (is_free && character != ' ') {
        const int16_t line_colours[LINE_COUNT] = {0, colours->grid, colours->tenth,
                                                  colours->joined};
        glyph->character = character;
        glyph->style.foreground = line_colours[strongest];
        if (strongest == LINE_UNIT && colours->grid == colours->text)
            glyph->style.flags |= STYLE_DIM;
    } else if (strongest == LINE_SEAM && painter->layout.x.character == 2) {
        /* Dense braille has no empty character for the seam, so the cells take its colour. */
        glyph->style.foreground = colours->joined;
    }
}

/* How many dots, or characters if they hold several, can be skipped from `x` to the next seam. */
static int64_t steps_before_seam(const ViewportLayout *layout, int64_t x)
{
    const int64_t dots = floor_mod(layout->grid.left - x, layout->grid.right - layout->grid.left);
    return MAX(dots - 1, 0) / layout->x.character;
}

static void draw_row(const GridLines *lines, int y)
{
    const Painter *painter = lines->painter;
    const ViewportLayout *layout = &painter->layout;
    const Rect grid = layout->grid;
    const Area clip = painter->clip;
    Point dot = painter_dot_at(painter, clip.x, y, 0);
    if (!layout->y.wraps && (dot.y < grid.top || dot.y >= grid.bottom))
        return;
    const int128 top = layout->y.start + (int128)(y - layout->area.y) * layout->y.character;
    const int128 left = layout->x.start + (int128)(clip.x - layout->area.x) * layout->x.character;
    const LineKind horizontal = line_in(
        lines, &layout->y, dot.y, (int)(top - layout_top_of(layout, dot.y)), grid.top, grid.bottom);

    int into = (int)(left - layout_left_of(layout, dot));
    Glyph *glyphs = canvas_at(painter->canvas, clip.x, y);
    const bool only_seams = !lines->spacing && horizontal == LINE_NONE;
    if (only_seams && !layout->x.wraps)
        return;
    for (int i = 0; i < clip.width; i++) {
        if (only_seams && into == 0) {
            const int64_t skipped = steps_before_seam(layout, dot.x);
            if (skipped >= clip.width || i + skipped * layout->x.dot >= clip.width)
                return;
            i += (int)skipped * layout->x.dot;
            dot.x += skipped * layout->x.character;
        }
        if (layout->x.wraps || (dot.x >= grid.left && dot.x < grid.right))
            draw_crossing(lines, &glyphs[i], horizontal,
                          line_in(lines, &layout->x, dot.x, into, grid.left, grid.right));
        if (++into == layout->x.dot) {
            into = 0;
            dot.x += layout->x.character;
        }
    }
}

void grid_lines_draw(const Painter *painter)
{
    const ViewportLayout *layout = &painter->layout;
    const GridLines lines = {
        .painter = painter,
        .spacing = strong_spacing(painter),
        .crossings = !painter->unicode   ? in_gaps_ascii
                     : layout->y.dot > 1 ? in_gaps
                     : layout->x.dot > 1 ? at_cell_edges
                                         : through_middles,
    };
    const bool has_seams = (layout->x.wraps || layout->y.wraps) && !painter->scene->hides_edge;
    if (lines.spacing || has_seams)
        for (int y = painter->clip.y; y < painter->clip.y + painter->clip.height; y++)
            draw_row(&lines, y);
}
