/*
 * Draws the cells at the macro, large and default scales, where each cell is a square of two or
 * more characters.
 *
 * At the macro and large scales, a cell leaves its last column and the lower half of its last row
 * empty, as a gap between it and the next cells.
 */
#include "painter.h"

#include "tlife/base/memory.h"

enum { SQUARE_MAX_WIDTH = 6, SQUARE_MAX_HEIGHT = 3 };

typedef struct {
    int width, height;
    Glyph glyphs[SQUARE_MAX_HEIGHT][SQUARE_MAX_WIDTH];
} CellSquare;

/*
 * The rows of the cursor, indexed by whether the display has Unicode and by the square's height.
 * The cell shows through a space. A '"' stands for an upper half block with the cell below it.
 */
static const uint_least32_t *const cursors[2][SQUARE_MAX_HEIGHT + 1][SQUARE_MAX_HEIGHT] = {
    [false][2] = {U"[  ]", U"[  ]"},
    [false][3] = {U"[====]", U"[    ]", U"[====]"},
    [true][2] = {U"█\"█ ", U"▀▀▀ "},
    [true][3] = {U"█\"\"\"█ ", U"█   █ ", U"▀▀▀▀▀ "},
};

static const char fate_symbols[] = {
    [CELL_STAYS_DEAD] = ' ', [CELL_BORN] = '+', [CELL_SURVIVES] = '=', [CELL_DIES] = 'x'};

static uint32_t texture_character(const Painter *painter, int texture)
{
    return (painter->unicode ? U"█▓▒░" : U"#O+.")[texture];
}

static uint32_t neighbours_character(Dot dot)
{
    return dot.neighbours < MANY_NEIGHBOURS ? (uint32_t)'0' + dot.neighbours : '*';
}

static Style with_foreground(Style style, int16_t foreground)
{
    style.foreground = foreground;
    return style;
}

/* The style of text on a cell that is filled with the colour `fill`. */
static Style text_on_fill(const ThemeColours *colours, int16_t fill)
{
    return (Style){colours->on_fill, fill, has_any_colour(colours) ? 0 : STYLE_REVERSE};
}

static Style fate_style(const ThemeColours *colours, CellFate fate, Style blank_style)
{
    if (fate == CELL_SURVIVES || fate == CELL_DIES)
        return text_on_fill(colours,
                            (int16_t)(fate == CELL_SURVIVES ? colours->alive : colours->error));
    blank_style.foreground = (int16_t)(fate == CELL_BORN ? colours->joined : colours->faint);
    if (fate == CELL_BORN && !has_any_colour(colours))
        blank_style.flags |= STYLE_BOLD;
    if (fate != CELL_BORN && colours->faint == colours->text)
        blank_style.flags |= STYLE_DIM;
    return blank_style;
}

static void fill_square(const Painter *painter, CellSquare *square, Dot dot)
{
    const Style blank_style = painter_style_behind(painter, dot);
    const Glyph blank = {painter_blank_character(painter, dot.selected), blank_style};
    const bool filled = dot.kind >= DOT_FAINT && dot.fate != CELL_BORN && !dot.is_background;
    const Glyph body = {texture_character(painter, dot.texture),
                        with_foreground(blank_style, dot.foreground)};
    const bool has_bottom_half = filled && painter->unicode && dot.texture == TEXTURE_SOLID;
    const Glyph bottom_half = has_bottom_half ? (Glyph){U'▀', body.style} : blank;
    /* Without half blocks, a gap would leave a large cell three times as wide as high. */
    const bool has_gap =
        square->height == 3 || (square->height == 2 && (painter->unicode || painter->scene->grid));

    for (int y = 0; y < square->height; y++) {
        for (int x = 0; x < square->width; x++) {
            const bool empty = !filled || (has_gap && x + 1 == square->width);
            square->glyphs[y][x] = empty                                ? blank
                                   : has_gap && y + 1 == square->height ? bottom_half
                                                                        : body;
        }
    }
}

