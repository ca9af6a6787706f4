/* Commands that list, switch, copy, split and close tabs. open.c has `tab-new`. */
#include "handlers.h"

#include "../argument.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/view.h"
#include "tlife/editor/tabs.h"

#include <inttypes.h>

/* Reads the number of a tab, which counts from 1. Without an argument it is the key's count. */
static bool read_tab(const Call *call, size_t *index, Error *error)
{
    const size_t count = editor_board_count(call->editor);
    int64_t number = (int64_t)MIN(call->request.count, INT64_MAX);
    if (call->argument[0] && !argument_integers(call, &number, 1))
        return argument_refuse(call, error);
    if (number < 1 || (uint64_t)number > count)
        return error_set(error, "there is no tab %" PRId64 "; %zu %s open", number, count,
                         count == 1 ? "is" : "are");
    *index = (size_t)number - 1;
    return true;
}

static bool switch_to(Call *call, size_t index)
{
    editor_switch_board(call->editor, index);
    call->result.outdates_messages = true;
    return true;
}

bool cmd_tab(Call *call, Error *error)
{
    size_t index = 0;
    if (!call->argument[0] && !call->request.count)
        return cmd_tabs(call, error);
    return read_tab(call, &index, error) && switch_to(call, index);
}

static bool switch_by(Call *call, bool is_forwards)
{
    const size_t count = editor_board_count(call->editor);
    if (count == 1)
        return call_say(call, "This is the only tab. Press %s for a new one.",
                        call_key_for(call, "tab-new").text);
    const size_t steps = (size_t)(MAX(call->request.count, 1) % count);
    const size_t ahead = is_forwards ? steps : count - steps;
    return switch_to(call, (editor_current_index(call->editor) + ahead) % count);
}

bool cmd_tab_next(Call *call, Error *error)
{
    (void)error;
    return switch_by(call, true);
}

bool cmd_tab_previous(Call *call, Error *error)
{
    (void)error;
    return switch_by(call, false);
}

bool cmd_tab_move(Call *call, Error *error)
{
    size_t index = 0;
    if (!read_tab(call, &index, error))
        return false;
    editor_move_board(call->editor, editor_current_index(call->editor), index);
    return true;
}

typedef struct {
    Task task;
    Document document;
} TabCopyTask;

static bool copy_document(Task *task, World *world, Error *error)
{
    return world_document(world, false, &((TabCopyTask *)task)->document, error);
}

static void release_document(Task *task)
{
    document_free(&((TabCopyTask *)task)->document);
}

static void open_copy(Call *call, void *data)
{
    Error error;
    const bool is_in_game = board_game(call->board);
    if (!editor_open_tab(call->editor, &((TabCopyTask *)data)->document, &error)) {
        call_fail(call, &error);
        return;
    }
    size_t original;
    board_copy_view(editor_mutable_board(call->editor), call->board);
    if (editor_find_board(call->editor, call->board, &original))
        editor_move_board(call->editor, editor_current_index(call->editor), original + 1);
    call_say(call, "This is %s. Press %s to go back to the %s.",
             is_in_game ? "your own copy" : "a copy", call_key_for(call, "tab-previous").text,
             is_in_game ? "game" : "original");
}

bool cmd_tab_copy(Call *call, Error *error)
{
    TabCopyTask self = {.task = {.work = copy_document,
                                 .needs = TASK_NEEDS_COPY,
                                 .release = release_document,
                                 .blocks_input = true}};
    return editor_check_room_for_tab(call->editor, error) &&
           call_submit(call, &self.task, sizeof self, open_copy, error);
}

