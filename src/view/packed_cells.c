/*
 * Draws the cells at the scales where several share a character: two as half blocks at the small
 * scale, and eight as braille points at the micro scale and beyond.
 */
#include "painter.h"

#include "tlife/base/memory.h"

enum { BRAILLE = 0x2800, LEFT_POINTS = 0x47, UPPER_POINTS = 0x1B, ALL_POINTS = 0xFF };

/* The bit of each point of a braille character, by row and column. */
static const uint8_t points[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

/* The dots under a run of characters: two rows for half blocks, or four for braille. */
typedef struct {
    Dot rows[4][MAX_DOT_RUN];
} DotRows;

static void read_dot_rows(const Painter *painter, int x, int y, int count, DotRows *dots)
{
    const ViewportLayout *layout = &painter->layout;
    const int rows = layout->x.character == 2 ? 4 : 2;
    for (int down = 0; down < rows; down++)
        dots_read(painter, painter_dot_at(painter, x, y, down), count * layout->x.character,
                  dots->rows[down]);
}

/* Ranks a dot for drawing without colour: 0 if empty, 1 if faint or dying, and 2 if alive. */
static int weight(Dot dot)
{
    return (dot.kind >= DOT_FAINT) + (dot.kind >= DOT_ALIVE);
}

/* The glyph for two dots, one above the other, on a display that lacks colour or Unicode. */
static Glyph halves_by_shape(const Painter *painter, Dot upper, Dot lower)
{
    const bool selected = upper.selected || lower.selected;
    const int shape = 3 * weight(upper) + weight(lower);
    Glyph glyph = {(painter->unicode ? U" ▖▄▘▌▙▀▛█" : U" .o':i\"!8")[shape],
                   painter_blank_style(painter, selected)};
    if (shape == 0)
        glyph.character = painter_blank_character(painter, selected);
    else
        glyph.style.foreground = (upper.kind >= lower.kind ? upper : lower).foreground;
    if (!painter->coloured && MAX(upper.kind, lower.kind) == DOT_FLOATING)
        glyph.style.flags |= STYLE_BOLD | STYLE_UNDERLINE;
    else if (!painter->coloured && MAX(upper.kind, lower.kind) == DOT_HIGHLIGHTED)
        glyph.style.flags |= STYLE_UNDERLINE;
    return glyph;
}

static bool is_solid(Dot dot)
{
    return dot.kind >= DOT_DYING || dot.fate == CELL_BORN ||
           (dot.kind == DOT_FAINT && dot.texture == TEXTURE_SOLID);
}

static int16_t half_colour(const Painter *painter, Dot dot)
{
    return (int16_t)(is_solid(dot) ? dot.foreground
                                   : painter_blank_style(painter, dot.selected).background);
}

/* The glyph for two dots, one above the other, as a half block with a colour for each. */
static Glyph halves_by_colour(const Painter *painter, Dot upper, Dot lower)
{
    const int16_t above = half_colour(painter, upper), below = half_colour(painter, lower);
    const Style blank_style = painter_blank_style(painter, upper.selected);
    if (!is_solid(upper) && !is_solid(lower) && above == below) {
        const Dot faint = upper.kind == DOT_FAINT ? upper : lower;
        return faint.kind == DOT_FAINT
                   ? (Glyph){U'░', {faint.foreground, blank_style.background, 0}}
                   : (Glyph){' ', blank_style};
    }
    if (above == below)
        return without_line_gap((Glyph){U'█', {above, blank_style.background, 0}});
    /*
     * The terminal's default background cannot be used as a foreground colour, so the block is
     * drawn in the half that has a colour of its own.
     */
    const bool draws_lower_half = !is_solid(upper) && (is_solid(lower) || lower.selected);
    return draws_lower_half ? (Glyph){U'▄', {below, above, 0}} : (Glyph){U'▀', {above, below, 0}};
}

static Glyph halves(const Painter *painter, Dot upper, Dot lower)
{
    return painter->coloured && painter->unicode ? halves_by_colour(painter, upper, lower)
                                                 : halves_by_shape(painter, upper, lower);
}

/* A summary of the eight dots of one braille character. */
typedef struct {
    /* The braille points to show: those of the cells or, if there are none, of faint dots. */
    unsigned lit;
    /* The dot of the highest DotKind, which gives the character its colour. */
    Dot top_dot;
    int value_sum;
    bool selected;
} BrailleGroup;

static inline BrailleGroup group_at(const DotRows *dots, int column)
{
    unsigned cells = 0, faint_points = 0, best = 0, sum = 0;
    bool selected = false;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        const Dot *dot = &dots->rows[i / 2][2 * (unsigned)column + i % 2];
        cells |= points[i / 2][i % 2] * (unsigned)(dot->kind >= DOT_DYING);
        faint_points |= points[i / 2][i % 2] * (unsigned)(dot->kind == DOT_FAINT);
        best = MAX(best, (unsigned)dot->kind << 3 | i);
        sum += dot->value;
        selected |= dot->selected;
    }
    return (BrailleGroup){cells ? cells : faint_points,
                          dots->rows[best % 8 / 2][2 * (unsigned)column + best % 2], (int)sum,
                          selected};
}

