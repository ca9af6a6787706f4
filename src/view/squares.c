/*
 * Cells that have characters of their own: the macro, large and default scales.
 *
 * At the first two a cell leaves its last column and the lower half of its last row as a gap.
 */
#include "painter.h"

enum { SQUARE_MAX_WIDTH = 6, SQUARE_MAX_HEIGHT = 3 };

typedef struct {
    int width, height;
    Glyph glyphs[SQUARE_MAX_HEIGHT][SQUARE_MAX_WIDTH];
} Square;

/* By height. The cell shows through a space, and under the half block that '"' stands for. */
static const uint_least32_t *const cursors[2][SQUARE_MAX_HEIGHT + 1][SQUARE_MAX_HEIGHT] = {
    [false][2] = {U"[  ]", U"[  ]"},
    [false][3] = {U"[====]", U"[    ]", U"[====]"},
    [true][2] = {U"█\"█ ", U"▀▀▀ "},
    [true][3] = {U"█\"\"\"█ ", U"█   █ ", U"▀▀▀▀▀ "},
};

static const char fate_marks[] = {
    [FATE_STAYS_DEAD] = ' ', [FATE_BORN] = '+', [FATE_STAYS] = '=', [FATE_DIES] = 'x'};

static uint32_t texture_character(const Painter *painter, int texture)
{
    return (painter->unicode ? U"█▓▒░" : U"#O+.")[texture];
}

static uint32_t neighbours_character(Dot dot)
{
    return dot.neighbours < MANY_NEIGHBOURS ? (uint32_t)'0' + dot.neighbours : '*';
}

static Style inked(Style style, int16_t foreground)
{
    style.foreground = foreground;
    return style;
}

/* For writing on a cell of this colour. */
static Style on_fill(const Inks *inks, int16_t fill)
{
    return (Style){inks->on_fill, fill, inks_have_colour(inks) ? 0 : STYLE_REVERSE};
}

static Style fate_style(const Inks *inks, Fate fate, Style background)
{
    if (fate == FATE_STAYS || fate == FATE_DIES)
        return on_fill(inks, (int16_t)(fate == FATE_STAYS ? inks->alive : inks->error));
    background.foreground = (int16_t)(fate == FATE_BORN ? inks->joined : inks->faint);
    if (fate == FATE_BORN && !inks_have_colour(inks))
        background.flags |= STYLE_BOLD;
    if (fate != FATE_BORN && inks->faint == inks->text)
        background.flags |= STYLE_DIM;
    return background;
}

static void fill_square(const Painter *painter, Square *square, Dot dot)
{
    const Style background = painter_paper(painter, dot.selected);
    const Glyph blank = {painter_blank(painter, dot.selected), background};
    const bool filled = dot.kind >= DOT_GHOST && dot.fate != FATE_BORN;
    const Glyph body = {texture_character(painter, dot.texture), inked(background, dot.foreground)};
    const bool has_foot = filled && painter->unicode && dot.texture == TEXTURE_SOLID;
    const Glyph foot = has_foot ? (Glyph){U'▀', body.style} : blank;
    /* Without half blocks, a gap would leave a large cell three times as wide as high. */
    const bool has_gap =
        square->height == 3 || (square->height == 2 && (painter->unicode || painter->scene->grid));

    for (int y = 0; y < square->height; y++) {
        for (int x = 0; x < square->width; x++) {
            const bool empty = !filled || (has_gap && x + 1 == square->width);
            square->glyphs[y][x] = empty ? blank : has_gap && y + 1 == square->height ? foot : body;
        }
    }
}

static Glyph *label_of(Square *square)
{
    return &square->glyphs[(square->height - 1) / 2][square->width == SQUARE_MAX_WIDTH];
}

static void label_square(const Painter *painter, Square *square, Dot dot)
{
    Glyph *label = label_of(square);
    const Style background = painter_paper(painter, dot.selected);
    if (dot.fate != FATE_UNSHOWN && (dot.fate != FATE_STAYS_DEAD || dot.neighbours > 0)) {
        const Style style = fate_style(painter->inks, dot.fate, background);
        label[0] = (Glyph){(uint32_t)fate_marks[dot.fate], style};
        label[1] = (Glyph){neighbours_character(dot), style};
    } else if (dot.kind == DOT_DYING && !painter->coloured &&
               rule_states(painter->scene->rule) > TEXTURE_COUNT + 1) {
        /* More states than textures, so they are numbered; A0 follows 99. */
        label[0] = (Glyph){(uint32_t) " 123456789ABCDEFGHIJKLMNOP"[dot.value / 10], background};
        label[1] = (Glyph){(uint32_t)'0' + dot.value % 10U, background};
    }
}

