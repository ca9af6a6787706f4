/* Decides how each dot looks, at any scale, from its state, the colouring and the overlays. */
#include "marks.h"
#include "painter.h"
#include "tlife/base/memory.h"
#include "tlife/view/colour.h"

#include <string.h>

static Dot dying_dot(const Painter *painter, int step, int steps)
{
    const Ramp *ramp = &painter->colours->dying;
    const int ramp_length = MAX(ramp->count, 1);
    Dot dot = {.kind = DOT_DYING};
    if (!painter->coloured) {
        dot.foreground = COLOUR_DEFAULT;
        dot.texture =
            (uint8_t)(steps < 3 ? TEXTURE_MEDIUM + step : TEXTURE_DARK + step * 3 / steps);
    } else if (steps <= ramp->count) {
        Ramp part = *ramp;
        part.count = (uint8_t)CLAMP(SHORT_FADE, steps, ramp->count);
        dot.foreground = ramp_at(&part, step, steps);
    } else {
        /* With more states than colours, the ramp repeats, each time with a lighter texture. */
        dot.foreground = ramp->colours[step % ramp_length];
        dot.texture = (uint8_t)(step / ramp_length % TEXTURE_COUNT);
    }
    return dot;
}

/* With eight colours, a state must not take the one that the background may have. */
static int16_t visible_colour(const Painter *painter, uint32_t rgb, Background background)
{
    const int16_t colour = nearest_display_colour(rgb, painter->display);
    const bool may_vanish = (colour == COLOUR_BLACK && background != BACKGROUND_LIGHT) ||
                            (colour == COLOUR_WHITE && background != BACKGROUND_DARK);
    return (int16_t)(may_vanish ? painter->colours->text : colour);
}

/* States that differ only in direction often share a colour, but their names tell them apart. */
static unsigned direction_in_name(const char *name)
{
    static const char *const directions[] = {"north", "east", "south", "west"};
    for (unsigned i = 0; name && i < LENGTH(directions); i++) {
        const char *word = strcasestr(name, directions[i]);
        if (word && (word == name || word[-1] == ' ') &&
            (!word[strlen(directions[i])] || word[strlen(directions[i])] == ' '))
            return i + 1;
    }
    return 0;
}

Dot dots_for_state(const Painter *painter, uint8_t state)
{
    const Rule *rule = painter->scene->rule;
    const Display display = painter->display;
    const StateKind kind = rule_state_kind(rule, state);
    const StateStyle style = rule_state_style(rule, state);
    Dot dot = {.foreground = painter->colours->alive, .kind = DOT_ALIVE};
    if (kind == STATE_DYING)
        dot = dying_dot(painter, style.fade_step, style.fade_steps);
    /* With few colours, a solid mark could not be told from a live cell. */
    if (kind == STATE_MARK && painter->coloured && painter->unicode && display.colours >= 256)
        dot = (Dot){.kind = DOT_FAINT, .is_background = true};
    else if (kind == STATE_MARK)
        dot = (Dot){
            .foreground = painter->colours->faint, .kind = DOT_FAINT, .texture = TEXTURE_LIGHT};

    const Background background = theme_background(painter->colours, display);
    uint32_t rgb;
    /* Eight colours are too few for the adjusted shades, which would lose their hue. */
    if (painter->coloured &&
        state_colour(rule, state, display.colours < 256 ? BACKGROUND_DARK : background, &rgb))
        dot.foreground = visible_colour(painter, rgb, background);
    dot.value = state;
    dot.direction = direction_in_name(style.name) & 7;
    return dot;
}

static ColouringKind colouring_kind(const Painter *painter)
{
    return painter->scene->colouring ? painter->scene->colouring->kind : COLOURING_PLAIN;
}

static Dot trail_dot(const Painter *painter, int mark)
{
    const Ramp *ramp = &painter->colours->trail;
    /* A trail can fade into the background only if the theme sets the background colour. */
    const bool fades = painter->colours->background != COLOUR_DEFAULT && painter->unicode &&
                       painter->display.colours >= 256;
    return (Dot){.foreground = ramp->colours[(MARK_MAX - mark) * ramp->count / (MARK_MAX + 1)],
                 .kind = mark ? DOT_FAINT : DOT_DEAD,
                 .texture = fades ? TEXTURE_SOLID : TEXTURE_LIGHT};
}

