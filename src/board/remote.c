/* A board whose world is a host's. Snapshots come from the host, and edits go there. */
#include "remote.h"

#include "game_link.h"
#include "tasks.h"
#include "view_internal.h"

#include <stdio.h>

Board *board_open_remote(Guest *guest, const BoardOptions *options, Error *error)
{
    RemoteBoard *remote = board_create(&remote_board_type, sizeof *remote, options, error);
    if (!remote) {
        guest_leave(guest);
        return NULL;
    }
    Board *board = &remote->board;
    remote->guest = guest;
    remote->worker.job_done = (WakePipe){-1, -1};
    HostedGame *game =
        wake_pipe_open(&remote->worker.job_done, error) ? game_link_open(board, error) : NULL;
    if (!game) {
        board_close(board);
        return NULL;
    }
    game->phase = state_of(board)->is_waiting ? GAME_WAITING : GAME_LOADING;
    game->self = (Member){state_of(board)->name, state_of(board)->flags};
    return board;
}

bool board_is_connected(const Board *board)
{
    return as_remote(board) && board_game(board)->phase != GAME_DISCONNECTED;
}

bool board_lacks_first_frame(const Board *board)
{
    return as_remote(board) && as_remote(board)->frames_seen == 0;
}

bool board_is_saving_download(const Board *board)
{
    return as_remote(board) && guest_is_saving(as_remote(board)->guest);
}

static bool cancel_save(Board *board)
{
    RemoteBoard *remote = as_remote(board);
    if (!board_is_saving_download(board))
        return false;
    Error cancelled;
    error_cancelled(&cancelled);
    guest_cancel_save(remote->guest);
    remote->save_completion.run(remote->save_completion.context, &remote->save, &cancelled);
    return true;
}

static bool cancel(Board *board)
{
    const bool has_cancelled_task = tasks_cancel(board);
    return cancel_save(board) || has_cancelled_task;
}

static void close_board(Board *board)
{
    RemoteBoard *remote = as_remote(board);
    cancel_save(board);
    remote_drop_tasks(remote);
    wake_pipe_close(&remote->worker.job_done);
    guest_leave(remote->guest);
}

static size_t fill_descriptors(const Board *board, struct pollfd *descriptors)
{
    _Static_assert((int)GUEST_MAX_DESCRIPTORS < (int)BOARD_MAX_DESCRIPTORS, "too many to poll");
    const RemoteBoard *remote = as_remote(board);
    size_t count = guest_descriptors(remote->guest, descriptors);
    if (remote->worker.job.is_running)
        descriptors[count++] = (struct pollfd){remote->worker.job_done.readable, POLLIN, 0};
    return count;
}

static Nanoseconds next_deadline(const Board *board)
{
    const RemoteBoard *remote = as_remote(board);
    const Nanoseconds guest = remote_tasks_are_due(remote) ? 0 : guest_deadline(remote->guest);
    return MIN(guest, board_game(board)->pointer_is_moving ? remote->pointer_rests_at : NEVER);
}

/* The host sends frames when it sees fit, so there is never one to wait for. */
static bool do_not_wait(Board *board, Nanoseconds deadline)
{
    (void)board, (void)deadline;
    return true;
}

static void take_frame(RemoteBoard *remote, const GuestState *state)
{
    Board *board = &remote->board;
    const bool is_first = remote->frames_seen == 0;
    const uint64_t previous_generation =
        is_first ? state->snapshot.generation : board->snapshot.generation;
    remote->frames_seen = state->frame_count;
    snapshot_copy_stats(&board->snapshot, &state->snapshot);
    /* If memory runs out, the picture is blank but the status line is still right. */
    sample_copy(&board->snapshot.cells, &state->snapshot.cells);
    board_snapshot_changed(board, previous_generation);
    if (is_first) {
        game_link_game(board)->phase = GAME_JOINED;
        remote_start_from_host_view(board);
    }
}

static void disconnect(Board *board, const Error *reason)
{
    HostedGame *game = game_link_game(board);
    game->phase = GAME_DISCONNECTED;
    game->end_reason = *reason;
    game->presence = HOST_PRESENT;
    game->pointer = (HostPointer){0};
    game->tour = (HostTour){0};
    board->snapshot.playing = board->view.follows_host = game->pointer_is_moving = false;
    message_add(board->options.messages, MESSAGE_WARNING, "Disconnected: %s", reason->message);
}

static void finish_save_if_ended(RemoteBoard *remote)
{
    SaveOutcome outcome;
    if (!guest_collect_save(remote->guest, &outcome))
        return;
    remote->save.warnings = outcome.warnings;
    remote->save_completion.run(remote->save_completion.context, &remote->save,
                                outcome.succeeded ? NULL : &outcome.error);
}

/* The message line shows these states for as long as they last, once no message is in the way. */
static void take_status(Board *board, const GuestState *state)
{
    HostedGame *game = game_link_game(board);
    MessageLog *messages = board->options.messages;
    if (state->is_waiting && game->phase == GAME_LOADING) {
        game->phase = GAME_WAITING;
        message_remove_plain(messages);
    } else if (!state->is_waiting && game->phase == GAME_WAITING) {
        game->phase = GAME_LOADING;
        message_add(messages, MESSAGE_PLAIN, "The host has let you in as %s.", state->name.text);
    }
    if (state->presence != game->presence && state->presence == HOST_PRESENT &&
        game->phase == GAME_JOINED)
        message_add(messages, MESSAGE_PLAIN, "The host is back.");
    else if (state->presence != game->presence)
        message_remove_plain(messages);
    game->presence = state->presence;
    game->self.flags = state->flags;
}