static void add_narrow_cursor(const Painter *painter, Square *square, Dot dot)
{
    const Inks *inks = painter->inks;
    Glyph *glyphs = square->glyphs[0];
    Style style = painter_paper(painter, dot.selected);
    style.foreground = (int16_t)(dot.selected ? inks->selected : inks->cursor);
    style.flags |= STYLE_BOLD;
    const bool filled = dot.value != 0 || dot.kind == DOT_FLOATING;
    if (filled)
        style = on_fill(inks, inks->cursor_alive);

    const bool counted = dot.fate != FATE_UNSHOWN;
    glyphs[0] = (Glyph){filled ? '<' : '[', style};
    glyphs[1] = (Glyph){counted ? neighbours_character(dot) : filled ? '>' : ']', style};
}

/* A ring through which the cell shows. */
static void add_wide_cursor(const Painter *painter, Square *square, Dot dot)
{
    Style ring = inked(painter_paper(painter, dot.selected), painter->inks->cursor);
    ring.flags |= painter->unicode ? 0 : STYLE_BOLD;
    const bool filled = dot.value != 0 || dot.kind == DOT_FLOATING;
    const uint32_t inside = !filled             ? ' '
                            : !painter->unicode ? '#'
                            : painter->coloured ? U'█'
                                                : U'▒';
    for (int y = 0; y < square->height; y++) {
        for (int x = 0; x < square->width; x++) {
            const uint32_t part = cursors[painter->unicode][square->height][y][x];
            Glyph *glyph = &square->glyphs[y][x];
            if (part == '"' && filled && !painter->coloured)
                *glyph = (Glyph){inside, ring};
            else if (part == '"')
                *glyph = (Glyph){
                    U'▀',
                    {ring.foreground, (int16_t)(filled ? dot.foreground : ring.background), 0}};
            else if (part != ' ')
                *glyph = (Glyph){part, ring};
            else if (x + 1 < square->width)
                *glyph = (Glyph){inside, inked(ring, dot.foreground)};
        }
    }
    if (dot.fate != FATE_UNSHOWN)
        label_of(square)[1] =
            (Glyph){neighbours_character(dot), fate_style(painter->inks, dot.fate, ring)};
}

static void place_square(const Painter *painter, const Square *square, int left, int top)
{
    const Area area =
        area_intersection(painter->clip, (Area){left, top, square->width, square->height});
    for (int y = area.y; y < area.y + area.height; y++) {
        Glyph *row = canvas_at(painter->canvas, 0, y);
        for (int x = area.x; x < area.x + area.width; x++)
            row[x] = seamless(square->glyphs[y - top][x - left]);
    }
}

static void draw_strip(const Painter *painter, Point first, int count, int top)
{
    const Layout *layout = &painter->layout;
    const int left = layout->area.x + (int)(layout_left_of(layout, first) - layout->x.start);
    Square square = {.width = layout->x.dot, .height = layout->y.dot};
    Dot dots[STRIP];
    dots_read(painter, first, count, dots);
    for (int i = 0; i < count; i++) {
        if (dots[i].kind == DOT_OUTSIDE)
            continue;
        fill_square(painter, &square, dots[i]);
        label_square(painter, &square, dots[i]);
        const Point home = layout_home(layout, (Point){first.x + i, first.y});
        if (painter->scene->has_cursor && point_equal(home, painter->cursor))
            (square.height == 1 ? add_narrow_cursor : add_wide_cursor)(painter, &square, dots[i]);
        place_square(painter, &square, left + i * square.width, top);
    }
}

void squares_draw(const Painter *painter)
{
    const Layout *layout = &painter->layout;
    const Area clip = painter->clip;
    for (int y = clip.y; y < clip.y + clip.height;) {
        Point first = painter_dot_at(painter, clip.x, y, 0);
        const Point last = painter_dot_at(painter, clip.x + clip.width - 1, y, 0);
        const int top = layout->area.y + (int)(layout_top_of(layout, first.y) - layout->y.start);
        for (; first.x <= last.x; first.x += STRIP)
            draw_strip(painter, first, (int)MIN(last.x - first.x + 1, STRIP), top);
        y = top + layout->y.dot;
    }
}

void scene_draw_legend(Canvas *canvas, Area line, const Theme *theme)
{
    static const struct {
        Fate fate;
        const char *meaning;
    } entries[] = {
        {FATE_STAYS, " stays  "},
        {FATE_DIES, " dies  "},
        {FATE_BORN, " is born  "},
        {FATE_STAYS_DEAD, " stays dead  (n neighbours)"},
    };
    const Style text = theme_style(theme, canvas->display, ROLE_TEXT);
    if (line.height <= 0)
        return;
    canvas_fill(canvas, (Area){line.x, line.y, line.width, 1}, ' ', text);
    int used = 0;
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        const char label[] = {fate_marks[entries[i].fate], 'n', '\0'};
        const Style style = fate_style(theme_inks(theme, canvas->display), entries[i].fate, text);
        used += canvas_text(canvas, line.x + used, line.y, line.width - used, style, label);
        used +=
            canvas_text(canvas, line.x + used, line.y, line.width - used, text, entries[i].meaning);
    }
}