/* Cells at rest are dim, so that those which change stand out, and reactions most of all. */
static Dot activity_dot(const Painter *painter, int mark, bool is_alive)
{
    const ThemeColours *colours = painter->colours;
    const bool reacts = mark > MARK_CHANGED;
    if (!is_alive)
        return (Dot){.foreground = colours->error,
                     .kind = reacts ? DOT_FAINT : DOT_DEAD,
                     .texture = TEXTURE_LIGHT};
    if (mark == 0)
        return (Dot){.foreground = colours->edge,
                     .kind = DOT_ALIVE,
                     .texture = colours->edge == colours->text ? TEXTURE_MEDIUM : TEXTURE_SOLID};
    const bool is_recent = mark > MARK_CHANGED / 2;
    return (Dot){.foreground = (int16_t)(reacts      ? colours->error
                                         : is_recent ? colours->warning
                                                     : colours->joined),
                 .kind = DOT_ALIVE};
}

static Dot marked_live_dot(const Painter *painter, int mark, bool has_dying_states)
{
    /* The age at which each colour starts. The early steps are short, as most cells die young. */
    static const int ages[] = {1, 2, 3, 6, 12, 30, 80, 200};
    const ThemeColours *colours = painter->colours;
    Dot dot = {.kind = DOT_ALIVE};
    if (colouring_kind(painter) == COLOURING_COLORIZE) {
        static const int shades[SHADE_STEPS] = {0, 1, 2, 1, 0, -1, -2, -1};
        const int shade = shades[mark % SHADE_STEPS], hue = mark / SHADE_STEPS % HUE_STEPS;
        dot.foreground =
            colour_shade(colours->wheel.colours[hue * colours->wheel.count / HUE_STEPS], shade,
                         colours->darkest, colours->lightest);
        dot.texture = (uint8_t)(shade < 0 ? TEXTURE_DARK : TEXTURE_SOLID);
    } else {
        int step = 0;
        while (step + 1 < (int)LENGTH(ages) && mark >= ages[step + 1])
            step++;
        dot.foreground = ramp_at(&colours->age, step, LENGTH(ages));
        dot.texture = mark <= 1 ? TEXTURE_MEDIUM : mark < 6 ? TEXTURE_DARK : TEXTURE_SOLID;
    }
    /* Textures replace colours only where there is no colour and no dying state uses them. */
    if (painter->coloured || has_dying_states)
        dot.texture = TEXTURE_SOLID;
    return dot;
}

/*
 * Returns `sample` with its window moved to the visible repeat of a torus. This keeps a sample
 * usable after scrolling has wrapped the viewport's centre to the other side of the grid.
 */
static Sample moved_into_view(const ViewportLayout *layout, const Sample *sample)
{
    Sample moved = sample ? *sample : (Sample){0};
    if (moved.window.shift == 0) {
        const Point middle = {moved.window.x + moved.window.width / 2,
                              moved.window.y + moved.window.height / 2};
        const Point repeat = layout_nearest_repeat(layout, middle);
        moved.window.x += repeat.x - middle.x;
        moved.window.y += repeat.y - middle.y;
    }
    return moved;
}

/* The period of a cell matters more than its stage of dying. */
static void prepare_periods(Painter *painter)
{
    painter->marks_dead_dots = true;
    for (int i = 0; i <= MARK_MAX; i++) {
        painter->by_mark[0][i] = period_dot(painter, i, false);
        painter->by_mark[1][i] = period_dot(painter, i, true);
        if (painter_has_marks(painter) && painter->by_value[i].kind == DOT_DYING)
            painter->by_value[i].kind = DOT_ALIVE;
    }
}

void dots_prepare(Painter *painter)
{
    const Scene *scene = painter->scene;
    const ViewportLayout *layout = &painter->layout;
    painter->cells = moved_into_view(layout, scene->cells);
    painter->selection = layout_dots_of(layout, scene->selection);
    painter->second_selection = layout_dots_of(layout, scene->second_selection);
    painter->cursor = layout_wrap(layout, layout_dot_of(layout, scene->cursor));
    if (scene->floating)
        overlay_sample_pattern(painter, scene->floating, &painter->floating);
    overlay_prepare(painter);

    const Dot alive = {.foreground = painter->colours->alive, .kind = DOT_ALIVE};
    painter->by_value[0] = (Dot){.foreground = alive.foreground, .kind = DOT_DEAD};
    const int states = layout->shift == 0 && scene->rule ? rule_states(scene->rule) : 0;
    for (int value = 1; value < 256; value++) {
        painter->by_value[value] = value < states ? dots_for_state(painter, (uint8_t)value) : alive;
        painter->by_value[value].value = (uint8_t)value;
    }
    const ColouringKind kind = colouring_kind(painter);
    painter->shows_crowding = (kind == COLOURING_PLAIN || kind == COLOURING_TRAILS) &&
                              states <= 2 && painter->by_value[1].foreground == alive.foreground &&
                              !scene->neighbours;
    if (kind != COLOURING_PLAIN) {
        const bool has_dying_states = scene->rule && rule_has_state_kind(scene->rule, STATE_DYING);
        painter->marks = moved_into_view(layout, &scene->colouring->marks);
        const bool is_activity = kind == COLOURING_ACTIVITY;
        painter->marks_dead_dots = kind == COLOURING_TRAILS || is_activity;
        painter->marks_live_dots = kind != COLOURING_TRAILS;
        if (kind == COLOURING_PERIOD)
            prepare_periods(painter);
        for (int mark = 0; kind != COLOURING_PERIOD && mark <= MARK_MAX; mark++) {
            painter->by_mark[0][mark] =
                is_activity ? activity_dot(painter, mark, false) : trail_dot(painter, mark);
            painter->by_mark[1][mark] = is_activity
                                            ? activity_dot(painter, mark, true)
                                            : marked_live_dot(painter, mark, has_dying_states);
        }
    }
}

