/*
 * Creates, updates and closes a board, which is one open pattern. It passes on to the board's local
 * or remote part the calls in which the two kinds differ.
 */
#include "board_internal.h"
#include "game_link.h"
#include "tasks.h"
#include "tools_internal.h"
#include "view_internal.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

void *board_create(const BoardType *type, size_t size, const BoardOptions *options, Error *error)
{
    Board *board = memory_new(size, error);
    if (!board)
        return NULL;
    board->type = type;
    board->options = *options;
    board->options.copy_view_from = NULL;
    board->now = options->copy_view_from ? options->copy_view_from->now : clock_now();
    board->snapshot.rule = rule_life();
    board->tools.draw_state = 1;
    view_init(board, options->copy_view_from);
    return board;
}

void board_close(Board *board)
{
    if (!board)
        return;
    board->type->close(board);
    game_link_close(board);
    outcome_worker_destroy(board->outcome_worker);
    board_drop_floating(board);
    measuring_free(board);
    board_reset_colouring(board);
    board_set_backdrop(board, NULL);
    changes_free(&board->view.busy.changes);
    search_free(&board->search);
    pointing_close(board);
    snapshot_free(&board->snapshot);
    rule_release(board->last_table);
    free(board);
}

size_t board_descriptors(const Board *board, struct pollfd descriptors[BOARD_MAX_DESCRIPTORS])
{
    size_t count = board->type->descriptors(board, descriptors);
    const int others[] = {outcome_worker_descriptor(board->outcome_worker),
                          pointing_descriptor(board)};
    for (size_t i = 0; i < LENGTH(others); i++)
        if (others[i] >= 0)
            descriptors[count++] = (struct pollfd){.fd = others[i], .events = POLLIN};
    return count;
}

Nanoseconds board_deadline(const Board *board)
{
    const Nanoseconds own = board->type->deadline(board), game = game_link_deadline(board);
    const Nanoseconds pointing = pointing_deadline(board), tasks = tasks_deadline(board);
    return MIN(MIN(own, game), MIN(pointing, tasks));
}

void board_update(Board *board, Nanoseconds now)
{
    board->now = now;
    game_link_request_cpu_load_if_due(board);
    outcome_worker_collect(board->outcome_worker);
    board->update_depth++;
    board->type->update(board);
    pointing_update(board);
    board->update_depth--;
}

bool board_is_updating(const Board *board)
{
    return board->update_depth > 0;
}

bool board_expects_snapshot(const Board *board)
{
    return board->expects_snapshot;
}

/* A completion may submit more work or move the view, so one wait is not always enough. */
bool board_settle(Board *board, Nanoseconds deadline)
{
    do {
        board->expects_snapshot = false;
        const bool is_idle = board->type->wait(board, deadline);
        board_update(board, board->now);
        if (!is_idle)
            return false;
    } while (board->expects_snapshot && clock_now() < deadline);
    return !board->expects_snapshot;
}

void board_snapshot_changed(Board *board, uint64_t previous_generation)
{
    const Snapshot *snapshot = &board->snapshot;
    const bool has_advanced = snapshot->generation > previous_generation;
    if (has_advanced)
        board->generations_per_frame =
            snapshot->playing ? snapshot->generation - previous_generation : 0;
    if (boundary_is_finite(&snapshot->boundary))
        board->last_grid = snapshot->boundary;
    if (rule_definition(snapshot->rule))
        rule_replace(&board->last_table, rule_retain(snapshot->rule));

    tools_fit_to_snapshot(board,
                          !boundary_equal(&snapshot->boundary, &board->view.viewport.boundary));
    view_take_snapshot(board, snapshot->generation != previous_generation);
    if (board->options.on_snapshot)
        board->options.on_snapshot(board->options.context, board, has_advanced);
}

void board_show_new_pattern(Board *board, const SourceFile *source)
{
    board_set_source_file(board, source);
    board->expects_cells_at_edge = false;
    board_set_pen(board, false);
    board_drop_floating(board);
    board_select(board, RECT_NONE);
    board_end_ruler(board);
    view_forget_history(board);
    view_go_to_pattern(board, true);
}

const Snapshot *board_snapshot(const Board *board)
{
    return &board->snapshot;
}

Boundary board_last_grid(const Board *board)
{
    return board->last_grid;
}

bool board_check_permission(const Board *board, Permission permission, Error *error)
{
    return board->type->check_permission(board, permission, error);
}

bool board_permits(const Board *board, Permission permission)
{
    Error ignored;
    return board_check_permission(board, permission, &ignored);
}

Pace board_pace(const Board *board)
{
    return board->type->pace(board);
}

uint64_t board_generations_per_frame(const Board *board)
{
    return board->generations_per_frame;
}

bool board_expects_cells_at_edge(const Board *board)
{
    return board->expects_cells_at_edge;
}

void board_set_expects_cells_at_edge(Board *board, bool expects_cells_at_edge)
{
    board->expects_cells_at_edge = expects_cells_at_edge;
}

Activity board_activity(const Board *board)
{
    return board->type->activity(board);
}

bool board_cancel(Board *board)
{
    return board->type->cancel(board);
}

static void report_failure(void *board, void *data, const Error *failure)
{
    (void)data;
    if (failure && failure->kind != ERROR_CANCELLED)
        message_add_error(((Board *)board)->options.messages, failure);
}

Completion board_failure_reporter(Board *board)
{
    return (Completion){report_failure, board};
}

const SourceFile *board_source_file(const Board *board)
{
    return source_files_find(&board->source_files, board->snapshot.load_id);
}

void board_set_source_file(Board *board, const SourceFile *source)
{
    source_files_set(&board->source_files, board->snapshot.load_id, source);
}

/* With no screen a question is an error, so work that a script threw away does not count. */
bool board_has_unsaved_work(const Board *board)
{
    const Snapshot *snapshot = &board->snapshot;
    if (!board->view.has_screen)
        return snapshot->was_never_saved && !snapshot_is_empty(snapshot);
    return snapshot->unsaved || snapshot->has_dropped_edits;
}

bool board_save(Board *board, const SaveRequest *request, Completion completion, Error *error)
{
    return board->type->save(board, request, completion, error);
}
