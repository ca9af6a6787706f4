/* Making a selection, and the commands that change the cells in it. */
#include "commands.h"

#include <string.h>

void selection_set(App *app, Rect area)
{
    app->selection = area;
    app->anchor = rect_corner(area);
    app->is_selecting = false;
}

void selection_begin(App *app)
{
    floating_end(app);
    selection_set(app, rect_at(app->cursor, 1, 1));
    app->is_selecting = true;
    app->pen_is_down = false;
}

bool selection_require(const App *app, Error *error)
{
    return !rect_is_empty(app->selection) ||
           error_set(error, "nothing is selected: %s begins a selection, %s selects all",
                     board_key(app, "select").text, board_key(app, "select all").text);
}

bool cmd_select(App *app, const Call *call, Error *error)
{
    const Snapshot *snapshot = &app->snapshot;
    if (strcmp(call->text, "all") == 0) {
        const bool is_finite = boundary_is_finite(&snapshot->boundary);
        if (!is_finite && snapshot->population == 0)
            return error_set(error, "there are no cells to select");
        floating_end(app);
        selection_set(app, is_finite ? boundary_rect(&snapshot->boundary) : snapshot->box);
    } else if (strcmp(call->text, "none") == 0) {
        selection_set(app, RECT_NONE);
    } else if (call->text[0]) {
        return call_refuse(call, error);
    } else if (app->is_selecting) {
        app->is_selecting = false;
    } else {
        selection_begin(app);
    }
    return true;
}

typedef enum {
    TOOL_SHRINK,
    TOOL_ERASE,
    TOOL_CROP,
    TOOL_INVERT,
    TOOL_FILL,
    TOOL_LINE,
    TOOL_OUTLINE,
    TOOL_BLOCK,
    TOOL_TURN,
    TOOL_ADVANCE,
} Tool;

typedef struct {
    Task task;
    Tool tool;
    /* Afterwards, what is selected. */
    Rect area;
    Point anchor;
    uint8_t ink;
    double density;
    Symmetry symmetry;
    uint64_t generations;
} Edit;

static bool shrink(World *world, Rect *area, Error *error)
{
    Pattern *cells = engine_get_cells(universe_engine(world_universe(world)), *area, error);
    if (!cells)
        return false;
    *area = pattern_box(cells);
    pattern_release(cells);
    return !rect_is_empty(*area) || error_set(error, "there are no cells to shrink to");
}

static Point opposite_corner(Rect area, Point corner)
{
    return (Point){corner.x == area.left ? area.right - 1 : area.left,
                   corner.y == area.top ? area.bottom - 1 : area.top};
}

static bool apply(Task *task, World *world, Error *error)
{
    Edit *edit = (Edit *)task;
    switch (edit->tool) {
    case TOOL_SHRINK:
        return shrink(world, &edit->area, error);
    case TOOL_ERASE:
        return edit_erase(world, edit->area, error);
    case TOOL_CROP:
        return edit_erase_outside(world, edit->area, error);
    case TOOL_INVERT:
        return edit_invert(world, edit->area, edit->ink, error);
    case TOOL_FILL:
        return edit_fill(world, edit->area, edit->density, task_cancel(task), error);
    case TOOL_LINE:
        return edit_line(world, edit->anchor, opposite_corner(edit->area, edit->anchor), edit->ink,
                         "line", error);
    case TOOL_OUTLINE:
    case TOOL_BLOCK:
        return edit_rectangle(world, edit->area, edit->tool == TOOL_BLOCK, edit->ink, error);
    case TOOL_TURN:
        return edit_transform(world, &edit->area, edit->symmetry, error);
    case TOOL_ADVANCE:
        return edit_advance(world, &edit->area, edit->generations, task_cancel(task), error);
    }
    return true;
}

static void follow_area(App *app, Task *task)
{
    selection_set(app, ((Edit *)task)->area);
}