void dots_release(Painter *painter)
{
    sample_free(&painter->floating);
    sample_free(&painter->overlay);
}

/* The highest value of the sample's dots that lie in `dot`, which is larger by `shift`. */
static uint8_t highest_within(const Sample *sample, Point dot, int shift)
{
    const SampleWindow window = sample->window;
    const int64_t side = (int64_t)1 << shift;
    const Rect part = rect_intersection(
        (Rect){dot.x * side, dot.y * side, dot.x * side + side, dot.y * side + side},
        (Rect){window.x, window.y, window.x + window.width, window.y + window.height});
    uint8_t highest = 0;
    for (int64_t y = part.top; y < part.bottom; y++)
        for (int64_t x = part.left; x < part.right; x++)
            highest = (uint8_t)MAX(highest, sample_at(sample, x, y));
    return highest;
}

void dots_read_values(const Painter *painter, Point first, int count, uint8_t *values)
{
    const Sample *cells = &painter->cells;
    const int from = cells->window.shift, to = painter->layout.shift;
    if (from == to) {
        sample_read_row(cells, first, count, values);
        return;
    }
    for (int i = 0; i < count; i++) {
        const Point dot = rect_nearest(painter->layout.grid, (Point){first.x + i, first.y});
        const int64_t side = (int64_t)1 << to;
        const uint8_t value = to > from
                                  ? highest_within(cells, dot, to - from)
                                  : sample_at(cells, dot.x * side >> from, dot.y * side >> from);
        values[i] = to == 0 ? value > 0 : value;
    }
}

static void apply_colouring(const Painter *painter, Point first, int count, Dot *dots)
{
    uint8_t marks[MAX_DOT_RUN];
    sample_read_row(&painter->marks, first, count, marks);
    for (int i = 0; i < count; i++) {
        /* This indexes instead of branching, because a busy grid makes a branch unpredictable. */
        const Dot *const choices[] = {&dots[i],
                                      &painter->by_mark[dots[i].kind == DOT_ALIVE][marks[i]]};
        const uint8_t value = dots[i].value;
        dots[i] = *choices[painter_marks_dot(painter, dots[i])];
        dots[i].value = value;
    }
}

static void show_fate(const Painter *painter, Dot *dot, uint8_t next_state)
{
    const bool lives = painter->by_value[next_state].kind == DOT_ALIVE;
    const DotKind now = painter->by_value[dot->value].kind;
    if (now == DOT_ALIVE) {
        dot->fate = lives ? CELL_SURVIVES : CELL_DIES;
        dot->foreground = (int16_t)(lives ? painter->colours->alive : painter->colours->error);
        dot->texture = TEXTURE_SOLID;
    } else if (now == DOT_DEAD || lives) {
        dot->fate = lives ? CELL_BORN : CELL_STAYS_DEAD;
        dot->kind = lives ? DOT_FAINT : DOT_DEAD;
        dot->is_background = false;
        dot->foreground = painter->colours->joined;
        dot->texture = TEXTURE_LIGHT;
    }
}

