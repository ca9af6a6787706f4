/* Commands about the editor as a whole: help, the tour, the ':' prompt, messages and quit. */
#include "handlers.h"

#include "../call.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/editor/census.h"
#include "tlife/editor/tabs.h"

#include <stdio.h>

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
    if (board_is_saving_download(board))
        return "The board is still being saved. Quit anyway?";
    if (board_has_guests(board))
        return is_unsaved ? "Discard your unsaved changes and end the game for everyone?"
                          : "End the game for everyone?";
    if (is_unsaved && !board_snapshot(board)->unsaved)
        return "Going back dropped unsaved changes, which undo restores. Quit anyway?";
    return is_unsaved ? "You have unsaved changes. Quit without saving?" : NULL;
}

/* One question covers all the tabs, and names those that have something to lose. */
static bool ask_about_tabs(Call *call)
{
    char numbers[EDITOR_MAX_BOARDS * sizeof ", 16"] = "";
    size_t unsaved = 0, length = 0;
    bool has_guests = false, is_guest_elsewhere = false;
    for (size_t i = 0; i < editor_board_count(call->editor); i++) {
        const Board *board = editor_board_at(call->editor, i);
        has_guests |= board_has_guests(board);
        is_guest_elsewhere |= board != call->board && board_is_connected(board);
        if (board_has_unsaved_work(board) || board_is_saving_download(board))
            length += (size_t)snprintf(numbers + length, sizeof numbers - length, "%s%zu",
                                       unsaved++ ? ", " : "", i + 1);
    }
    if (unsaved == 0 && is_guest_elsewhere)
        return call_confirm_force(call, "Quit, and leave the game? (%s closes only this tab.)",
                                  call_key_for(call, "tab-close").text);
    if (unsaved == 0)
        return has_guests && call_confirm_force(call, "End the game for everyone?");
    return call_confirm_force(call, "%s %s %s unsaved changes. Quit without saving%s?",
                              unsaved == 1 ? "Tab" : "Tabs", numbers, unsaved == 1 ? "has" : "have",
                              has_guests           ? ", and end the game for everyone"
                              : is_guest_elsewhere ? ", and leave the game"
                                                   : "");
}

/* Returns whether there was anything to ask. */
static bool ask_about_boards(Call *call)
{
    if (editor_board_count(call->editor) > 1)
        return ask_about_tabs(call);
    const char *question = question_before_quitting(call->board);
    return question && call_confirm_force(call, "%s", question);
}

/* An unsaved census is mentioned ahead of any question about the boards. */
static bool ask_before_quitting(Call *call)
{
    const bool asks = ask_about_boards(call);
    if (editor_unsaved_soups(call->editor) == 0)
        return asks;
    const Confirmation about_boards = call->result.question.confirmation;
    return call_confirm_force(call, "The census has not been saved. %.500s",
                              asks ? about_boards.text : "Quit anyway?");
}

bool cmd_quit(Call *call, Error *error)
{
    /* The call goes from board to board, to wait for each one that is busy. */
    const size_t count = editor_board_count(call->editor);
    size_t next = 0;
    if (call->has_waited && editor_find_board(call->editor, call->board, &next))
        next++;
    for (call->has_waited = false; next < count; next++) {
        call_move_to_board(call, editor_mutable_board_at(call->editor, next));
        if (call_must_wait_before_closing(call))
            return call_wait_before_closing(call, error);
    }
    if (call->request.force || !ask_before_quitting(call))
        editor_quit(call->editor);
    return true;
}
