/* Starts a hosted game on the current board, and tells the user how guests can join it. */
#include "tlife/editor/hosting.h"

#include "tlife/board/hosted_game.h"

bool editor_start_hosting(Editor *editor, Host *host, Error *error)
{
    if (!board_start_hosting(editor_mutable_board(editor), host, error))
        return false;
    MessageLog *messages = editor_mutable_messages(editor);
    const Invitation invitation = host_invitation(host);
    if (invitation.is_weak)
        message_add(messages, MESSAGE_WARNING,
                    "This code is short enough to guess. Type :invite new for a strong one.");
    if (invitation.is_local)
        message_add(messages, MESSAGE_WARNING,
                    "Only this computer can join. Type :invite to see how others can.");
    message_add(messages, MESSAGE_PLAIN, "Join with: %s", invitation.command);
    return true;
}
