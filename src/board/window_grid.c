/* Keeps a blank grid that was sized to the window at the window's size. */
#include "local.h"

#include "tlife/board/view.h"

typedef struct {
    Task task;
    int64_t width, height;
} ResizeTask;

static bool resize(Task *task, World *world, Error *error)
{
    const ResizeTask *self = (ResizeTask *)task;
    return world_resize_if_blank(world, self->width, self->height, error);
}

void board_window_resized(Board *board)
{
    LocalBoard *local = as_local(board);
    if (!local)
        return;
    local->window_grid.is_outdated = true;
    local_fit_grid_to_window(local);
}

void board_keep_grid_size(Board *board)
{
    LocalBoard *local = as_local(board);
    if (local)
        local->window_grid.is_on = false;
}

bool board_has_window_grid(const Board *board)
{
    const Snapshot *snapshot = &board->snapshot;
    return as_local(board) && as_local(board)->window_grid.is_on && snapshot->load_id == 0 &&
           snapshot->boundary.kind == BOUNDARY_DEAD;
}

void local_fit_grid_to_window(LocalBoard *local)
{
    Board *board = &local->board;
    WindowGrid *grid = &local->window_grid;
    const Snapshot *snapshot = &board->snapshot;
    if (!grid->is_on || !grid->is_outdated || board_has_tasks(board) ||
        !snapshot_is_empty(snapshot) || snapshot->playing || snapshot->load_id != 0 ||
        !boundary_is_finite(&snapshot->boundary) || !boundary_is_plain(&snapshot->boundary))
        return;
    grid->is_outdated = false;
    Viewport viewport = board->view.viewport;
    viewport_set_scale(&viewport, grid->scale);
    ResizeTask task = {.task = {.work = resize, .blocks_input = true}};
    viewport_capacity(&viewport, &task.width, &task.height);
    Error error;
    if (!board_submit(board, &task.task, sizeof task, board_failure_reporter(board), &error))
        message_add_error(board->options.messages, &error);
}
