/* Commands about the editor as a whole: help, the tour, the ':' prompt, messages and quit. */
#include "handlers.h"

#include "../call.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"

bool cmd_help(Call *call, Error *error)
{
    (void)error;
    return call_open_dialog(call, DIALOG_HELP, "");
}

bool cmd_tour(Call *call, Error *error)
{
    (void)error;
    if (board_has_unsaved_work(call->board) && !call->request.force)
        return call_confirm_force(call, "Discard your unsaved changes and start the tour?");
    return call_open_dialog(call, DIALOG_TOUR, "");
}

bool cmd_command(Call *call, Error *error)
{
    (void)error;
    call_prompt(call, "", NULL)->command = NULL;
    return true;
}

bool cmd_messages(Call *call, Error *error)
{
    (void)error;
    const MessageLog *log = editor_messages(call->editor);
    TextPage *page = &call->result.page;
    page->title = "Messages";
    for (size_t age = MESSAGES_KEPT; age-- > 0;)
        if (message_at(log, age))
            text_page_add_text(page, message_at(log, age)->text);
    if (page->count == 0)
        text_page_add_text(page, "No messages.");
    return true;
}

/* The question to ask before quitting, or NULL if nothing would be lost. */
static const char *question_before_quitting(const Board *board)
{
    const bool is_unsaved = board_has_unsaved_work(board);
    if (board_is_downloading(board))
        return "The board is still being saved. Quit anyway?";
    if (board_has_guests(board))
        return is_unsaved ? "Discard your unsaved changes and end the game for everyone?"
                          : "End the game for everyone?";
    if (is_unsaved && !board_snapshot(board)->unsaved)
        return "Going back dropped unsaved changes, which undo restores. Quit anyway?";
    return is_unsaved ? "You have unsaved changes. Quit without saving?" : NULL;
}

bool cmd_quit(Call *call, Error *error)
{
    /* An edit that is still in progress may leave unsaved work, so wait for it. Cancel any jump. */
    if (!call->request.force && board_has_tasks(call->board) && !call->has_waited) {
        if (board_activity(call->board).is_slow)
            board_cancel(call->board);
        else
            board_cancel_jumps(call->board);
        return call_wait_for_tasks(call, error);
    }
    for (size_t i = 0; i < editor_board_count(call->editor) && !call->request.force; i++) {
        const char *question = question_before_quitting(editor_board_at(call->editor, i));
        if (question)
            return call_confirm_force(call, "%s", question);
    }
    editor_quit(call->editor);
    return true;
}
