/* Takes back all that a few keys have done to a local board, leaving no trace in its history. */
#include "local.h"

#include "view_internal.h"

static bool set_point(Task *task, World *world, Error *error)
{
    (void)task, (void)error;
    world_set_rollback_point(world);
    return true;
}

bool board_set_rollback_point(Board *board, Error *error)
{
    if (!board_submit(board, &(Task){.work = set_point}, sizeof(Task),
                      board_failure_reporter(board), error))
        return false;
    as_local(board)->rollback = (RollbackPoint){.pace = board_pace(board),
                                                .viewport = board->view.viewport,
                                                .cursor = board->cursor,
                                                .last_grid = board->last_grid,
                                                .selection = board->tools.selection,
                                                .draw_state = board->tools.draw_state,
                                                .colouring = board->view.colouring.kind};
    return true;
}

static bool roll_back(Task *task, World *world, Error *error)
{
    (void)task;
    return world_roll_back(world, error);
}

/* This waits for the snapshot, because the view and the tools are kept within its boundary. */
static void restore_view_and_tools(void *context, void *data, const Error *failure)
{
    Board *board = context;
    const RollbackPoint *point = &as_local(board)->rollback;
    if (failure || !boundary_equal(&point->viewport.boundary, &board->snapshot.boundary)) {
        board_failure_reporter(board).run(board, data, failure);
        return;
    }
    board->view.viewport.centre = point->viewport.centre;
    board->view.viewport.scroll_remainder = point->viewport.scroll_remainder;
    board->cursor = point->cursor;
    board->last_grid = point->last_grid;
    board->tools.selection = point->selection;
    board->tools.draw_state = point->draw_state;
    if (board->view.colouring.kind != point->colouring)
        view_start_colouring(board, point->colouring);
    view_refresh(board);
}

bool board_roll_back(Board *board, Error *error)
{
    if (!board_submit(board, &(Task){.work = roll_back, .blocks_input = true}, sizeof(Task),
                      (Completion){restore_view_and_tools, board}, error))
        return false;
    board_set_pace(board, as_local(board)->rollback.pace);
    return true;
}
