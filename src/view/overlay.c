/*
 * Samples what is drawn over the cells: a floating paste, its ghost, highlighted cells, and guide
 * lines.
 */
#include "painter.h"

#include <string.h>

/* In an image, highlights are thickened once a cell is narrower than this many pixels. */
#define SMALLEST_PLAIN_HIGHLIGHT 0.7

/*
 * Fills `sample` for the viewport's window, calling `source` once for each visible repeat of the
 * grid. When out of memory, the cells are left out.
 */
static void sample_repeats(const Painter *painter, CellSource source, Sample *sample)
{
    const ViewportLayout *layout = &painter->layout;
    const SampleWindow window = viewport_window(painter->scene->viewport);
    Sample part = {0};
    if (!sample_reset(sample, window))
        return;
    for (int32_t row = 0, height; row < window.height; row += height) {
        height = window.height - row;
        for (int32_t column = 0, width; column < window.width; column += width) {
            const Point wrapped = layout_wrap(layout, (Point){window.x + column, window.y + row});
            width = window.width - column;
            if (layout->x.wraps)
                width = (int32_t)MIN(width, layout->grid.right - wrapped.x);
            if (layout->y.wraps)
                height = (int32_t)MIN(height, layout->grid.bottom - wrapped.y);
            if (!sample_reset(&part,
                              (SampleWindow){wrapped.x, wrapped.y, width, height, window.shift}))
                continue;
            source.sample(source.cells, &part);
            for (int32_t i = 0; i < height; i++)
                memcpy(sample_row(sample, row + i) + column, sample_row(&part, i), (size_t)width);
        }
    }
    sample_free(&part);
}

static void sample_pattern(const void *pattern, Sample *sample)
{
    pattern_sample(pattern, sample);
}

void overlay_sample_pattern(const Painter *painter, const Pattern *pattern, Sample *sample)
{
    sample_repeats(painter, (CellSource){sample_pattern, pattern}, sample);
}

static void mark_if_free(Sample *sample, int128 column, int128 row, OverlayMark mark)
{
    if (column < 0 || column >= sample->window.width || row < 0 || row >= sample->window.height)
        return;
    uint8_t *dot = sample_row(sample, (int64_t)row) + (ptrdiff_t)column;
    *dot = *dot ? *dot : (uint8_t)mark;
}

static void thicken_highlights(Sample *sample)
{
    for (int row = 0; row < sample->window.height; row++) {
        const uint8_t *first = sample_row(sample, row), *end = first + sample->window.width;
        for (const uint8_t *dot = first;
             (dot = memchr(dot, OVERLAY_HIGHLIGHT, (size_t)(end - dot))); dot++)
            for (int i = 0; i < 9; i++)
                mark_if_free(sample, dot - first + i % 3 - 1, row + i / 3 - 1, OVERLAY_HALO);
    }
}

/* Whether guide lines are as solid as cells, for lack of a texture. They are then dotted. */
static bool has_solid_guides(const Painter *painter)
{
    return painter->layout.is_image
               ? viewport_cell_size(painter->scene->viewport) >= 2
               : painter->layout.x.dot == 1 && painter->layout.x.character == 1;
}

/* A solid dot of a guide line beside a cell would seem to be part of the object. */
static bool is_beside_cell(const Painter *painter, int128 column, int128 row, SampleWindow window)
{
    bool is_beside = false;
    for (int i = 0; i < 9 && painter->cells.window.shift == 0; i++)
        is_beside |= sample_at(&painter->cells, (int64_t)(window.x + column + i % 3 - 1),
                               (int64_t)(window.y + row + i / 3 - 1)) != 0;
    return is_beside;
}

