/* The cursor, and drawing with it. */
#include "commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Task task;
    Point from, to;
    uint8_t ink;
    /* NULL goes on with the stroke before. */
    const char *label;
} StrokeTask;

static bool toggle(Task *task, World *world, Error *error)
{
    const StrokeTask *stroke = (StrokeTask *)task;
    return edit_toggle(world, stroke->to, stroke->ink, error);
}

static bool drag(Task *task, World *world, Error *error)
{
    const StrokeTask *stroke = (StrokeTask *)task;
    return edit_drag(world, stroke->from, stroke->to, error);
}

static bool trace(Task *task, World *world, Error *error)
{
    const StrokeTask *stroke = (StrokeTask *)task;
    return edit_line(world, stroke->from, stroke->to, stroke->ink, stroke->label, error);
}

bool cmd_toggle(App *app, const Call *call, Error *error)
{
    (void)call;
    /* After a pan the cursor may be out of sight, where an edit would go unnoticed. */
    if (!viewport_shows(&app->viewport, app->cursor))
        camera_move_cursor(app, app->cursor);
    if (party_is_guest(app))
        return visiting_draw(app, STROKE_TOGGLE, app->cursor, app->cursor, error);
    StrokeTask stroke = {{.work = toggle}, .to = app->cursor, .ink = app->ink};
    return task_submit(app, &stroke.task, sizeof stroke, error);
}

bool draw_stroke(App *app, Point from, Point to, Error *error)
{
    if (party_is_guest(app))
        return visiting_draw(app, STROKE_DRAG, from, to, error);
    StrokeTask stroke = {{.work = drag}, from, .to = to};
    return task_submit(app, &stroke.task, sizeof stroke, error);
}

static bool draw_with_pen(App *app, Point from, Point to, const char *label, Error *error)
{
    if (party_is_guest(app))
        return visiting_draw(app, label ? STROKE_PEN_DOWN : STROKE_PEN, from, to, error);
    StrokeTask stroke = {{.work = trace}, from, to, app->ink, label};
    return task_submit(app, &stroke.task, sizeof stroke, error);
}

bool cmd_pen(App *app, const Call *call, Error *error)
{
    if (!call_switch(call, &app->pen_is_down, error))
        return false;
    if (!app->pen_is_down)
        return true;
    floating_end(app);
    selection_set(app, RECT_NONE);
    return draw_with_pen(app, app->cursor, app->cursor, "drawing", error);
}

bool cmd_ink(App *app, const Call *call, Error *error)
{
    const uint64_t highest = (uint64_t)rule_states(app->snapshot.rule) - 1;
    uint64_t ink = call->count ? call->count : app->ink % highest + 1;
    if (call->text[0] && !number_parse_count(call->text, UINT64_MAX, &ink, error))
        return false;
    if (ink < 1 || ink > highest)
        return error_set(error, "this rule has states 1 to %d to draw with", (int)highest);
    app->ink = (uint8_t)ink;
    if (highest == 1)
        message_say(app, "This rule has one live state. Generations rules, as 345/2/4, have more.");
    return true;
}

/* Where `distance` from `from` ends, between `low` and `high`. */
static int64_t travel(int64_t from, int128 distance, int64_t low, int64_t high, bool wraps)
{
    if (wraps)
        return low + floor_mod(from - low + (int64_t)(distance % (high - low)), high - low);
    return (int64_t)CLAMP(from + distance, low, high - 1);
}

static bool move_cursor(App *app, const Call *call, int dx, int dy, Error *error)
{
    uint64_t amount;
    if (!call_amount(call, &amount, error))
        return false;
    /* Zoomed out, it moves by a dot, or nothing would be seen to happen. */
    const int128 distance = (int128)amount << MAX(app->viewport.scale - SCALE_MICRO, 0);
    const Boundary *boundary = &app->snapshot.boundary;
    const Rect grid = boundary_rect(boundary);
    const bool wraps =
        boundary->kind == BOUNDARY_TORUS && boundary_is_plain(boundary) && !app->is_selecting;
    const Point from = app->cursor;
    const Point edge = {travel(from.x, dx * distance, grid.left, grid.right, false),
                        travel(from.y, dy * distance, grid.top, grid.bottom, false)};
    const Point to = {travel(from.x, dx * distance, grid.left, grid.right, wraps),
                      travel(from.y, dy * distance, grid.top, grid.bottom, wraps)};
    camera_move_cursor(app, to);
    if (!app->pen_is_down)
        return true;

    const Point re_entry = {dx ? (dx > 0 ? grid.left : grid.right - 1) : to.x,
                            dy ? (dy > 0 ? grid.top : grid.bottom - 1) : to.y};
    return draw_with_pen(app, from, edge, NULL, error) &&
           (point_equal(edge, to) || draw_with_pen(app, re_entry, to, NULL, error));
}

bool cmd_left(App *app, const Call *call, Error *error)
{
    return move_cursor(app, call, -1, 0, error);
}

bool cmd_right(App *app, const Call *call, Error *error)
{
    return move_cursor(app, call, 1, 0, error);
}

bool cmd_up(App *app, const Call *call, Error *error)
{
    return move_cursor(app, call, 0, -1, error);
}

bool cmd_down(App *app, const Call *call, Error *error)
{
    return move_cursor(app, call, 0, 1, error);
}

static bool read_coordinate(const char **text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    const bool read = end != *text && errno == 0;
    *text = end + strspn(end, ", ");
    return read;
}

bool cmd_cursor(App *app, const Call *call, Error *error)
{
    const char *text = call->text;
    Point cell = {0, 0};
    if (*text && (!read_coordinate(&text, &cell.x) || !read_coordinate(&text, &cell.y) || *text))
        return error_set(error, "'%.50s' is not a position such as 10,-4", call->text);
    if (!rect_has(boundary_rect(&app->snapshot.boundary), cell))
        return error_set(error, "%.50s is outside the universe", call->text);
    camera_move_cursor(app, cell);
    return true;
}
