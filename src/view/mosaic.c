/* Cells that share a character: half blocks at the small scale, and braille from micro on. */
#include "painter.h"

#include "tlife/base/memory.h"

enum { BRAILLE = 0x2800, LEFT_POINTS = 0x47, UPPER_POINTS = 0x1B, ALL_POINTS = 0xFF };

static const uint8_t points[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

/* The dots of a run of characters. */
typedef struct {
    Dot rows[4][STRIP];
} Band;

static void read_band(const Painter *painter, int x, int y, int count, Band *band)
{
    const Layout *layout = &painter->layout;
    const int rows = layout->x.character == 2 ? 4 : 2;
    for (int down = 0; down < rows; down++)
        dots_read(painter, painter_dot_at(painter, x, y, down), count * layout->x.character,
                  band->rows[down]);
}

/* Where ink alone cannot tell: 0 for nothing, 1 for something faint and 2 for a live cell. */
static int weight(Dot dot)
{
    return (dot.kind >= DOT_GHOST) + (dot.kind >= DOT_ALIVE);
}

static Glyph halves_by_shape(const Painter *painter, Dot upper, Dot lower)
{
    const bool selected = upper.selected || lower.selected;
    const int shape = 3 * weight(upper) + weight(lower);
    Glyph glyph = {(painter->unicode ? U" ▖▄▘▌▙▀▛█" : U" .o':i\"!8")[shape],
                   painter_paper(painter, selected)};
    if (shape == 0)
        glyph.character = painter_blank(painter, selected);
    else
        glyph.style.foreground = (upper.kind >= lower.kind ? upper : lower).foreground;
    if (!painter->coloured && MAX(upper.kind, lower.kind) == DOT_FLOATING)
        glyph.style.flags |= STYLE_BOLD | STYLE_UNDERLINE;
    return glyph;
}

static bool is_solid(Dot dot)
{
    return dot.kind >= DOT_DYING || dot.fate == FATE_BORN ||
           (dot.kind == DOT_GHOST && dot.texture == TEXTURE_SOLID);
}

static int16_t half_colour(const Painter *painter, Dot dot)
{
    return (int16_t)(is_solid(dot) ? dot.foreground
                                   : painter_paper(painter, dot.selected).background);
}

static Glyph halves_by_colour(const Painter *painter, Dot upper, Dot lower)
{
    const int16_t above = half_colour(painter, upper), below = half_colour(painter, lower);
    const Style background = painter_paper(painter, upper.selected);
    if (!is_solid(upper) && !is_solid(lower) && above == below) {
        const Dot ghost = upper.kind == DOT_GHOST ? upper : lower;
        return ghost.kind == DOT_GHOST ? (Glyph){U'░', {ghost.foreground, background.background, 0}}
                                       : (Glyph){' ', background};
    }
    if (above == below)
        return seamless((Glyph){U'█', {above, background.background, 0}});
    /* The terminal's own background can be the paper, but never the ink. */
    const bool lower_leads = !is_solid(upper) && (is_solid(lower) || lower.selected);
    return lower_leads ? (Glyph){U'▄', {below, above, 0}} : (Glyph){U'▀', {above, below, 0}};
}

static Glyph halves(const Painter *painter, Dot upper, Dot lower)
{
    return painter->coloured && painter->unicode ? halves_by_colour(painter, upper, lower)
                                                 : halves_by_shape(painter, upper, lower);
}

/* What the eight dots of a braille character come to. */
typedef struct {
    /* The points of the cells, or of the ghosts if there are no cells. */
    unsigned lit;
    Dot foremost;
    int value_sum;
    bool selected;
} Cluster;

static inline Cluster cluster_at(const Band *band, int column)
{
    unsigned cells = 0, ghosts = 0, best = 0, sum = 0;
    bool selected = false;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        const Dot *dot = &band->rows[i / 2][2 * (unsigned)column + i % 2];
        cells |= points[i / 2][i % 2] * (unsigned)(dot->kind >= DOT_DYING);
        ghosts |= points[i / 2][i % 2] * (unsigned)(dot->kind == DOT_GHOST);
        best = MAX(best, (unsigned)dot->kind << 3 | i);
        sum += dot->value;
        selected |= dot->selected;
    }
    return (Cluster){cells ? cells : ghosts,
                     band->rows[best % 8 / 2][2 * (unsigned)column + best % 2], (int)sum, selected};
}

/* From 0 to DENSITY_LEVELS - 1, finest at the low end, where settled patterns are. */
enum { DENSITY_LEVELS = 6 };

static int density_level(const Cluster *cluster)
{
    static const int thresholds[DENSITY_LEVELS - 1] = {4, 12, 28, 64, 128};
    int level = 0;
    for (size_t i = 0; i < LENGTH(thresholds); i++)
        level += cluster->value_sum >= 8 * thresholds[i];
    return level;
}

static uint32_t points_in_ascii(unsigned lit)
{
    const int count = __builtin_popcount(lit);
    if (count > 2)
        return (uint32_t) "+**%#@"[count - 3];
    return !(lit & UPPER_POINTS) ? '.' : lit & ~(unsigned)UPPER_POINTS ? ':' : '\'';
}

static uint32_t cluster_character(const Painter *painter, const Cluster *cluster)
{
    const bool shaded = painter->layout.shift > 0 && cluster->foremost.kind == DOT_ALIVE;
    if (painter->unicode) {
        /* Points alone cannot show how dense a full character is. */
        if (shaded && !painter->coloured && cluster->lit == ALL_POINTS)
            return U"⣿⣿⣿░▒▓"[density_level(cluster)];
        return BRAILLE + cluster->lit;
    }
    if (shaded && __builtin_popcount(cluster->lit) > 2)
        return (uint32_t) ":-+*#@"[density_level(cluster)];
    return points_in_ascii(cluster->lit);
}