/* The first of the two glyphs of a square that show a neighbour count or a state number. */
static Glyph *label_of(CellSquare *square)
{
    return &square->glyphs[(square->height - 1) / 2][square->width == SQUARE_MAX_WIDTH];
}

/* Whether the `neighbours` overlay has anything to say about `dot`. */
static bool has_fate_label(Dot dot)
{
    return dot.fate != CELL_FATE_UNSHOWN && (dot.fate != CELL_STAYS_DEAD || dot.neighbours > 0);
}

static void put_fate_label(Glyph label[2], Dot dot, Style style)
{
    label[0] = (Glyph){(uint32_t)fate_symbols[dot.fate], style};
    label[1] = (Glyph){neighbours_character(dot), style};
}

/* Whether neither a colour nor a texture tells the dot's state from the others. */
static bool needs_state_number(const Painter *painter, Dot dot)
{
    if (painter->coloured || !painter->scene->rule)
        return false;
    return dot.kind == DOT_DYING ? rule_states(painter->scene->rule) > TEXTURE_COUNT + 1
                                 : dot.kind == DOT_ALIVE && dot.value > 1;
}

static void label_square(const Painter *painter, CellSquare *square, Dot dot)
{
    Glyph *label = label_of(square);
    const Style blank_style = painter_style_behind(painter, dot);
    if (has_fate_label(dot)) {
        put_fate_label(label, dot, fate_style(painter->colours, dot.fate, blank_style));
    } else if (needs_state_number(painter, dot)) {
        /* A0 is 100. */
        label[0] = (Glyph){(uint32_t) " 123456789ABCDEFGHIJKLMNOP"[dot.value / 10], blank_style};
        label[1] = (Glyph){(uint32_t)'0' + dot.value % 10U, blank_style};
    } else if (dot.direction && dot.kind == DOT_ALIVE) {
        const Style style = text_on_fill(painter->colours, dot.foreground);
        label[0] = (Glyph){(painter->unicode ? U" ↑→↓←" : U" ^>v<")[dot.direction], style};
        label[1] = (Glyph){' ', style};
    }
}

/* The style of a label that takes the place of the cursor, or of much of its ring. */
static Style cursor_label_style(const ThemeColours *colours, bool filled)
{
    Style style =
        text_on_fill(colours, (int16_t)(filled ? colours->cursor_alive : colours->cursor));
    style.flags |= STYLE_UNDERLINE;
    if (style.foreground != COLOUR_BLACK)
        style.flags |= STYLE_BOLD;
    return style;
}

static void add_narrow_cursor(const Painter *painter, CellSquare *square, Dot dot)
{
    const ThemeColours *colours = painter->colours;
    Glyph *glyphs = square->glyphs[0];
    Style style = painter_style_behind(painter, dot);
    style.foreground = (int16_t)(dot.selected ? colours->selected : colours->cursor);
    style.flags |= STYLE_BOLD;
    const bool filled = painter_has_cell(painter, dot) || dot.kind == DOT_FLOATING;
    if (filled)
        style = text_on_fill(colours, colours->cursor_alive);

    const char *brackets = (painter->is_second ? "(){}" : "[]<>") + (filled ? 2 : 0);
    glyphs[0] = (Glyph){(uint32_t)brackets[0], style};
    glyphs[1] = (Glyph){(uint32_t)brackets[1], style};
    if (has_fate_label(dot))
        put_fate_label(glyphs, dot, cursor_label_style(colours, filled));
}

/* Draws the cursor as a ring around the square, so that the cell shows inside it. */
static void add_wide_cursor(const Painter *painter, CellSquare *square, Dot dot)
{
    Style ring = with_foreground(painter_style_behind(painter, dot), painter->colours->cursor);
    ring.flags |= painter->unicode ? 0 : STYLE_BOLD;
    const bool filled = painter_has_cell(painter, dot) || dot.kind == DOT_FLOATING;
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
                *glyph = (Glyph){inside, with_foreground(ring, dot.foreground)};
        }
    }
    if (!has_fate_label(dot))
        return;
    const bool is_large = square->height == 2;
    const Style blank_style = painter_blank_style(painter, dot.selected);
    /* At the large scale in ASCII, the label moves right to fit between the brackets. */
    put_fate_label(label_of(square) + (is_large && !painter->unicode), dot,
                   is_large ? cursor_label_style(painter->colours, filled)
                            : fate_style(painter->colours, dot.fate, blank_style));
}

