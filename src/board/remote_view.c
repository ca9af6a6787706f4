/* A guest's view: following the host's, and showing the host's pointer and tour. */
#include "remote.h"

#include "game_link.h"
#include "view_internal.h"

#include <string.h>

#define POINTER_MOVING_TIME (3 * SECOND)

static void copy_host_viewport(Board *board)
{
    const HostView *view = &state_of(board)->view;
    Viewport *viewport = &board->view.viewport;
    viewport->centre = rect_nearest(RECT_ALL, view->centre);
    /* The scale is sent as it would be without graphics. */
    Viewport in_characters = {.scale = MIN(view->scale, SCALE_FARTHEST)};
    const double size =
        viewport_cell_size(&in_characters) * viewport->character.width / ASSUMED_CHARACTER_WIDTH;
    viewport_set_scale(viewport,
                       size > 0 ? viewport_scale_near(viewport, size) : in_characters.scale);
    viewport->scroll_remainder = (Point){0, 0};
    viewport_clamp(viewport);
    /* The guest's window may be smaller than the host's. */
    const HostPointer *pointer = &state_of(board)->pointer;
    if (pointer->has_cursor && !viewport_shows(viewport, pointer->cursor))
        viewport_reveal(viewport, pointer->cursor);
    view_keep_cursor_in_sight(board);
}

static void copy_host_colouring(Board *board)
{
    const HostView *view = &state_of(board)->view;
    board->view.colouring.seed = view->colour_seed;
    /* Periods are found from all the cells, which a guest does not have. */
    if (!board->view.has_own_colouring && view->colouring < COLOURING_PERIOD &&
        view->colouring != (int)board->view.colouring.kind)
        view_start_colouring(board, (ColouringKind)view->colouring);
}

/* An image may have more dots than a frame can carry. It is then drawn from a coarser sample. */
static SampleWindow window_to_ask_for(const Viewport *viewport)
{
    SampleWindow window = viewport_window(viewport);
    while (viewport_uses_pixels(viewport) && window.shift < WINDOW_MAX_SHIFT &&
           !guest_window_fits(window))
        window = (SampleWindow){window.x >> 1, window.y >> 1, window.width / 2 + 1,
                                window.height / 2 + 1, window.shift + 1};
    return window;
}

void remote_view_changed(Board *board)
{
    if (board_lacks_first_frame(board))
        return;
    if (board->view.follows_host)
        copy_host_viewport(board);
    guest_session_set_window(session_of(board), window_to_ask_for(&board->view.viewport));
}

void remote_start_from_host_view(Board *board)
{
    const Viewport own = board->view.viewport;
    copy_host_viewport(board);
    if (own.scale != SCALE_DEFAULT) {
        board->view.viewport.scale = own.scale;
        board->view.viewport.dot_size = own.dot_size;
    }
}

static void start_following(Board *board)
{
    board->view.follows_host = true;
    board->view.keeps_fitting = false;
}

/* A caption is about what is in the host's view, so each step brings the guest back to that. */
static void watch_tour(RemoteBoard *remote)
{
    Board *board = &remote->board;
    HostTour *shown = &game_link_game(board)->tour;
    const HostTour *tour = &state_of(board)->tour;
    if (strcmp(tour->caption, shown->caption) == 0)
        return;
    if (!tour_is_running(shown))
        remote->followed_before_tour = board->view.follows_host;
    *shown = *tour;
    if (tour_is_running(tour)) {
        start_following(board);
        message_remove_plain(board->options.messages);
    } else if (board->view.follows_host) {
        /* The host's view changes as the tour ends. */
        copy_host_viewport(board);
        board->view.follows_host = remote->followed_before_tour;
    }
}

static void watch_pointer(RemoteBoard *remote)
{
    HostedGame *game = game_link_game(&remote->board);
    const HostPointer *pointer = &state_of(&remote->board)->pointer;
    if (!host_pointer_equal(pointer, &game->pointer))
        remote->pointer_rests_at = remote->board.now + POINTER_MOVING_TIME;
    game->pointer = *pointer;
    game->pointer_is_moving = remote->board.now < remote->pointer_rests_at;
}

void remote_watch_host(RemoteBoard *remote)
{
    if (state_of(&remote->board)->view_count > 0)
        copy_host_colouring(&remote->board);
    watch_tour(remote);
    watch_pointer(remote);
}

bool board_follows_host(const Board *board)
{
    return board->view.follows_host;
}

bool board_set_follow_host(Board *board, bool is_on, Error *error)
{
    if (!as_remote(board))
        return error_set(error, "only a guest can follow a host's view");
    board->view.follows_host = false;
    if (is_on) {
        start_following(board);
        board->view.has_own_colouring = false;
    }
    copy_host_colouring(board);
    view_refresh(board);
    return true;
}
