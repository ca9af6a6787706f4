/* The grid overlay, and the seams where a scrolling torus wraps. */
#include "painter.h"

typedef enum { LINE_NONE, LINE_UNIT, LINE_TENTH, LINE_SEAM, LINE_COUNT } Line;

/* The character where a horizontal line (the row) meets a vertical one (the column). */
typedef const uint_least32_t *const Crossings[LINE_COUNT];

static Crossings in_gaps = {U" │┃╏", U"─┼╂╏", U"━┿╋╏", U"╍╍╍╋"};
static Crossings in_gaps_ascii = {U"  |:", U" .|:", U"--+:", U"~~~+"};
static Crossings at_cell_edges = {U"  ▏┊", U" ·▏┊", U"▔▔▔┊", U"┈┈┈┼"};
static Crossings through_middles = {U"  │┊", U"  │┊", U"──┼┊", U"┈┈┈┼"};

typedef struct {
    const Painter *painter;
    /* The cells between strong lines, or 0 for none. */
    int64_t spacing;
    const uint_least32_t *const *crossings;
} Rulings;

/* Ten cells or, zoomed out, the least power of ten that is ten dots. */
static int64_t strong_spacing(const Painter *painter)
{
    const int128 least = (int128)10 << painter->layout.shift;
    int128 spacing = 10;
    while (spacing < least)
        spacing *= 10;
    return painter->scene->grid && spacing < COORDINATE_LIMIT ? (int64_t)spacing : 0;
}

/* The line before `dot`, on an axis whose grid runs from `first` to before `end`. */
static Line line_before(const Rulings *rulings, const Axis *axis, int64_t dot, int64_t first,
                        int64_t end)
{
    if (axis->wraps && (dot < first || dot >= end))
        dot = first + floor_mod(dot - first, end - first);
    if (dot == first && axis->wraps)
        return LINE_SEAM;
    if (!rulings->spacing || dot < first || dot >= end)
        return LINE_NONE;
    const int64_t side = (int64_t)1 << rulings->painter->layout.shift;
    /* Before the first dot is the grid's edge. */
    if (dot > first && floor_mod(-dot * side, rulings->spacing) < side)
        return LINE_TENTH;
    return rulings->painter->layout.x.dot > 1 ? LINE_UNIT : LINE_NONE;
}

/* The strongest line in a character whose first pixel is `into` pixels into `dot`. */
static Line line_in(const Rulings *rulings, const Axis *axis, int64_t dot, int into, int64_t first,
                    int64_t end)
{
    /* A large cell's gap comes after it, and holds the line before the next. */
    if (rulings->painter->layout.y.dot > 1)
        return into + 1 == axis->dot ? line_before(rulings, axis, dot + 1, first, end) : LINE_NONE;
    Line strongest = LINE_NONE;
    for (int i = 0; i < axis->character && into == 0; i++) {
        const Line line = line_before(rulings, axis, dot + i, first, end);
        strongest = MAX(strongest, line);
    }
    return strongest;
}

static void draw_crossing(const Rulings *rulings, Glyph *glyph, Line across, Line down)
{
    const Painter *painter = rulings->painter;
    const Inks *inks = painter->inks;
    const Line strongest = MAX(across, down);
    const uint32_t character = rulings->crossings[across][down];
    const bool is_free =
        glyph->character == ' ' && (style_equal(glyph->style, painter_paper(painter, false)) ||
                                    style_equal(glyph->style, painter_paper(painter, true)));
    if (is_free && character != ' ') {
        const int16_t line_inks[LINE_COUNT] = {0, inks->grid, inks->tenth, inks->joined};
        glyph->character = character;
        glyph->style.foreground = line_inks[strongest];
        if (strongest == LINE_UNIT && inks->grid == inks->text)
            glyph->style.flags |= STYLE_DIM;
    } else if (strongest == LINE_SEAM && painter->layout.x.character == 2) {
        /* A busy braille picture has no blank to carry the seam. */
        glyph->style.foreground = inks->joined;
    }
}

static void draw_row(const Rulings *rulings, int y)
{
    const Painter *painter = rulings->painter;
    const Layout *layout = &painter->layout;
    const Rect grid = layout->grid;
    const Area clip = painter->clip;
    Point dot = painter_dot_at(painter, clip.x, y, 0);
    if (!layout->y.wraps && (dot.y < grid.top || dot.y >= grid.bottom))
        return;
    const int128 top = layout->y.start + (int128)(y - layout->area.y) * layout->y.character;
    const int128 left = layout->x.start + (int128)(clip.x - layout->area.x) * layout->x.character;
    const Line across = line_in(rulings, &layout->y, dot.y,
                                (int)(top - layout_top_of(layout, dot.y)), grid.top, grid.bottom);

    int into = (int)(left - layout_left_of(layout, dot));
    Glyph *glyphs = canvas_at(painter->canvas, clip.x, y);
    for (int i = 0; i < clip.width; i++) {
        if (layout->x.wraps || (dot.x >= grid.left && dot.x < grid.right))
            draw_crossing(rulings, &glyphs[i], across,
                          line_in(rulings, &layout->x, dot.x, into, grid.left, grid.right));
        if (++into == layout->x.dot) {
            into = 0;
            dot.x += layout->x.character;
        }
    }
}

void rulings_draw(const Painter *painter)
{
    const Layout *layout = &painter->layout;
    const Rulings rulings = {
        .painter = painter,
        .spacing = strong_spacing(painter),
        .crossings = !painter->unicode   ? in_gaps_ascii
                     : layout->y.dot > 1 ? in_gaps
                     : layout->x.dot > 1 ? at_cell_edges
                                         : through_middles,
    };
    if (rulings.spacing || layout->x.wraps || layout->y.wraps)
        for (int y = painter->clip.y; y < painter->clip.y + painter->clip.height; y++)
            draw_row(&rulings, y);
}