static void add_cursor_if_at(const Painter *painter, Point cell, CellSquare *square, Dot dot)
{
    const bool has_own = painter->scene->has_cursor && point_equal(cell, painter->cursor);
    if (has_own || (painter->second && point_equal(cell, painter->second->cursor)))
        (square->height == 1 ? add_narrow_cursor
                             : add_wide_cursor)(has_own ? painter : painter->second, square, dot);
}

static void place_square(const Painter *painter, const CellSquare *square, int left, int top)
{
    const Area area =
        area_intersection(painter->clip, (Area){left, top, square->width, square->height});
    for (int y = area.y; y < area.y + area.height; y++) {
        Glyph *row = canvas_at(painter->canvas, 0, y);
        for (int x = area.x; x < area.x + area.width; x++)
            row[x] = without_line_gap(square->glyphs[y - top][x - left]);
    }
}

static void draw_dot_run(const Painter *painter, Point first, int count, int top)
{
    const ViewportLayout *layout = &painter->layout;
    const int left = layout->area.x + (int)(layout_left_of(layout, first) - layout->x.start);
    CellSquare square = {.width = layout->x.dot, .height = layout->y.dot};
    Dot dots[MAX_DOT_RUN];
    dots_read(painter, first, count, dots);
    for (int i = 0; i < count; i++) {
        if (dots[i].kind == DOT_OUTSIDE)
            continue;
        fill_square(painter, &square, dots[i]);
        label_square(painter, &square, dots[i]);
        add_cursor_if_at(painter, layout_wrap(layout, (Point){first.x + i, first.y}), &square,
                         dots[i]);
        place_square(painter, &square, left + i * square.width, top);
    }
}

void squares_draw(const Painter *painter)
{
    const ViewportLayout *layout = &painter->layout;
    const Area clip = painter->clip;
    for (int y = clip.y; y < clip.y + clip.height;) {
        Point first = painter_dot_at(painter, clip.x, y, 0);
        const Point last = painter_dot_at(painter, clip.x + clip.width - 1, y, 0);
        const int top = layout->area.y + (int)(layout_top_of(layout, first.y) - layout->y.start);
        for (; first.x <= last.x; first.x += MAX_DOT_RUN)
            draw_dot_run(painter, first, (int)MIN(last.x - first.x + 1, MAX_DOT_RUN), top);
        y = top + layout->y.dot;
    }
}

void squares_draw_swatch(const Painter *painter, int x, int y, Dot dot)
{
    CellSquare square = {.width = SWATCH_WIDTH, .height = 1};
    fill_square(painter, &square, dot);
    label_square(painter, &square, dot);
    place_square(painter, &square, x, y);
}

void scene_draw_legend(Canvas *canvas, Area line, const Theme *theme)
{
    static const struct {
        CellFate fate;
        const char *meaning;
    } entries[] = {
        {CELL_SURVIVES, " survives  "},
        {CELL_DIES, " dies  "},
        {CELL_BORN, " is born  "},
        {CELL_STAYS_DEAD, " stays dead  (n neighbours)"},
    };
    const Style text = theme_style(theme, canvas->display, ROLE_TEXT);
    if (line.height <= 0)
        return;
    canvas_fill(canvas, (Area){line.x, line.y, line.width, 1}, ' ', text);
    int used = 0;
    for (size_t i = 0; i < LENGTH(entries); i++) {
        const char label[] = {fate_symbols[entries[i].fate], 'n', '\0'};
        const Style style =
            fate_style(theme_colours(theme, canvas->display), entries[i].fate, text);
        used += canvas_text(canvas, line.x + used, line.y, line.width - used, style, label);
        used +=
            canvas_text(canvas, line.x + used, line.y, line.width - used, text, entries[i].meaning);
    }
}
