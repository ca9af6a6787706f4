/* A board whose world is in this process, on the thread of a runner. */
#include "local.h"

#include "tasks.h"
#include "view_internal.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

static void collect_results(LocalBoard *local)
{
    Board *board = &local->board;
    const uint64_t previous_generation = board->snapshot.generation;
    const RunnerResults results = runner_collect(local->runner, &board->snapshot);
    if (results.has_snapshot)
        board_snapshot_changed(board, previous_generation);
    local_finish_tasks(local, results.jobs, false);
    if (results.has_notice)
        message_add(board->options.messages, MESSAGE_WARNING, "%s", results.notice.message);
}

static Runner *start_runner(Universe *universe, const BoardStart *start, MemoryPool *memory,
                            Error *error)
{
    if (!universe_share_memory(universe, memory, error)) {
        universe_destroy(universe);
        return NULL;
    }
    World *world = world_create(universe, path_file_id(start->source.path.text), error);
    if (!world)
        return NULL;
    if (start->copy_settings_from && as_local(start->copy_settings_from)) {
        const Snapshot *model = board_snapshot(start->copy_settings_from);
        world_set_auto_pause(world, model->auto_pauses);
        world_set_history_budget(world, model->history_limit);
    }
    return runner_start(world, error);
}

Board *board_open_local(Universe *universe, const BoardStart *start, const BoardOptions *options,
                        Error *error)
{
    const uint64_t seed = universe_seed(universe);
    Runner *runner = start_runner(universe, start, options->memory, error);
    LocalBoard *local =
        runner ? board_create(&local_board_type, sizeof *local, options, error) : NULL;
    if (!local) {
        runner_destroy(runner);
        return NULL;
    }
    Board *board = &local->board;
    local->runner = runner;
    local->autosaves = start->autosaves;
    local->autosave =
        (Autosave){.board = board, .messages = options->messages, .owner = options->owner};
    board->view.colouring.seed = seed;
    board->expects_cells_at_edge = start->expects_cells_at_edge;
    collect_results(local);
    board_set_source_file(board, &start->source);
    local->window_grid =
        (WindowGrid){start->fills_window, .scale = MIN(board->view.viewport.scale, SCALE_MICRO)};
    view_go_to_pattern(board, start->fit);
    return board;
}

static void stop(LocalBoard *local)
{
    runner_stop(local->runner);
    local_finish_tasks(local, runner_collect(local->runner, &local->board.snapshot).jobs, true);
    board_stop_hosting(&local->board);
}

Universe *board_take_universe(Board *board)
{
    LocalBoard *local = as_local(board);
    if (!local)
        return NULL;
    stop(local);
    Universe *universe = world_take_universe(runner_stopped_world(local->runner));
    Error never;
    universe_share_memory(universe, NULL, &never);
    return universe;
}

static void close_board(Board *board)
{
    LocalBoard *local = as_local(board);
    stop(local);
    runner_destroy(local->runner);
    autosave_discard(&local->autosave);
    for (size_t i = 0; i < MAX_GUESTS; i++)
        edit_record_clear(&local->guest_brushes[i].last_edit);
}

static size_t fill_descriptors(const Board *board, struct pollfd *descriptors)
{
    const LocalBoard *local = as_local(board);
    const int wanted[] = {runner_descriptor(local->runner), autosave_descriptor(&local->autosave),
                          measuring_descriptor(board),
                          local->host ? host_descriptor(local->host) : -1};
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(wanted); i++)
        if (wanted[i] >= 0)
            descriptors[count++] = (struct pollfd){.fd = wanted[i], .events = POLLIN};
    return count;
}

static Nanoseconds next_deadline(const Board *board)
{
    return autosave_deadline(&as_local(board)->autosave);
}

static void update(Board *board)
{
    LocalBoard *local = as_local(board);
    collect_results(local);
    local_fit_grid_to_window(local);
    busy_places_update(board);
    measuring_update(board);
    search_refresh(board);
    if (local->host) {
        board_refresh_game(board);
        local_make_guest_edits(local);
    }
    if (local->autosaves)
        autosave_update(&local->autosave, board->now);
}

static bool wait_until_idle(Board *board, Nanoseconds deadline)
{
    return runner_wait(as_local(board)->runner, deadline);
}

static void view_changed(Board *board)
{
    LocalBoard *local = as_local(board);
    if (!board->view.has_screen)
        return;
    const BoardView *view = &board->view;
    const RunnerView wanted = {viewport_window(&view->viewport), viewport_window(&view->minimap),
                               view_follows_cells(board), view->tracking,
                               view->tracking.period ? view->tracked_generation : 0};
    if (runner_set_view(local->runner, wanted))
        board->expects_snapshot = true;
    local_move_rain(local);
    local_send_view(local);
}

static bool free_cache(Task *task, World *world, Error *error)
{
    (void)task;
    return universe_free_cache(world_universe(world), error);
}

/* A failure leaves the cache as it was, and is not worth a message or another try. */
static void note_uncached_bytes(void *context, void *data, const Error *failure)
{
    LocalBoard *local = context;
    (void)data, (void)failure;
    local->uncached_bytes = local->board.snapshot.engine_bytes;
}

void board_free_cache(Board *board)
{
    LocalBoard *local = as_local(board);
    const Snapshot *snapshot = &board->snapshot;
    Task task = {.work = free_cache};
    Error ignored;
    if (local && !board->tasks && !snapshot->playing && snapshot->engine == ENGINE_HASHLIFE &&
        snapshot->engine_bytes != local->uncached_bytes)
        board_submit(board, &task, sizeof task, (Completion){note_uncached_bytes, local}, &ignored);
}

static bool permit_everything(const Board *board, Permission permission, Error *error)
{
    (void)board, (void)permission, (void)error;
    return true;
}

static Pace current_pace(const Board *board)
{
    return runner_pace(as_local(board)->runner);
}

void board_set_pace(Board *board, Pace pace)
{
    LocalBoard *local = as_local(board);
    if (!local)
        return;
    runner_set_pace(local->runner, pace);
    local_send_view(local);
}

uint64_t board_stride(const Board *board)
{
    return as_local(board) ? runner_stride(as_local(board)->runner) : 1;
}

void board_set_stride(Board *board, uint64_t stride)
{
    board->view.has_stride_of_pattern = false;
    if (!as_local(board))
        return;
    runner_set_stride(as_local(board)->runner, stride);
    local_send_view(as_local(board));
}

const BoardType local_board_type = {
    .close = close_board,
    .descriptors = fill_descriptors,
    .deadline = next_deadline,
    .update = update,
    .wait = wait_until_idle,
    .view_changed = view_changed,
    .check_permission = permit_everything,
    .start_task = local_start_task,
    .pace = current_pace,
    .activity = tasks_activity,
    .cancel = tasks_cancel,
    .draw_strokes = local_draw_strokes,
    .save = local_save,
    .say = local_say,
    .request_cpu_load = local_request_cpu_load,
    .read_chat_room = local_read_chat_room,
};
