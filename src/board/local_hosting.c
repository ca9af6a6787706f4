/* Opens a local board to guests. The Host serves them from a thread of its own. */
#include "game_link.h"
#include "local.h"

#include <string.h>

static bool views_equal(const HostView *a, const HostView *b)
{
    return point_equal(a->centre, b->centre) && a->scale == b->scale &&
           a->colouring == b->colouring && pace_equal(a->pace, b->pace);
}

/* The protocol has no stride, so guests are given the speed that it amounts to. */
static Pace pace_for_guests(const Board *board)
{
    const Pace pace = board_pace(board);
    if (board_stride(board) == 1 || pace.delay == 0)
        return pace;
    const uint128 rate = ((uint128)board_stride(board) * 1000 << pace.doublings) / pace.delay;
    return pace_of_rate((uint64_t)CLAMP(rate, 1, PACE_MAX_RATE));
}

static HostView current_view(const Board *board)
{
    const BoardView *view = &board->view;
    return (HostView){view->viewport.centre, viewport_character_scale(&view->viewport),
                      (int)view->colouring.kind, view->colouring.seed, pace_for_guests(board)};
}

void local_send_view(LocalBoard *local)
{
    const HostView view = current_view(&local->board);
    if (!local->host || views_equal(&view, &local->view_sent))
        return;
    local->view_sent = view;
    host_set_view(local->host, view);
}

void board_show_pointer_to_guests(Board *board, bool is_current)
{
    LocalBoard *local = as_local(board);
    HostPointer pointer = {.selection = board->tools.selection.area};
    /* The tour hides the host's own cursor too. */
    if (is_current && !tour_is_running(&board_game(board)->tour) &&
        viewport_shows(&board->view.viewport, board->cursor)) {
        pointer.has_cursor = true;
        pointer.cursor = board->cursor;
    }
    if (host_pointer_equal(&pointer, &local->pointer_sent))
        return;
    local->pointer_sent = pointer;
    host_set_pointer(local->host, pointer);
}

void board_show_tour_to_guests(Board *board, const HostTour *tour)
{
    if (!board_host(board) || strcmp(tour->caption, board_game(board)->tour.caption) == 0)
        return;
    game_link_game(board)->tour = *tour;
    host_set_tour(board_host(board), tour);
}

bool board_start_hosting(Board *board, Host *host, Error *error)
{
    LocalBoard *local = as_local(board);
    SampleService *samples = board_check_permission(board, PERMISSION_CONTROL, error)
                                 ? runner_sample_service(local->runner, error)
                                 : NULL;
    HostedGame *game = samples ? game_link_open(board, error) : NULL;
    if (!game) {
        host_close(host);
        return false;
    }
    local->host = host;
    local->view_sent = current_view(board);
    local->pointer_sent = (HostPointer){0};
    host_set_view(host, local->view_sent);
    if (!host_start(host, samples, error)) {
        board_stop_hosting(board);
        return false;
    }
    board_refresh_game(board);
    game->phase = GAME_HOSTING;
    game->self = game->chat_room.roster.members[0];
    return true;
}

void board_stop_hosting(Board *board)
{
    if (!board_host(board))
        return;
    host_close(board_host(board));
    as_local(board)->host = NULL;
    game_link_close(board);
}

Host *board_host(const Board *board)
{
    return as_local(board) ? as_local(board)->host : NULL;
}

bool board_has_guests(const Board *board)
{
    return board_host(board) && board_game(board)->chat_room.roster.count > 1;
}

bool local_say(Board *board, const char *text, Error *error)
{
    (void)error;
    host_say(board_host(board), text);
    return true;
}

void local_request_cpu_load(Board *board)
{
    host_measure_cpu_load(board_host(board));
}

void local_read_chat_room(Board *board, ChatRoom *chat_room)
{
    host_collect(board_host(board), chat_room);
}