enum { DENSITY_LEVELS = 6 };

/*
 * Returns a level from 0 to DENSITY_LEVELS - 1. The steps are smallest at low densities, because
 * patterns that have settled are sparse.
 */
static int density_level(const BrailleGroup *group)
{
    static const int thresholds[DENSITY_LEVELS - 1] = {4, 12, 28, 64, 128};
    int level = 0;
    for (size_t i = 0; i < LENGTH(thresholds); i++)
        level += group->value_sum >= 8 * thresholds[i];
    return level;
}

static uint32_t points_in_ascii(unsigned lit)
{
    const int count = __builtin_popcount(lit);
    if (count > 2)
        return (uint32_t) "+**%#@"[count - 3];
    return !(lit & UPPER_POINTS) ? '.' : lit & ~(unsigned)UPPER_POINTS ? ':' : '\'';
}

static uint32_t group_character(const Painter *painter, const BrailleGroup *group)
{
    const bool shaded = painter->layout.shift > 0 && group->top_dot.kind == DOT_ALIVE;
    if (painter->unicode) {
        /* Without colour, a shade character shows the density where all eight points are lit. */
        if (shaded && !painter->coloured && group->lit == ALL_POINTS)
            return U"⣿⣿⣿░▒▓"[density_level(group)];
        return BRAILLE + group->lit;
    }
    if (shaded && __builtin_popcount(group->lit) > 2)
        return (uint32_t) ":-+*#@"[density_level(group)];
    return points_in_ascii(group->lit);
}

static Glyph braille(const Painter *painter, const BrailleGroup *group)
{
    Glyph glyph = {' ', painter_blank_style(painter, group->selected)};
    if (group->selected && !painter->coloured)
        glyph.style.flags |= STYLE_REVERSE;
    if (!group->lit)
        return glyph;

    glyph.character = group_character(painter, group);
    glyph.style.foreground = group->top_dot.foreground;
    const DotKind kind = group->top_dot.kind;
    /* From afar a match is a single point, whose colour alone would be missed. */
    if (kind == DOT_HIGHLIGHTED && (!painter->coloured || painter->layout.shift > 0))
        glyph.style.flags |= STYLE_REVERSE;
    else if (!painter->coloured && kind != DOT_ALIVE)
        glyph.style.flags |= kind == DOT_FLOATING ? STYLE_BOLD | STYLE_UNDERLINE : STYLE_DIM;
    else if (painter->layout.shift > 0 && kind == DOT_ALIVE && !painter->marks.dots &&
             !group->selected)
        glyph.style.foreground =
            ramp_at(&painter->colours->density, density_level(group), DENSITY_LEVELS);
    else if (painter->shows_crowding && kind == DOT_ALIVE && !group->selected)
        glyph.style.foreground =
            ramp_at(&painter->colours->crowding, __builtin_popcount(group->lit) - 1, 8);
    return glyph;
}

/*
 * Gives a braille character the background of its commonest mark, if at most a quarter of its dots
 * are plain dead. Fewer marks stay points, so that thin lines keep their shape.
 */
