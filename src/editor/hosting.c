/* Starts a hosted game on the current board, and tells the user how guests can join it. */
#include "tlife/editor/hosting.h"

#include "editor_internal.h"

#include "tlife/board/hosted_game.h"
#include "tlife/net/bound_address.h"

static bool open_announcer(NewGame *game, const char *listen, Error *error)
{
    const Invitation invitation = host_invitation(game->host);
    if (invitation.is_local)
        return error_set_kind(error, ERROR_USAGE,
                              "cannot announce a game on '%.80s', which only this computer can "
                              "reach; leave out the address, or give 'all'",
                              listen);
    game->announcer =
        announcer_open(bound_address(listen, invitation.address).text, invitation.port, error);
    return game->announcer || error_prefix(error, "cannot announce the game: ");
}

bool new_game_open(NewGame *game, HostOptions options, bool announces, Error *error)
{
    *game = (NewGame){.listens_to_announce = announces && !options.listen};
    if (game->listens_to_announce)
        options.listen = "all";
    game->host = host_open(&options, error);
    if (game->host && (!announces || open_announcer(game, options.listen, error)))
        return true;
    new_game_close(game);
    return false;
}

void new_game_close(NewGame *game)
{
    announcer_close(game->announcer);
    host_close(game->host);
    *game = (NewGame){0};
}

bool editor_start_hosting(Editor *editor, NewGame *game, Error *error)
{
    const NewGame taken = *game;
    *game = (NewGame){0};
    host_set_allows_new(taken.host, editor->settings.allows_new_guests);
    if (!board_start_hosting(editor_mutable_board(editor), taken.host, error)) {
        announcer_close(taken.announcer);
        return false;
    }
    editor_set_announcer(editor, taken.announcer);
    MessageLog *messages = editor_mutable_messages(editor);
    const Invitation invitation = host_invitation(taken.host);
    if (invitation.is_weak)
        message_add(messages, MESSAGE_WARNING,
                    "This code is short enough to guess. Type :invite new for a strong one.");
    if (invitation.is_local)
        message_add(messages, MESSAGE_WARNING,
                    "Only this computer can join. Type :invite to see how others can.");
    if (taken.announcer)
        message_add(messages, MESSAGE_WARNING, "%s 'tlife join' lists the game.",
                    taken.listens_to_announce ? "Announced, so listening on all addresses."
                                              : "Announced on the local network.");
    message_add(messages, MESSAGE_PLAIN, "Join with: %s", invitation.command);
    return true;
}
