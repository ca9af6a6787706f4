/*
 * Chooses what the message line says. In order of priority, that is: work in progress, a count
 * being typed, the latest messages, advice on the state of the board, and the overlay's legend.
 */
#include "message_line.h"

#include "game_text.h"

#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/screen/message_text.h"
#include "tlife/view/scene.h"

#include <stdio.h>

enum { MOST_MESSAGES_SHOWN = 3 };

/* Draws the messages that have not been dismissed, newest lowest. Returns the rows that it took. */
static int draw_messages(const Screen *screen)
{
    static const Role roles[] = {[MESSAGE_PLAIN] = ROLE_TEXT,
                                 [MESSAGE_WARNING] = ROLE_WARNING,
                                 [MESSAGE_ERROR] = ROLE_ERROR};
    const MessageLog *log = editor_messages(screen->editor);
    const size_t count = message_count_shown(log);
    Area line = screen->layout.message;
    for (size_t age = 0; age < MIN(count, MOST_MESSAGES_SHOWN); age++) {
        const Message *message = message_at(log, age);
        line.y -= message_text_draw(screen, line, roles[message->level], message->text);
    }
    if (count > MOST_MESSAGES_SHOWN) {
        char more[80];
        snprintf(more, sizeof more, "(%zu more before these: type :messages)",
                 count - MOST_MESSAGES_SHOWN);
        line.y -= message_text_draw(screen, line, ROLE_FAINT, more);
    }
    return screen->layout.message.y - line.y;
}

/* Describes the tool that is in use, and returns false if none is. */
static bool describe_tool(const Editor *editor, Buffer *text)
{
    const Board *board = editor_board(editor);
    const FloatingPaste *floating = board_floating(board);
    const Selection selection = board_selection(board);
    if (floating)
        buffer_printf(text, "%s %sx%s (mode: %s). Move it with the cursor.",
                      rect_is_empty(floating->moved_from) ? "Pasting" : "Moving",
                      number_text(rect_width(floating->clip.area)).text,
                      number_text(rect_height(floating->clip.area)).text,
                      paste_mode_name(editor_settings(editor)->paste_mode));
    else if (board_has_selection(board))
        buffer_printf(text, "Selected %sx%s%s", number_text(rect_width(selection.area)).text,
                      number_text(rect_height(selection.area)).text,
                      selection.follows_cursor ? ": move the cursor, or drag with the mouse."
                                               : ".");
    else if (board_pen_is_down(board))
        buffer_printf(text, "The pen is down: moving draws. %s lifts it.",
                      editor_key_for(editor, "pen").text);
    else
        return false;
    return true;
}

static void describe_empty_board(const Editor *editor, Buffer *text)
{
    if (board_snapshot(editor_board(editor))->generation > 0)
        buffer_printf(text, "Nothing is alive. %s goes back a generation, %s to the start.",
                      editor_key_for(editor, "back").text, editor_key_for(editor, "revert").text);
    else
        buffer_printf(
            text, "To begin: arrows move, %s draws, %s plays. Or: %s patterns, %s random.",
            editor_key_for(editor, "toggle").text, editor_key_for(editor, "play-pause").text,
            editor_key_for(editor, "open").text, editor_key_for(editor, "random").text);
}

static void give_advice(const Editor *editor, Buffer *text)
{
    const Board *board = editor_board(editor);
    const Snapshot *snapshot = board_snapshot(board);
    const Settings *settings = editor_settings(editor);
    if (describe_tool(editor, text) || game_text_advice(editor, text))
        return;
    if (snapshot->population == 0 && !snapshot->playing)
        describe_empty_board(editor, text);
    else if (board_viewport(board)->scale > SCALE_MICRO &&
             (settings->shows_neighbours || settings->sharp))
        buffer_printf(text, "This far out, %s. %s zooms in.",
                      settings->shows_neighbours ? "neighbours are not shown"
                                                 : "sharp hides nothing",
                      editor_key_for(editor, "zoom-in").text);
}

int message_line_draw(const Screen *screen, const InputState *input)
{
    const Area line = screen->layout.message;
    const Activity activity = board_activity(editor_board(screen->editor));
    Buffer text = {0};
    int rows = 0;
    if (activity.is_shown)
        buffer_printf(&text, "%s...%s", activity.text,
                      activity.can_cancel && activity.is_slow ? " Esc cancels." : "");
    else if (input->digits[0])
        buffer_printf(&text, "%s  (now a key to repeat, or / to go on with a rule)", input->digits);
    else
        rows = draw_messages(screen);

    const bool is_free = rows == 0 && text.length == 0 && line.height > 0;
    if (is_free && !input->has_dialog)
        give_advice(screen->editor, &text);
    if (text.length > 0)
        rows = message_text_draw(screen, line, ROLE_TEXT, buffer_text(&text));
    else if (is_free && editor_settings(screen->editor)->shows_neighbours)
        scene_draw_legend(screen->canvas, (Area){line.x + 1, line.y, line.width - 1, 1},
                          screen_theme(screen));
    buffer_free(&text);
    return rows;
}
