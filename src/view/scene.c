/* Draws a scene in layers: the cells, the grid lines, the grid's edge and the cursor. */
#include "tlife/view/scene.h"

#include "image_painter.h"
#include "marks.h"
#include "pixel_colours.h"

static Painter swatch_painter(Canvas *canvas, const Theme *theme, const Scene *scene)
{
    const ThemeColours *colours = theme_colours(theme, canvas->display);
    return (Painter){.canvas = canvas,
                     .scene = scene,
                     .display = canvas->display,
                     .colours = colours,
                     .clip = canvas_area(canvas),
                     .unicode = canvas->display.unicode,
                     .coloured = has_any_colour(colours)};
}

void scene_draw_swatch(Canvas *canvas, int x, int y, const Theme *theme, const Rule *rule,
                       uint8_t state)
{
    const Scene scene = {.rule = rule};
    const Painter painter = swatch_painter(canvas, theme, &scene);
    squares_draw_swatch(&painter, x, y, dots_for_state(&painter, state));
}

void scene_draw_period_swatch(Canvas *canvas, int x, int y, const Theme *theme, int rank)
{
    const Scene scene = {.rule = rule_life()};
    const Painter painter = swatch_painter(canvas, theme, &scene);
    squares_draw_swatch(&painter, x, y, period_dot(&painter, rank ? rank : MARK_STATOR, true));
}

static void draw_image(const Painter *painter, const Theme *theme)
{
    Canvas *canvas = painter->canvas;
    /* For a frame after the font has changed, the viewport may still be for the old one. */
    if (!character_size_equal(painter->scene->viewport->character, canvas->display.character) ||
        !pixel_colours_begin(canvas, painter->clip, theme)) {
        canvas_fill(canvas, painter->clip, ' ', theme_style(theme, canvas->display, ROLE_TEXT));
        return;
    }
    image_cells_draw(painter, canvas_pixels(canvas, painter->clip));
    image_lines_draw(painter, canvas_pixels(canvas, painter->clip));
}

static void draw_characters(const Painter *painter)
{
    const bool shares_characters = painter->layout.x.dot == 1;
    canvas_fill(painter->canvas, painter->clip, ' ', painter_blank_style(painter, false));
    if (shares_characters)
        packed_cells_draw(painter);
    else
        squares_draw(painter);
    grid_lines_draw(painter);
    if (!painter->scene->hides_edge)
        edge_draw(painter);
    if (painter->layout.x.character == 2 && painter->coloured)
        packed_cells_colour_gaps(painter);
    if (shares_characters && painter->second)
        packed_cells_draw_cursor(painter->second);
    if (shares_characters && painter->scene->has_cursor)
        packed_cells_draw_cursor(painter);
}

/* The second cursor is drawn by the code for the first, from these altered copies. */
typedef struct {
    Painter painter;
    Scene scene;
    ThemeColours colours;
} SecondCursor;

static const Painter *prepare_second_cursor(SecondCursor *second, const Painter *first)
{
    const ViewportLayout *layout = &first->layout;
    *second = (SecondCursor){*first, *first->scene, *first->colours};
    second->scene.cursor = first->scene->second_cursor;
    second->colours.cursor = second->colours.cursor_alive = first->colours->floating;
    second->painter.scene = &second->scene;
    second->painter.colours = &second->colours;
    second->painter.cursor = layout_wrap(layout, layout_dot_of(layout, second->scene.cursor));
    second->painter.is_second = true;
    return &second->painter;
}

void scene_draw(Canvas *canvas, const Scene *scene)
{
    const Theme *theme = scene->theme ? scene->theme : theme_at(0);
    const bool is_image = viewport_uses_pixels(scene->viewport);
    Painter painter = {
        .canvas = canvas,
        .scene = scene,
        .display = is_image ? display_for_pixels(canvas->display) : canvas->display,
        .layout = layout_of(scene->viewport),
        .clip = area_intersection(scene->viewport->area, canvas_area(canvas)),
        .unicode = is_image || canvas->display.unicode,
    };
    painter.colours = theme_colours(theme, painter.display);
    painter.coloured = has_any_colour(painter.colours);
    /* Without colour, bold marks a paste. With eight colours, bold black shows as grey. */
    painter.braille_flags = painter.colours->alive > COLOUR_BLACK ? STYLE_BOLD : 0;
    if (painter.clip.width == 0)
        return;

    SecondCursor second;
    dots_prepare(&painter);
    if (scene->has_second_cursor)
        painter.second = prepare_second_cursor(&second, &painter);
    if (is_image)
        draw_image(&painter, theme);
    else
        draw_characters(&painter);
    dots_release(&painter);
}