static void put_marks_behind(const DotRows *dots, int column, Glyph *glyph)
{
    const Dot *group[8];
    int empty = 0, most = 0;
    unsigned cells = 0;
    int16_t commonest = COLOUR_DEFAULT;
    for (int i = 0; i < 8; i++) {
        group[i] = &dots->rows[i / 2][2 * column + i % 2];
        empty += group[i]->kind <= DOT_DEAD;
        cells |= group[i]->kind >= DOT_DYING ? points[i / 2][i % 2] : 0;
    }
    for (int i = 0; i < 8 && empty <= 2; i++) {
        int count = 0;
        for (int j = i; j < 8 && group[i]->is_background; j++)
            count += group[j]->value == group[i]->value;
        if (count > most) {
            most = count;
            commonest = group[i]->foreground;
        }
    }
    if (!most)
        return;
    glyph->style.background = commonest;
    /* Where there are no cells, the points show the marks of any other state. */
    for (int i = 0; i < 8 && !cells; i++) {
        if (group[i]->foreground == commonest)
            glyph->character &= ~(uint32_t)points[i / 2][i % 2];
        else if (group[i]->kind == DOT_FAINT)
            glyph->style.foreground = group[i]->foreground;
    }
}

void packed_cells_draw(const Painter *painter)
{
    const Area clip = painter->clip;
    const int across = painter->layout.x.character;
    const Rule *rule = painter->scene->rule;
    const bool has_marks =
        rule && painter->layout.shift == 0 && rule_has_state_kind(rule, STATE_MARK);
    DotRows dots;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        for (int x = clip.x; x < clip.x + clip.width; x += MAX_DOT_RUN / across) {
            const int count = MIN(clip.x + clip.width - x, MAX_DOT_RUN / across);
            Glyph *glyphs = canvas_at(painter->canvas, x, y);
            read_dot_rows(painter, x, y, count, &dots);
            for (int i = 0; i < count && across == 1; i++)
                glyphs[i] = halves(painter, dots.rows[0][i], dots.rows[1][i]);
            for (int i = 0; i < count && across == 2; i++) {
                const BrailleGroup group = group_at(&dots, i);
                glyphs[i] = braille(painter, &group);
                if (has_marks && group.lit)
                    put_marks_behind(&dots, i, &glyphs[i]);
            }
        }
    }
}

void packed_cells_colour_gaps(const Painter *painter)
{
    /* A longer gap is cheaper to jump over than to print. */
    enum { LONGEST_GAP = 8 };
    const Area clip = painter->clip;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        Glyph *row = canvas_at(painter->canvas, clip.x, y);
        for (int x = 0, last = -1; x < clip.width; x++) {
            if (row[x].character == ' ')
                continue;
            if (last >= 0 && x - last <= LONGEST_GAP + 1 && row[last].character >= BRAILLE)
                for (int gap = last + 1; gap < x; gap++)
                    row[gap].style.foreground = row[last].style.foreground;
            last = x;
        }
    }
}

/* The cursor: its character on the canvas, and its pixel within that character. */
typedef struct {
    int x, y, across, down;
    bool filled;
    /* A style with the cursor's colour as its background. */
    Style style;
} PackedCursor;

static Glyph halves_cursor(const Painter *painter, const DotRows *dots,
                           const PackedCursor *position)
{
    if (!painter->coloured || !painter->unicode)
        return (Glyph){
            (painter->unicode ? U"△▽▲▼" : U"^vAV")[2 * position->filled + position->down],
            position->style};
    const int16_t other = half_colour(painter, dots->rows[!position->down][0]);
    return (Glyph){position->down ? U'▄' : U'▀', {position->style.background, other, 0}};
}

/* Draws one arm of the crosshair if the character at (x, y) is empty. Returns whether it did. */
static bool draw_crosshair_arm(const Painter *painter, int x, int y, unsigned lit)
{
    Glyph *glyph = area_has(painter->clip, x, y) ? canvas_at(painter->canvas, x, y) : NULL;
    if (!glyph || glyph->character != ' ')
        return false;
    glyph->character = BRAILLE + lit;
    glyph->style.foreground = painter->colours->cursor;
    return true;
}

/*
 * Returns the cursor's glyph, and draws a crosshair around it to show which point is the cursor. If
 * there is no room for the crosshair, the glyph shows only the cursor's point. Without Unicode, the
 * point's position is shown as 1 to 8 on an empty cell, and as A to H on any other.
 */