static Glyph braille(const Painter *painter, const Cluster *cluster)
{
    Glyph glyph = {' ', painter_paper(painter, cluster->selected)};
    if (cluster->selected && !painter->coloured)
        glyph.style.flags |= STYLE_REVERSE;
    if (!cluster->lit)
        return glyph;

    glyph.character = cluster_character(painter, cluster);
    glyph.style.foreground = cluster->foremost.foreground;
    const DotKind kind = cluster->foremost.kind;
    if (!painter->coloured && kind != DOT_ALIVE)
        glyph.style.flags |= kind == DOT_FLOATING ? STYLE_BOLD | STYLE_UNDERLINE : STYLE_DIM;
    else if (painter->layout.shift > 0 && kind == DOT_ALIVE && !painter->marks.dots &&
             !cluster->selected)
        glyph.style.foreground =
            ramp_at(&painter->inks->density, density_level(cluster), DENSITY_LEVELS);
    return glyph;
}

void mosaic_draw(const Painter *painter)
{
    const Area clip = painter->clip;
    const int across = painter->layout.x.character;
    Band band;
    for (int y = clip.y; y < clip.y + clip.height; y++) {
        for (int x = clip.x; x < clip.x + clip.width; x += STRIP / across) {
            const int count = MIN(clip.x + clip.width - x, STRIP / across);
            Glyph *glyphs = canvas_at(painter->canvas, x, y);
            read_band(painter, x, y, count, &band);
            for (int i = 0; i < count && across == 1; i++)
                glyphs[i] = halves(painter, band.rows[0][i], band.rows[1][i]);
            for (int i = 0; i < count && across == 2; i++) {
                const Cluster cluster = cluster_at(&band, i);
                glyphs[i] = braille(painter, &cluster);
            }
        }
    }
}

/* The cursor's character, and its pixel within that. */
typedef struct {
    int x, y, across, down;
    bool filled;
    /* The cursor's colour, as paper. */
    Style style;
} Spot;

static Glyph halves_cursor(const Painter *painter, const Band *band, const Spot *spot)
{
    if (!painter->coloured || !painter->unicode)
        return (Glyph){(painter->unicode ? U"△▽▲▼" : U"^vAV")[2 * spot->filled + spot->down],
                       spot->style};
    const int16_t other = half_colour(painter, band->rows[!spot->down][0]);
    return (Glyph){spot->down ? U'▄' : U'▀', {spot->style.background, other, 0}};
}

/* Draws one arm of the cross-hairs if the character there is free. */
static bool draw_hair(const Painter *painter, int x, int y, unsigned lit)
{
    Glyph *glyph = area_has(painter->clip, x, y) ? canvas_at(painter->canvas, x, y) : NULL;
    if (!glyph || glyph->character != ' ')
        return false;
    glyph->character = BRAILLE + lit;
    glyph->style.foreground = painter->inks->cursor;
    return true;
}

/* Cross-hairs single out the cursor's point. Where they have no room, it shows alone. */
static Glyph braille_cursor(const Painter *painter, const Band *band, const Spot *spot)
{
    if (!painter->unicode) {
        const int place = 2 * spot->down + spot->across;
        return (Glyph){(uint32_t)((spot->filled ? 'A' : '1') + place), spot->style};
    }
    unsigned lit = points[spot->down][spot->across];
    if (painter->coloured) {
        const unsigned row = points[spot->down][0] | points[spot->down][1];
        const unsigned column = spot->across ? ALL_POINTS ^ LEFT_POINTS : LEFT_POINTS;
        const bool left = draw_hair(painter, spot->x - 1, spot->y, row);
        const bool right = draw_hair(painter, spot->x + 1, spot->y, row);
        const bool above =
            draw_hair(painter, spot->x, spot->y - 1, column & ~(unsigned)UPPER_POINTS);
        const bool below = draw_hair(painter, spot->x, spot->y + 1, column & UPPER_POINTS);
        if ((left || right) && (above || below))
            lit |= cluster_at(band, 0).lit;
    }
    return (Glyph){BRAILLE + lit, spot->style};
}

void mosaic_draw_cursor(const Painter *painter)
{
    const Layout *layout = &painter->layout;
    const Inks *inks = painter->inks;
    Spot spot;
    if (!viewport_position(painter->scene->viewport, painter->scene->cursor, &spot.x, &spot.y) ||
        !area_has(painter->clip, spot.x, spot.y))
        return;
    const Point dot = layout_nearest_repeat(layout, painter->cursor);
    spot.across = (int)((layout_left_of(layout, dot) - layout->x.start) % layout->x.character);
    spot.down = (int)((layout_top_of(layout, dot.y) - layout->y.start) % layout->y.character);

    Band band;
    read_band(painter, spot.x, spot.y, 1, &band);
    const Dot under = band.rows[spot.down][spot.across];
    spot.filled = under.value != 0 || under.kind == DOT_FLOATING;
    spot.style =
        (Style){inks->on_fill, (int16_t)(spot.filled ? inks->cursor_alive : inks->cursor), 0};
    if (!painter->coloured)
        spot.style.flags = STYLE_REVERSE | (spot.filled ? STYLE_BOLD | STYLE_UNDERLINE : 0);
    *canvas_at(painter->canvas, spot.x, spot.y) = layout->x.character == 1
                                                      ? halves_cursor(painter, &band, &spot)
                                                      : braille_cursor(painter, &band, &spot);
}
