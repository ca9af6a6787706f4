/* Puts the state of a hosted game into words. */
#include "game_text.h"

#include "tlife/board/hosted_game.h"

void game_text_status(const Board *board, Buffer *text)
{
    const HostedGame *game = board_game(board);
    if (!game)
        return;
    const Roster *roster = &game->chat_room.roster;
    if (game->phase == GAME_HOSTING)
        buffer_printf(text, "%zu guest%s%s", roster->count - 1, roster->count == 2 ? "" : "s",
                      roster->is_locked ? ", locked" : "");
    else if (game->phase == GAME_DISCONNECTED)
        buffer_add_text(text, "disconnected");
    else
        buffer_printf(text, "guest%s%s%s", game->self.flags & MEMBER_MAY_DRAW ? ", can draw" : "",
                      game->self.flags & MEMBER_MUTED ? ", muted" : "",
                      board_follows_host(board) ? ", following" : "");
    const size_t unread = board_unread_lines(board);
    if (unread)
        buffer_printf(text, ", %zu unread", unread);
}

bool game_text_advice(const Editor *editor, Buffer *text)
{
    const Board *board = editor_board(editor);
    const HostedGame *game = board_game(board);
    if (!game)
        return false;
    switch (game->phase) {
    case GAME_HOSTING:
        if (board_has_guests(board) || game->chat_room.roster.is_locked)
            return false;
        buffer_printf(text, "Join with: %s", host_invitation(board_host(board)).command);
        break;
    case GAME_WAITING:
        buffer_add_text(text, "Waiting for the host's board...");
        break;
    case GAME_JOINED:
        if (board_snapshot(board)->population > 0)
            return false;
        if (board_permits(board, PERMISSION_DRAW))
            buffer_printf(text, "You can draw. Use the arrows to move, and %s to toggle a cell.",
                          editor_key_for(editor, "toggle").text);
        else
            buffer_printf(text, "The host's board is empty. Press %s to chat.",
                          editor_key_for(editor, "chat").text);
        break;
    case GAME_DISCONNECTED:
        buffer_printf(text, "Disconnected: %s. Press %s to quit.", game->end_reason.message,
                      editor_key_for(editor, "quit").text);
        break;
    }
    return true;
}