/* Applies the `neighbours` overlay if it is on, and otherwise `sharp`. */
static void apply_neighbours(const Painter *painter, Point first, int count, Dot *dots)
{
    enum { STRIDE = MAX_DOT_RUN + 2 * WINDOW_MARGIN };
    const Rule *rule = painter->scene->rule;
    const int range = rule_range(rule);
    if (range > WINDOW_MARGIN)
        return;
    uint8_t states[(2 * WINDOW_MARGIN + 1) * STRIDE];
    for (ptrdiff_t y = 0; y <= 2 * (ptrdiff_t)range; y++)
        dots_read_values(painter, (Point){first.x - range, first.y - range + y}, count + 2 * range,
                         states + y * STRIDE);
    const Rect grid = boundary_rect(&painter->scene->viewport->boundary);
    const CellRow row = {states + (ptrdiff_t)range * STRIDE + range, STRIDE, count,
                         triangle_position(grid, first)};
    uint32_t counts[MAX_DOT_RUN];
    rule_count_neighbours(rule, row, counts);

    if (painter->scene->neighbours) {
        uint8_t next[MAX_DOT_RUN];
        rule_next_states(rule, row, next);
        for (int i = 0; i < count; i++) {
            dots[i].neighbours = (uint8_t)MIN(counts[i], MANY_NEIGHBOURS);
            show_fate(painter, &dots[i], next[i]);
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        const uint8_t kinds[] = {dots[i].kind, DOT_DEAD};
        dots[i].kind = kinds[(dots[i].kind == DOT_ALIVE) & (counts[i] < 2)];
    }
}

static void apply_floating(const Painter *painter, Point first, int count, Dot *dots)
{
    uint8_t values[MAX_DOT_RUN];
    sample_read_row(&painter->floating, first, count, values);
    for (int i = 0; i < count; i++) {
        if (!values[i])
            continue;
        const bool covers = painter_has_cell(painter, dots[i]);
        const bool plain = painter->coloured && painter->unicode;
        dots[i].foreground = painter->colours->floating;
        dots[i].is_background = false;
        dots[i].fate = CELL_FATE_UNSHOWN;
        if (painter->by_value[values[i]].kind == DOT_FAINT && !covers) {
            dots[i].kind = DOT_FAINT;
            dots[i].texture = TEXTURE_LIGHT;
            continue;
        }
        dots[i].kind = DOT_FLOATING;
        dots[i].texture = covers ? TEXTURE_DARK : plain ? TEXTURE_SOLID : TEXTURE_MEDIUM;
    }
}

static void apply_selection(const Painter *painter, Point first, int count, Dot *dots)
{
    const ViewportLayout *layout = &painter->layout;
    Point dot = layout_wrap(layout, first);
    for (int i = 0; i < count; i++) {
        dots[i].selected =
            rect_has(painter->selection, dot) || rect_has(painter->second_selection, dot);
        if (dots[i].selected && dots[i].kind == DOT_ALIVE && dots[i].fate == CELL_FATE_UNSHOWN)
            dots[i].foreground = painter->colours->selected;
        /* The selection is a background too, and has to show through. */
        if (dots[i].selected && dots[i].is_background) {
            dots[i].is_background = false;
            dots[i].texture = TEXTURE_MEDIUM;
        }
        if (++dot.x == layout->grid.right && layout->x.wraps)
            dot.x = layout->grid.left;
    }
}

/* Makes the dots that lie outside the grid DOT_OUTSIDE, which is 0. */
static void clip_to_grid(const Painter *painter, Point first, int count, Dot *dots)
{
    const ViewportLayout *layout = &painter->layout;
    const Rect grid = layout->grid;
    int from = 0, to = count;
    if (!layout->y.wraps && (first.y < grid.top || first.y >= grid.bottom)) {
        to = 0;
    } else if (!layout->x.wraps) {
        from = (int)CLAMP((int128)grid.left - first.x, 0, count);
        to = (int)CLAMP((int128)grid.right - first.x, 0, count);
    }
    memset(dots, 0, (size_t)from * sizeof *dots);
    memset(dots + to, 0, (size_t)(count - to) * sizeof *dots);
}

void dots_read(const Painter *painter, Point first, int count, Dot *dots)
{
    const Scene *scene = painter->scene;
    uint8_t values[MAX_DOT_RUN];
    dots_read_values(painter, first, count, values);
    for (int i = 0; i < count; i++)
        dots[i] = painter->by_value[values[i]];

    if (painter_has_marks(painter))
        apply_colouring(painter, first, count, dots);
    if ((scene->sharp || scene->neighbours) && scene->rule && painter->layout.shift == 0)
        apply_neighbours(painter, first, count, dots);
    if (painter->overlay.dots)
        overlay_apply(painter, first, count, dots);
    if (painter->floating.dots)
        apply_floating(painter, first, count, dots);
    if (!rect_is_empty(painter->selection) || !rect_is_empty(painter->second_selection))
        apply_selection(painter, first, count, dots);
    clip_to_grid(painter, first, count, dots);
}