static Glyph braille_cursor(const Painter *painter, const DotRows *dots,
                            const PackedCursor *position)
{
    if (!painter->unicode) {
        const int place = 2 * position->down + position->across;
        return (Glyph){(uint32_t)((position->filled ? 'A' : '1') + place), position->style};
    }
    unsigned lit = points[position->down][position->across];
    if (painter->coloured) {
        const unsigned row = points[position->down][0] | points[position->down][1];
        const unsigned column = position->across ? ALL_POINTS ^ LEFT_POINTS : LEFT_POINTS;
        const bool left = draw_crosshair_arm(painter, position->x - 1, position->y, row);
        const bool right = draw_crosshair_arm(painter, position->x + 1, position->y, row);
        const bool above = draw_crosshair_arm(painter, position->x, position->y - 1,
                                              column & ~(unsigned)UPPER_POINTS);
        const bool below =
            draw_crosshair_arm(painter, position->x, position->y + 1, column & UPPER_POINTS);
        if ((left || right) && (above || below))
            lit |= group_at(dots, 0).lit;
    }
    return (Glyph){BRAILLE + lit, position->style};
}

/*
 * Shows the cursor without changing its character, whose shape and colours are all that the
 * `neighbours` overlay has at these scales. It underlines the character, and points at it from the
 * nearest empty character in each direction.
 */
static void point_at_cursor(const Painter *painter, const PackedCursor *position)
{
    const bool is_braille = painter->layout.x.character == 2;
    const int down = is_braille ? position->down : 3 * position->down;
    const unsigned row = points[down][0] | points[down][1];
    const unsigned column = !is_braille        ? ALL_POINTS
                            : position->across ? ALL_POINTS ^ LEFT_POINTS
                                               : LEFT_POINTS;
    static const Point directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (size_t i = 0; i < LENGTH(directions); i++) {
        int x = position->x, y = position->y;
        Glyph *glyph;
        do {
            x += (int)directions[i].x;
            y += (int)directions[i].y;
            glyph = area_has(painter->clip, x, y) ? canvas_at(painter->canvas, x, y) : NULL;
        } while (glyph && glyph->character != ' ');
        if (!glyph)
            continue;
        /* Without colour, braille would look like cells. */
        glyph->character = painter->coloured && painter->unicode
                               ? BRAILLE + (directions[i].x ? row : column)
                               : (uint32_t) "><v^"[i];
        glyph->style.foreground = painter->colours->cursor;
        glyph->style.flags |= STYLE_BOLD;
    }
    canvas_at(painter->canvas, position->x, position->y)->style.flags |= STYLE_UNDERLINE;
}

static bool shows_a_fate(const Painter *painter, const DotRows *dots)
{
    for (int down = 0; down < painter->layout.y.character; down++)
        for (int across = 0; across < painter->layout.x.character; across++)
            if (dots->rows[down][across].fate > CELL_STAYS_DEAD)
                return true;
    return false;
}

void packed_cells_draw_cursor(const Painter *painter)
{
    const ViewportLayout *layout = &painter->layout;
    const ThemeColours *colours = painter->colours;
    PackedCursor position;
    if (!viewport_position(painter->scene->viewport, painter->scene->cursor, &position.x,
                           &position.y) ||
        !area_has(painter->clip, position.x, position.y))
        return;
    const Point dot = layout_nearest_repeat(layout, painter->cursor);
    position.across = (int)((layout_left_of(layout, dot) - layout->x.start) % layout->x.character);
    position.down = (int)((layout_top_of(layout, dot.y) - layout->y.start) % layout->y.character);

    DotRows dots;
    read_dot_rows(painter, position.x, position.y, 1, &dots);
    if (shows_a_fate(painter, &dots)) {
        point_at_cursor(painter, &position);
        return;
    }
    const Dot under = dots.rows[position.down][position.across];
    position.filled = painter_has_cell(painter, under) || under.kind == DOT_FLOATING;
    position.style = (Style){
        colours->on_fill, (int16_t)(position.filled ? colours->cursor_alive : colours->cursor), 0};
    if (!painter->coloured)
        position.style.flags = STYLE_REVERSE | (position.filled ? STYLE_BOLD | STYLE_UNDERLINE : 0);
    *canvas_at(painter->canvas, position.x, position.y) =
        layout->x.character == 1 ? halves_cursor(painter, &dots, &position)
                                 : braille_cursor(painter, &dots, &position);
}