static void update(Board *board)
{
    RemoteBoard *remote = as_remote(board);
    const GuestState *state = state_of(board);
    guest_update(remote->guest, board->now);
    board_refresh_game(board);
    if (!state->has_ended) {
        take_status(board, state);
        remote_watch_host(remote);
    }
    if (state->frame_count != remote->frames_seen && board_game(board)->phase != GAME_WAITING)
        take_frame(remote, state);
    if (state->has_ended && board_game(board)->phase != GAME_DISCONNECTED)
        disconnect(board, &state->end_reason);
    if (!board_permits(board, PERMISSION_DRAW))
        board_set_pen(board, false);
    view_refresh(board);
    finish_save_if_ended(remote);
    remote_advance_tasks(remote);
    if (!board_permits(board, PERMISSION_STAMP))
        board_drop_floating(board);
}

static bool check_can_download(const GuestState *state, Error *error)
{
    const char *obstacle = state->has_ended                    ? state->end_reason.message
                           : state->is_waiting                 ? "the host has not let you in yet"
                           : state->presence == HOST_SUSPENDED ? "the host's tlife is suspended"
                                                               : NULL;
    return !obstacle || error_set(error, "cannot download the board: %s", obstacle);
}

static bool check_permission(const Board *board, Permission permission, Error *error)
{
    switch (permission) {
    case PERMISSION_VIEW:
        return true;
    case PERMISSION_READ:
        return check_can_download(state_of(board), error);
    case PERMISSION_DRAW:
        return guest_session_check_edit(session_of(board), GUEST_EDIT_STROKE, error);
    case PERMISSION_STAMP:
        return guest_session_check_edit(session_of(board), GUEST_EDIT_STAMP, error);
    case PERMISSION_CONTROL:
        break;
    }
    return error_set(error, "only the host can do that");
}

static Pace host_pace(const Board *board)
{
    return state_of(board)->view_count > 0 ? state_of(board)->view.pace : PACE_DEFAULT;
}

static Activity current_activity(const Board *board)
{
    const Activity saving = {
        .is_shown = true, .is_slow = true, .can_cancel = true, .text = "Saving a copy"};
    Activity activity = board_is_saving_download(board) ? saving : tasks_activity(board);
    const Download *download = guest_session_download(session_of(board));
    if (activity.is_shown && download->state == DOWNLOAD_RECEIVING)
        snprintf(activity.text, sizeof activity.text, "%s: %s of %s",
                 board_is_saving_download(board) ? "Saving a copy" : "Downloading the board",
                 number_bytes(download->text.length).text, number_bytes(download->size).text);
    return activity;
}

static bool send_strokes(Board *board, const Stroke *strokes, size_t count, Completion completion,
                         Error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!guest_session_draw(session_of(board), strokes[i], error)) {
            board_set_pen(board, false);
            return false;
        }
    }
    completion.run(completion.context, NULL, NULL);
    return true;
}

bool board_check_stamp(const Board *board, const Clip *clip, Error *error)
{
    return !as_remote(board) || stamp_check_size(&(Stamp){*clip, PASTE_OR}, error);
}

bool board_send_stamp(Board *board, const Clip *clip, PasteMode mode, Error *error)
{
    Stamp stamp = {{clip_cells_under(clip, board->snapshot.rule), clip->area, NULL}, mode};
    const bool is_sent = stamp.clip.cells ? guest_session_stamp(session_of(board), &stamp, error)
                                          : error_no_memory(error);
    clip_free(&stamp.clip);
    return is_sent;
}

bool board_send_undo(Board *board, Error *error)
{
    board_set_pen(board, false);
    return guest_session_undo(session_of(board), error);
}

static bool start_save(Board *board, const SaveRequest *request, Completion completion,
                       Error *error)
{
    RemoteBoard *remote = as_remote(board);
    const char *path = request->target.path.text;
    if ((request->target.is_saved_grid && !path_make_parents(path, error)) ||
        !guest_save(remote->guest, path, request->format, request->palette, error))
        return false;
    remote->save = *request;
    remote->save_completion = completion;
    return true;
}

static bool say(Board *board, const char *text, Error *error)
{
    return guest_session_say(session_of(board), text, error);
}

static void request_cpu_load(Board *board)
{
    guest_session_request_roster(session_of(board));
}

static void read_chat_room(Board *board, ChatRoom *chat_room)
{
    chat_room_copy_changes(chat_room, &state_of(board)->chat_room);
}

const BoardType remote_board_type = {
    .close = close_board,
    .descriptors = fill_descriptors,
    .deadline = next_deadline,
    .update = update,
    .wait = do_not_wait,
    .view_changed = remote_view_changed,
    .check_permission = check_permission,
    .start_task = remote_start_task,
    .pace = host_pace,
    .activity = current_activity,
    .cancel = cancel,
    .draw_strokes = send_strokes,
    .save = start_save,
    .say = say,
    .request_cpu_load = request_cpu_load,
    .read_chat_room = read_chat_room,
};