bool cmd_split(Call *call, Error *error)
{
    Editor *editor = call->editor;
    const size_t current = editor_current_index(editor);
    size_t other = current + 1 < editor_board_count(editor) ? current + 1 : current - 1;
    const bool names_tab = call->argument[0] || call->request.count;
    call->result.outdates_messages = true;
    if (argument_is(call, "off") || (!names_tab && editor_other_board(editor))) {
        editor_end_split(editor);
        return true;
    }
    if (names_tab && !read_tab(call, &other, error))
        return false;
    if (other == current)
        return error_set(error, "tab %zu is this tab; name another to show beside it", other + 1);
    if (editor_board_count(editor) == 1) {
        if (!editor_open_tab(editor, NULL, error))
            return false;
        other = 0;
    }
    editor_split(editor, other);
    return call_say(call, "Click a side or press %s to switch. Press %s for one tab again.",
                    call_key_for(call, "other-side").text, call_key_for(call, "split").text);
}

bool cmd_other_side(Call *call, Error *error)
{
    size_t other;
    if (!editor_find_board(call->editor, editor_other_board(call->editor), &other))
        return error_set(error, "there is no other side; press %s to show two tabs side by side",
                         call_key_for(call, "split").text);
    return switch_to(call, other);
}

/* The question to ask before closing the board, or NULL if nothing would be lost. */
static const char *question_before_closing(const Board *board)
{
    const bool is_unsaved = board_has_unsaved_work(board);
    if (board_is_saving_download(board))
        return "The board is still being saved. Close the tab anyway?";
    if (board_has_guests(board))
        return is_unsaved ? "Discard your unsaved changes and end the game for everyone?"
                          : "End the game for everyone?";
    if (board_is_connected(board))
        return "Leave the game?";
    return is_unsaved ? "This tab has unsaved changes. Close it without saving?" : NULL;
}

bool cmd_tab_close(Call *call, Error *error)
{
    if (editor_board_count(call->editor) == 1)
        return error_set(error, "the only tab cannot be closed; press %s to quit",
                         call_key_for(call, "quit").text);
    if (call_must_wait_before_closing(call))
        return call_wait_before_closing(call, error);
    const char *question = call->request.force ? NULL : question_before_closing(call->board);
    if (question)
        return call_confirm_force(call, "%s", question);
    size_t index;
    call_say(call, "Closed %s.", tab_title(call->board));
    if (editor_find_board(call->editor, call->board, &index))
        editor_close_board(call->editor, index);
    return true;
}

static void add_tab_to_json(Json *json, const Board *board)
{
    const Snapshot *snapshot = board_snapshot(board);
    const char *path = board_source_file(board)->path.text;
    json_open_object(json, NULL);
    json_add_string(json, "title", tab_title(board));
    json_add_text_or_null(json, "file", path);
    json_add_string(json, "rule", rule_text(snapshot->rule));
    json_add_unsigned(json, "generation", snapshot->generation);
    json_add_unsigned(json, "population", snapshot->population);
    json_add_bool(json, "unsaved", board_has_unsaved_work(board));
    json_close_object(json);
}

static void add_tab_to_page(TextPage *page, const Board *board, size_t number, bool is_current)
{
    const Snapshot *snapshot = board_snapshot(board);
    text_page_add_labelled(
        page, number_text(number).text, "%s: %s, generation %s, population %s%s%s%s",
        tab_title(board), rule_display_text(snapshot->rule),
        number_grouped(snapshot->generation).text, number_grouped(snapshot->population).text,
        board_has_unsaved_work(board) ? ", unsaved" : "", board_game(board) ? ", hosted" : "",
        is_current ? " (this tab)" : "");
}

bool cmd_tabs(Call *call, Error *error)
{
    (void)error;
    const size_t current = editor_current_index(call->editor);
    Json *json = &call->result.json;
    call->result.page.title = "Tabs";
    json_open_object(json, NULL);
    json_add_unsigned(json, "current", current + 1);
    json_open_array(json, "tabs");
    for (size_t i = 0; i < editor_board_count(call->editor); i++) {
        add_tab_to_json(json, editor_board_at(call->editor, i));
        add_tab_to_page(&call->result.page, editor_board_at(call->editor, i), i + 1, i == current);
    }
    json_close_array(json);
    json_close_object(json);
    return true;
}