static bool submit(App *app, Edit edit, Error *error)
{
    const Tool tool = edit.tool;
    const bool moves_selection = tool == TOOL_SHRINK || tool == TOOL_TURN || tool == TOOL_ADVANCE;
    const bool is_drawing = tool == TOOL_LINE || tool == TOOL_OUTLINE || tool == TOOL_BLOCK;
    if (rect_is_empty(edit.area) && !selection_require(app, error))
        return false;
    edit.task.work = apply;
    edit.task.done = moves_selection ? follow_area : NULL;
    edit.task.holds_input = moves_selection;
    edit.task.activity = tool == TOOL_FILL ? "Filling" : tool == TOOL_ADVANCE ? "Running" : NULL;
    edit.area = rect_is_empty(edit.area) ? app->selection : edit.area;
    edit.anchor = app->anchor;
    edit.ink = app->ink;
    app->is_selecting = false;
    if (is_drawing || tool == TOOL_ERASE)
        selection_set(app, RECT_NONE);
    return task_submit(app, &edit.task, sizeof edit, error);
}

bool cmd_shrink(App *app, const Call *call, Error *error)
{
    (void)call;
    floating_end(app);
    const Rect area = rect_is_empty(app->selection) ? RECT_ALL : app->selection;
    return submit(app, (Edit){.tool = TOOL_SHRINK, .area = area}, error);
}

bool cmd_erase(App *app, const Call *call, Error *error)
{
    (void)call;
    const Rect area = rect_is_empty(app->selection) ? rect_at(app->cursor, 1, 1) : app->selection;
    return submit(app, (Edit){.tool = TOOL_ERASE, .area = area}, error);
}

bool cmd_crop(App *app, const Call *call, Error *error)
{
    (void)call;
    return submit(app, (Edit){.tool = TOOL_CROP}, error);
}

bool cmd_invert(App *app, const Call *call, Error *error)
{
    (void)call;
    return submit(app, (Edit){.tool = TOOL_INVERT}, error);
}

bool cmd_fill(App *app, const Call *call, Error *error)
{
    Edit edit = {.tool = TOOL_FILL, .density = app->density};
    return (!call->text[0] || number_parse_fraction(call->text, &edit.density, error)) &&
           submit(app, edit, error);
}

bool cmd_line(App *app, const Call *call, Error *error)
{
    (void)call;
    return submit(app, (Edit){.tool = TOOL_LINE}, error);
}

bool cmd_rectangle(App *app, const Call *call, Error *error)
{
    if (call->text[0] && strcmp(call->text, "filled") != 0)
        return call_refuse(call, error);
    return submit(app, (Edit){.tool = call->text[0] ? TOOL_BLOCK : TOOL_OUTLINE}, error);
}

static bool turn(App *app, Symmetry symmetry, Error *error)
{
    return is_floating(app) ? paste_transform(app, symmetry, error)
                            : submit(app, (Edit){.tool = TOOL_TURN, .symmetry = symmetry}, error);
}

bool cmd_flip(App *app, const Call *call, Error *error)
{
    const bool is_x = strcmp(call->text, "x") == 0;
    if (!is_x && strcmp(call->text, "y") != 0)
        return call_refuse(call, error);
    return turn(app, is_x ? SYMMETRY_FLIP_X : SYMMETRY_FLIP_Y, error);
}

bool cmd_rotate(App *app, const Call *call, Error *error)
{
    static const Symmetry quarters[] = {SYMMETRY_NONE, SYMMETRY_CLOCKWISE,
                                        SYMMETRY_FLIP_X | SYMMETRY_FLIP_Y, SYMMETRY_ANTICLOCKWISE};
    const bool is_right = strcmp(call->text, "right") == 0;
    if (!is_right && strcmp(call->text, "left") != 0)
        return call_refuse(call, error);
    return turn(app, quarters[MAX(call->count, 1) % 4 * (is_right ? 1 : 3) % 4], error);
}

bool cmd_advance(App *app, const Call *call, Error *error)
{
    Edit edit = {.tool = TOOL_ADVANCE};
    if (!call_amount(call, &edit.generations, error))
        return false;
    return is_floating(app) ? paste_advance(app, edit.generations, error)
                            : submit(app, edit, error);
}
