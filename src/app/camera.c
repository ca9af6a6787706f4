/* Keeps the viewport, the cursor and the window that the runner samples in step. */
#include "commands/commands.h"

enum { LARGEST_FIELD_SIDE = 8192 };

Rect camera_field(const App *app)
{
    const Boundary *boundary = &app->snapshot.boundary;
    /* Far out, what is in sight is more cells than any memory holds. */
    const Rect near = rect_grown(rect_at(app->viewport.centre, 1, 1), LARGEST_FIELD_SIDE / 2);
    const Rect seen = rect_intersection(viewport_visible(&app->viewport), near);
    return rect_intersection(boundary_rect(boundary), boundary_rect_over(boundary, seen));
}

static void keep_cursor_in_sight(App *app)
{
    if (!viewport_shows(&app->viewport, app->cursor) && !app->is_selecting)
        app->cursor = rect_nearest(boundary_rect(&app->viewport.boundary), app->viewport.centre);
}

void camera_fit(App *app)
{
    const Snapshot *snapshot = &app->snapshot;
    const Rect nothing = boundary_is_finite(&snapshot->boundary)
                             ? boundary_rect(&snapshot->boundary)
                             : rect_at(app->cursor, 1, 1);
    viewport_fit(&app->viewport, rect_is_empty(snapshot->box) ? nothing : snapshot->box,
                 app->look.home_scale);
    keep_cursor_in_sight(app);
}

void camera_find_cells(App *app)
{
    const Rect box = app->snapshot.box;
    if (!boundary_is_finite(&app->snapshot.boundary) && !rect_is_empty(box) &&
        rect_is_empty(rect_intersection(box, viewport_visible(&app->viewport))))
        camera_fit(app);
}

/* Moves only when it must or can zoom in well, as a picture that jitters is hard to watch. */
static void keep_fitting(App *app)
{
    const Rect box = app->snapshot.box;
    Viewport roomy = app->viewport;
    viewport_fit(&roomy, rect_grown(box, (int64_t)(MIN(rect_width(box), rect_height(box)) / 4)),
                 app->look.home_scale);
    if (!rect_is_empty(box) && (!rect_contains(viewport_visible(&app->viewport), box) ||
                                roomy.scale < app->viewport.scale))
        camera_fit(app);
}

void camera_update(App *app)
{
    const Rect grid = boundary_rect(&app->snapshot.boundary);
    Viewport *viewport = &app->viewport;
    if (!boundary_equal(&viewport->boundary, &app->snapshot.boundary))
        floating_changed(app);
    viewport->area = screen_layout(app).board;
    viewport->boundary = app->snapshot.boundary;
    viewport_set_rule(viewport, app->snapshot.rule);
    viewport_clamp(viewport);
    app->cursor = rect_nearest(grid, app->cursor);
    app->anchor = rect_nearest(grid, app->anchor);
    app->selection = rect_intersection(app->selection, grid);
    app->is_selecting &= !rect_is_empty(app->selection);
    if (app->look.keep_fitting)
        keep_fitting(app);
    party_aim(app);
    if (!app->runner)
        return;

    const SampleWindow window = viewport_window(viewport);
    app->expects_snapshot |= runner_set_window(app->runner, window);
    if (app->rain.count && !rect_equal(app->rain.area, camera_field(app))) {
        Error ignored;
        rain_update(app, &ignored);
    }
}

void camera_move_cursor(App *app, Point cell)
{
    app->cursor = cell;
    if (app->is_selecting)
        app->selection = rect_spanning(app->anchor, cell);
    /* Going out of sight on purpose ends the fitting that would bring the view back. */
    if (!viewport_shows(&app->viewport, cell))
        app->look.keep_fitting = false;
    if (!app->look.keep_fitting)
        viewport_reveal(&app->viewport, cell);
}

void camera_greet(App *app, bool fit)
{
    const Rect box = app->snapshot.box;
    selection_set(app, RECT_NONE);
    app->cursor = app->viewport.centre = (Point){0, 0};
    app->viewport.scale = fit ? app->look.home_scale : app->viewport.scale;
    camera_update(app);
    const bool is_in_sight = rect_contains(viewport_visible(&app->viewport), box);
    if (rect_is_empty(box) || (is_in_sight && boundary_is_finite(&app->snapshot.boundary)))
        return;
    app->cursor = app->viewport.centre = rect_centre(box);
    if (fit)
        camera_fit(app);
    camera_update(app);
}
