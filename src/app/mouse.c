/* The mouse on the board: drawing, selecting, panning and zooming. */
#include "commands/commands.h"

static bool press_left(App *app, Point cell, Error *error)
{
    if (board_context(app) == CONTEXT_SELECT) {
        app->drag.kind = DRAG_SELECT;
        app->cursor = app->drag.cell = cell;
        selection_begin(app);
        return true;
    }
    /* The view must not scroll under the mouse, so the cursor is set and not moved. */
    const bool was_there = point_equal(cell, app->cursor);
    app->cursor = cell;
    if (is_floating(app))
        return !was_there || command_run(app, "place", 0, error);
    /* Zoomed out, nobody can tell which cell a click would hit. */
    if (app->viewport.scale > SCALE_MICRO) {
        message_say(app, "This far out, a click only moves the cursor. %s zooms in.",
                    board_key(app, "zoom-in").text);
        return true;
    }
    if (!command_run(app, "toggle", 0, error))
        return false;
    app->drag.kind = DRAG_PAINT;
    return true;
}

/* Of the places that stand for `place` along a side that wraps, the one nearest to `near`. */
static int64_t copy_near(int64_t place, int64_t near, int64_t side)
{
    return side ? near + floor_mod(place - near + side / 2, side) - side / 2 : place;
}

/* Where `cell` is for a pointer that came from `from`: past the grid, if it crossed a seam. */
static Point unwrapped(const App *app, const Mouse *mouse, Point from, Point cell)
{
    const Point laps = viewport_wrap_period(&app->viewport);
    if (!laps.x && !laps.y)
        return cell;
    Viewport flat = app->viewport;
    flat.boundary = (Boundary){0};
    Point before, after;
    viewport_cell_at(&flat, app->drag.x, app->drag.y, &before);
    viewport_cell_at(&flat, mouse->x, mouse->y, &after);
    return (Point){copy_near(cell.x, from.x + (after.x - before.x), laps.x),
                   copy_near(cell.y, from.y + (after.y - before.y), laps.y)};
}

/* Across a seam it is two strokes, each of which runs off the grid. */
static bool paint_to(App *app, const Mouse *mouse, Point cell, Error *error)
{
    const Point from = app->cursor, to = unwrapped(app, mouse, from, cell);
    const Point back = {from.x + (cell.x - to.x), from.y + (cell.y - to.y)};
    app->cursor = cell;
    return draw_stroke(app, from, to, error) &&
           (point_equal(to, cell) || draw_stroke(app, back, cell, error));
}

static bool drag_to(App *app, const Mouse *mouse, Point cell, Error *error)
{
    if (app->drag.kind == DRAG_PAN) {
        app->look.keep_fitting = false;
        viewport_drag(&app->viewport, mouse->x - app->drag.x, mouse->y - app->drag.y);
    } else if (app->drag.kind == DRAG_SELECT) {
        app->drag.cell = unwrapped(app, mouse, app->drag.cell, cell);
        app->cursor = rect_nearest(boundary_rect(&app->viewport.boundary), app->drag.cell);
        app->selection = rect_spanning(app->anchor, app->cursor);
    } else if (app->drag.kind == DRAG_PAINT && !point_equal(app->cursor, cell)) {
        return paint_to(app, mouse, cell, error);
    } else if (is_floating(app)) {
        app->cursor = cell;
    }
    return true;
}

bool mouse_handle(App *app, const Mouse *mouse, Error *error)
{
    Point cell;
    const bool on_grid = viewport_cell_at(&app->viewport, mouse->x, mouse->y, &cell) &&
                         area_has(app->viewport.area, mouse->x, mouse->y);
    bool handled = true;
    if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN) {
        view_zoom(app, app->viewport.scale + (mouse->action == MOUSE_WHEEL_UP ? -1 : 1), cell);
    } else if (mouse->action == MOUSE_DRAG) {
        handled = drag_to(app, mouse, cell, error);
    } else if (mouse->action == MOUSE_RELEASE) {
        app->is_selecting &= app->drag.kind != DRAG_SELECT;
        app->drag.kind = DRAG_NONE;
    } else {
        app->drag.kind = mouse->button == BUTTON_LEFT ? DRAG_NONE : DRAG_PAN;
        if (mouse->button == BUTTON_LEFT && on_grid)
            handled = press_left(app, cell, error);
    }
    app->drag.x = mouse->x;
    app->drag.y = mouse->y;
    return handled;
}
