/* Commands that change the selected cells. Flip, rotate and advance also act on a paste. */
#include "handlers.h"

#include "../argument.h"
#include "floating.h"
#include "select.h"

#include "tlife/board/tools.h"
#include "tlife/board/view.h"

typedef enum {
    EDIT_SHRINK,
    EDIT_ERASE,
    EDIT_CROP,
    EDIT_INVERT,
    EDIT_FILL,
    EDIT_LINE,
    EDIT_OUTLINE,
    EDIT_FILLED_RECTANGLE,
    EDIT_TRANSFORM,
    EDIT_ADVANCE,
} EditKind;

typedef struct {
    Task task;
    EditKind kind;
    /* The area to act on. An edit that moves the selection leaves its new place here. */
    Rect area;
    Point anchor;
    uint8_t state;
    double density;
    Symmetry symmetry;
    uint64_t generations;
} EditTask;

static bool shrink_to_cells(World *world, Rect *area, Error *error)
{
    Pattern *cells = engine_get_cells(universe_engine(world_universe(world)), *area, error);
    if (!cells)
        return false;
    *area = pattern_box(cells);
    pattern_release(cells);
    return !rect_is_empty(*area) || error_set(error, "there are no live cells to select");
}

static Point opposite_corner(Rect area, Point corner)
{
    return (Point){corner.x == area.left ? area.right - 1 : area.left,
                   corner.y == area.top ? area.bottom - 1 : area.top};
}

static bool apply_edit(Task *task, World *world, Error *error)
{
    EditTask *edit = (EditTask *)task;
    switch (edit->kind) {
    case EDIT_SHRINK:
        return shrink_to_cells(world, &edit->area, error);
    case EDIT_ERASE:
        /* Erasing one cell is a kind of drawing, so it follows the symmetry. */
        return rect_area(edit->area) == 1 ? edit_line(world, rect_corner(edit->area),
                                                      rect_corner(edit->area), 0, "erase", error)
                                          : edit_erase(world, edit->area, error);
    case EDIT_CROP:
        return edit_erase_outside(world, edit->area, error);
    case EDIT_INVERT:
        return edit_invert(world, edit->area, edit->state, error);
    case EDIT_FILL:
        return edit_fill(world, edit->area, edit->density, task_cancel_flag(task), error);
    case EDIT_LINE:
        return edit_line(world, edit->anchor, opposite_corner(edit->area, edit->anchor),
                         edit->state, "line", error);
    case EDIT_OUTLINE:
    case EDIT_FILLED_RECTANGLE:
        return edit_rectangle(world, edit->area, edit->kind == EDIT_FILLED_RECTANGLE, edit->state,
                              error);
    case EDIT_TRANSFORM:
        return edit_transform(world, &edit->area, edit->symmetry, error);
    case EDIT_ADVANCE:
        return edit_advance(world, &edit->area, edit->generations, task_cancel_flag(task), error);
    }
    return true;
}

static void select_new_area(Call *call, void *data)
{
    board_select(call->board, ((EditTask *)data)->area);
}

/* Acts on the selection. If there is none, it acts on `edit.area`, and fails if that is empty. */
static bool submit_edit(Call *call, EditTask edit, Error *error)
{
    const EditKind kind = edit.kind;
    const bool moves_selection =
        kind == EDIT_SHRINK || kind == EDIT_TRANSFORM || kind == EDIT_ADVANCE;
    const bool ends_selection = kind == EDIT_ERASE || kind == EDIT_LINE || kind == EDIT_OUTLINE ||
                                kind == EDIT_FILLED_RECTANGLE;
    const Selection selection = board_selection(call->board);
    if (board_has_selection(call->board))
        edit.area = selection.area;
    if (!board_check_permission(call->board, PERMISSION_CONTROL, error))
        return false;
    if (rect_is_empty(edit.area))
        return require_selection(call, error);

    edit.task.work = apply_edit;
    edit.task.blocks_input = moves_selection;
    edit.anchor = selection.anchor;
    edit.state = board_draw_state(call->board);
    board_end_selection(call->board);
    if (ends_selection)
        board_select(call->board, RECT_NONE);
    return call_submit(call, &edit.task, sizeof edit, moves_selection ? select_new_area : NULL,
                       error);
}

bool cmd_shrink(Call *call, Error *error)
{
    board_drop_floating(call->board);
    return submit_edit(call, (EditTask){.kind = EDIT_SHRINK, .area = RECT_ALL}, error);
}

bool cmd_erase(Call *call, Error *error)
{
    const Rect under_cursor = rect_at(board_cursor(call->board), 1, 1);
    return submit_edit(call, (EditTask){.kind = EDIT_ERASE, .area = under_cursor}, error);
}

bool cmd_crop(Call *call, Error *error)
{
    return submit_edit(call, (EditTask){.kind = EDIT_CROP}, error);
}

bool cmd_invert(Call *call, Error *error)
{
    return submit_edit(call, (EditTask){.kind = EDIT_INVERT}, error);
}

bool cmd_fill(Call *call, Error *error)
{
    EditTask edit = {{.activity = "Filling"}, .kind = EDIT_FILL};
    return argument_density(call, &edit.density, error) && submit_edit(call, edit, error);
}

bool cmd_line(Call *call, Error *error)
{
    return submit_edit(call, (EditTask){.kind = EDIT_LINE}, error);
}

bool cmd_rectangle(Call *call, Error *error)
{
    const bool is_filled = argument_is(call, "filled");
    if (call->argument[0] && !is_filled)
        return argument_refuse(call, error);
    return submit_edit(call, (EditTask){.kind = is_filled ? EDIT_FILLED_RECTANGLE : EDIT_OUTLINE},
                       error);
}

static bool transform(Call *call, Symmetry symmetry, Error *error)
{
    if (board_floating(call->board))
        return transform_floating(call, symmetry, error);
    return submit_edit(call, (EditTask){.kind = EDIT_TRANSFORM, .symmetry = symmetry}, error);
}

bool cmd_flip(Call *call, Error *error)
{
    if (!argument_is(call, "x") && !argument_is(call, "y"))
        return argument_refuse(call, error);
    return transform(call, argument_is(call, "x") ? SYMMETRY_FLIP_X : SYMMETRY_FLIP_Y, error);
}

bool cmd_rotate(Call *call, Error *error)
{
    static const Symmetry clockwise_turns[] = {SYMMETRY_NONE, SYMMETRY_CLOCKWISE,
                                               SYMMETRY_FLIP_X | SYMMETRY_FLIP_Y,
                                               SYMMETRY_ANTICLOCKWISE};
    if (!argument_is(call, "left") && !argument_is(call, "right"))
        return argument_refuse(call, error);
    const uint64_t turns = MAX(call->request.count, 1) % 4;
    return transform(call, clockwise_turns[argument_is(call, "right") ? turns : (4 - turns) % 4],
                     error);
}

bool cmd_advance(Call *call, Error *error)
{
    EditTask edit = {{.activity = "Running"}, .kind = EDIT_ADVANCE};
    if (!argument_amount(call, &edit.generations, error))
        return false;
    return board_floating(call->board) ? advance_floating(call, edit.generations, error)
                                       : submit_edit(call, edit, error);
}