/* Marks one dot in each column that the line crosses, or in each row if it is steep. */
static void draw_guide(const Painter *painter, GuideLine line, Sample *sample)
{
    const SampleWindow window = sample->window;
    const int128 side = (int128)1 << window.shift;
    const Point dot = layout_dot_of(&painter->layout, line.from);
    const Point shown = layout_shown_dot(&painter->layout, line.from);
    /* These count cells from the corner of the window. */
    const int128 from[] = {line.from.x + ((int128)shown.x - dot.x - window.x) * side,
                           line.from.y + ((int128)shown.y - dot.y - window.y) * side};
    const int128 step[] = {line.step.x, line.step.y};
    const int along = MAX(step[1], -step[1]) > MAX(step[0], -step[0]), across = !along;
    const int sign = step[along] < 0 ? -1 : 1;
    const int64_t length = (int64_t)MAX(step[along] * sign, 1);
    const bool is_dotted = has_solid_guides(painter);
    for (int index = 0; index < (along ? window.height : window.width); index++) {
        const int128 ahead = (index - (from[along] >> window.shift)) * sign * side;
        if (ahead < 0 || ahead > (line.is_endless ? INT64_MAX : step[along] * sign) ||
            (is_dotted && (length - ahead) % 2))
            continue;
        const int128 other =
            (from[across] + floor_div(ahead * step[across] + length / 2, length)) >> window.shift;
        const int128 column = along ? other : index, row = along ? index : other;
        if (!is_dotted || !is_beside_cell(painter, column, row, window))
            mark_if_free(sample, column, row, line.is_endless ? OVERLAY_PATH : OVERLAY_RULER);
    }
}

static void draw_ghost(const Painter *painter, Sample *sample)
{
    Sample ghost = {0};
    overlay_sample_pattern(painter, painter->scene->ghost, &ghost);
    for (size_t i = 0; ghost.dots && i < window_dots(ghost.window); i++)
        if (ghost.dots[i] && !sample->dots[i])
            sample->dots[i] = OVERLAY_GHOST;
    sample_free(&ghost);
}

void overlay_prepare(Painter *painter)
{
    const Scene *scene = painter->scene;
    if (scene->highlighted.sample)
        sample_repeats(painter, scene->highlighted, &painter->overlay);
    else if (scene->guide_count || scene->ghost)
        sample_reset(&painter->overlay, viewport_window(scene->viewport));
    if (!painter->overlay.dots)
        return;
    if (painter->layout.is_image && viewport_cell_size(scene->viewport) < SMALLEST_PLAIN_HIGHLIGHT)
        thicken_highlights(&painter->overlay);
    for (size_t i = 0; i < scene->guide_count; i++)
        draw_guide(painter, scene->guides[i], &painter->overlay);
    if (scene->ghost)
        draw_ghost(painter, &painter->overlay);
}

bool overlay_has_marks(const Painter *painter, Point first, int count)
{
    static const uint8_t none[MAX_DOT_RUN];
    uint8_t marks[MAX_DOT_RUN];
    if (!painter->overlay.dots)
        return false;
    sample_read_row(&painter->overlay, first, count, marks);
    return memcmp(marks, none, (size_t)count) != 0;
}

/* A ghost covers whole areas, which in the colour of a line would outshine the cells. */
static int16_t faint_colour(const Painter *painter, OverlayMark mark)
{
    if (mark == OVERLAY_GHOST && has_solid_guides(painter))
        return painter->colours->grid;
    return (int16_t)(mark == OVERLAY_PATH ? painter->colours->cursor : painter->colours->faint);
}

void overlay_apply(const Painter *painter, Point first, int count, Dot *dots)
{
    const ThemeColours *colours = painter->colours;
    uint8_t marks[MAX_DOT_RUN];
    sample_read_row(&painter->overlay, first, count, marks);
    for (int i = 0; i < count; i++) {
        Dot *dot = &dots[i];
        if (!marks[i] || dot->fate > CELL_STAYS_DEAD)
            continue;
        if (marks[i] <= OVERLAY_HALO) {
            dot->kind = DOT_HIGHLIGHTED;
            dot->foreground = colours->error;
            dot->texture = painter->coloured ? TEXTURE_SOLID : TEXTURE_DARK;
            dot->is_background = false;
        } else if (dot->kind <= DOT_FAINT) {
            dot->kind = DOT_FAINT;
            dot->foreground = faint_colour(painter, marks[i]);
            dot->texture = has_solid_guides(painter) ? TEXTURE_SOLID : TEXTURE_LIGHT;
            dot->is_background = false;
        }
    }
}
