/* Puts the state of a hosted game into words. */
#include "game_text.h"

#include "tlife/board/hosted_game.h"
#include "tlife/board/view.h"

enum { MOST_WAITING_NAMED = 3 };

static void describe_hosting(const Roster *roster, Buffer *text)
{
    buffer_printf(text, "%zu guest%s", roster->count - 1, roster->count == 2 ? "" : "s");
    if (roster->waiting_count)
        buffer_printf(text, ", %zu waiting", roster->waiting_count);
    if (roster->is_locked)
        buffer_add_text(text, ", locked");
}

void game_text_status(const Board *board, Buffer *text)
{
    const HostedGame *game = board_game(board);
    if (!game)
        return;
    if (game->phase == GAME_HOSTING)
        describe_hosting(&game->chat_room.roster, text);
    else if (game->phase == GAME_DISCONNECTED)
        buffer_add_text(text, "disconnected");
    else if (game->presence != HOST_PRESENT)
        buffer_add_text(text, game->presence == HOST_SUSPENDED ? "host suspended" : "no answer");
    else if (game->phase == GAME_WAITING)
        buffer_add_text(text, "waiting");
    else
        buffer_printf(text, "guest%s%s%s", game->self.flags & MEMBER_MAY_DRAW ? ", can draw" : "",
                      game->self.flags & MEMBER_MUTED ? ", muted" : "",
                      board_follows_host(board) ? ", following" : "");
    const size_t unread = board_unread_lines(board);
    if (unread)
        buffer_printf(text, ", %zu unread", unread);
}

bool game_text_urgent_advice(const Editor *editor, Buffer *text)
{
    const HostedGame *game = board_game(editor_board(editor));
    if (!game)
        return false;
    if (game->presence == HOST_SUSPENDED)
        buffer_add_text(text,
                        "The host's tlife is suspended. The game goes on when it is resumed.");
    else if (game->presence == HOST_SILENT)
        buffer_add_text(text, "The host is not answering. It may be suspended, or offline.");
    else
        return false;
    return true;
}

static void describe_waiting(const Editor *editor, const Roster *roster, Buffer *text)
{
    const size_t named = MIN(roster->waiting_count, MOST_WAITING_NAMED);
    buffer_add_text(text, "Waiting: ");
    for (size_t i = 0; i < named; i++)
        buffer_printf(text, "%s%s", i ? ", " : "", roster->members[roster->count + i].name.text);
    if (roster->waiting_count > named)
        buffer_printf(text, " and %zu more", roster->waiting_count - named);
    buffer_printf(text, ". Press %s to let them in.", editor_key_for(editor, "who").text);
}

static bool advise_host(const Editor *editor, const Board *board, Buffer *text)
{
    const Roster *roster = &board_game(board)->chat_room.roster;
    if (roster->waiting_count)
        describe_waiting(editor, roster, text);
    else if (!board_has_guests(board) && !roster->is_locked)
        buffer_printf(text, "Join with: %s", host_invitation(board_host(board)).command);
    else
        return false;
    return true;
}

static bool is_pointing_out_of_view(const Board *board)
{
    const HostedGame *game = board_game(board);
    return game->pointer_is_moving && game->pointer.has_cursor &&
           !viewport_shows(board_viewport(board), game->pointer.cursor);
}

static bool advise_guest(const Editor *editor, const Board *board, Buffer *text)
{
    const HostedGame *game = board_game(board);
    if (tour_is_running(&game->tour))
        buffer_add_text(text, game->tour.caption);
    else if (is_pointing_out_of_view(board))
        buffer_printf(text, "The host is pointing outside your view. Press %s to follow.",
                      editor_key_for(editor, "follow").text);
    else if (board_snapshot(board)->population > 0)
        return false;
    else if (board_permits(board, PERMISSION_DRAW))
        buffer_printf(text, "You can draw. Use the arrows to move, and %s to toggle a cell.",
                      editor_key_for(editor, "toggle").text);
    else
        buffer_printf(text, "The host's board is empty. Press %s to chat.",
                      editor_key_for(editor, "chat").text);
    return true;
}

bool game_text_advice(const Editor *editor, Buffer *text)
{
    const Board *board = editor_board(editor);
    const HostedGame *game = board_game(board);
    if (!game)
        return false;
    switch (game->phase) {
    case GAME_HOSTING:
        return advise_host(editor, board, text);
    case GAME_JOINED:
        return advise_guest(editor, board, text);
    case GAME_WAITING:
        buffer_printf(text, "Waiting for the host to let you in as %s. Press %s to give up.",
                      game->self.name.text, editor_key_for(editor, "quit").text);
        break;
    case GAME_LOADING:
        buffer_add_text(text, "Waiting for the host's board...");
        break;
    case GAME_DISCONNECTED:
        buffer_printf(text, "Disconnected: %s. Press %s to quit.", game->end_reason.message,
                      editor_key_for(editor, "quit").text);
        break;
    }
    return true;
}
