/* Commands that change what is seen and how, and never the cells. */
#include "commands.h"

#include <string.h>

void view_zoom(App *app, int scale, Point anchor)
{
    app->look.keep_fitting = false;
    viewport_zoom(&app->viewport, CLAMP(scale, SCALE_MACRO, SCALE_FARTHEST), anchor);
}

static bool zoom_by(App *app, const Call *call, int direction)
{
    const int steps = (int)CLAMP(call->count, 1, SCALE_FARTHEST);
    const bool sees_cursor = viewport_shows(&app->viewport, app->cursor);
    view_zoom(app, app->viewport.scale + direction * steps,
              sees_cursor ? app->cursor : app->viewport.centre);
    if (sees_cursor)
        viewport_reveal(&app->viewport, app->cursor);
    return true;
}

bool cmd_zoom_in(App *app, const Call *call, Error *error)
{
    (void)error;
    return zoom_by(app, call, -1);
}

bool cmd_zoom_out(App *app, const Call *call, Error *error)
{
    (void)error;
    return zoom_by(app, call, 1);
}

bool cmd_scale(App *app, const Call *call, Error *error)
{
    int scale;
    if (!scale_parse(call->text, &scale, error))
        return false;
    app->look.home_scale = MIN(scale, SCALE_MICRO);
    viewport_zoom(&app->viewport, scale, app->cursor);
    viewport_reveal(&app->viewport, app->cursor);
    return true;
}

bool cmd_fit(App *app, const Call *call, Error *error)
{
    (void)call, (void)error;
    camera_fit(app);
    return true;
}

/* Sets one of the switches, and says how it stands. */
static bool flip_switch(App *app, const Call *call, bool *value, const char *name, Error *error)
{
    if (!call_switch(call, value, error))
        return false;
    if (name)
        message_say(app, "%s %s.", name, *value ? "on" : "off");
    return true;
}

bool cmd_keep_fitting(App *app, const Call *call, Error *error)
{
    return flip_switch(app, call, &app->look.keep_fitting, "Keep fitting", error);
}

bool cmd_centre(App *app, const Call *call, Error *error)
{
    (void)call, (void)error;
    app->look.keep_fitting = false;
    app->viewport.centre = app->cursor;
    return true;
}

bool cmd_page(App *app, const Call *call, Error *error)
{
    const bool is_vertical = !strcmp(call->text, "up") || !strcmp(call->text, "down");
    if (!is_vertical && strcmp(call->text, "left") != 0 && strcmp(call->text, "right") != 0)
        return call_refuse(call, error);
    const Rect seen = viewport_visible(&app->viewport);
    const uint64_t cells = is_vertical ? rect_height(seen) : rect_width(seen);
    const uint64_t dots = cells >> MAX(app->viewport.scale - SCALE_MICRO, 0);
    return command_run(app, call->text, MAX(dots * 3 / 4, 1) * CLAMP(call->count, 1, INT32_MAX),
                       error);
}

bool cmd_grid(App *app, const Call *call, Error *error)
{
    return flip_switch(app, call, &app->look.grid, "Grid", error);
}

bool cmd_sharp(App *app, const Call *call, Error *error)
{
    if (!flip_switch(app, call, &app->look.sharp, NULL, error))
        return false;
    /* Farther out, the message line says instead that it hides nothing. */
    if (!app->look.sharp || app->viewport.scale <= SCALE_MICRO)
        message_say(app, "Sharp %s.", app->look.sharp ? "on" : "off");
    return true;
}

bool cmd_neighbours(App *app, const Call *call, Error *error)
{
    if (!flip_switch(app, call, &app->look.neighbours, NULL, error))
        return false;
    if (app->look.neighbours && app->viewport.scale > SCALE_DEFAULT)
        message_say(app, "Zoom in with %s to see the counts.", board_key(app, "zoom-in").text);
    return true;
}

bool cmd_graph(App *app, const Call *call, Error *error)
{
    if (!flip_switch(app, call, &app->look.graph, NULL, error))
        return false;
    app_resize(app, app->width, app->height);
    return true;
}

static bool set_colouring(App *app, ColouringKind kind)
{
    app->look.has_own_colouring = true;
    colouring_reset(&app->look.colouring, kind);
    colouring_observe(&app->look.colouring, &app->snapshot.cells, app->snapshot.rule,
                      app->snapshot.generation);
    message_say(app, "Colouring: %s.", colouring_name(kind));
    return true;
}

bool cmd_colouring(App *app, const Call *call, Error *error)
{
    ColouringKind kind = (app->look.colouring.kind + 1) % COLOURING_COUNT;
    return (!call->text[0] || colouring_parse(call->text, &kind, error)) &&
           set_colouring(app, kind);
}

bool cmd_colorize(App *app, const Call *call, Error *error)
{
    bool on = app->look.colouring.kind == COLOURING_COLORIZE;
    return call_switch(call, &on, error) &&
           set_colouring(app, on ? COLOURING_COLORIZE : COLOURING_PLAIN);
}

static const Theme *theme_after(const Theme *theme)
{
    size_t index = 0;
    while (theme_at(index) != theme)
        index++;
    return theme_at(theme_at(index + 1) ? index + 1 : 0);
}

bool cmd_theme(App *app, const Call *call, Error *error)
{
    const Theme *theme =
        call->text[0] ? theme_find(call->text, error) : theme_after(app->look.theme);
    if (!theme)
        return false;
    app->look.theme = theme;
    message_say(app, "Theme: %s.", theme_name(theme));
    return true;
}
