/* Explains the state of the board: the tool in use, a hosted game, no cells, or none in view. */
#include "advice.h"

#include "game_text.h"
#include "out_of_view.h"

#include "tlife/board/floating_paste.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/screen/pointing_text.h"
#include "tlife/screen/state_palette.h"

#include <inttypes.h>

/* Until the paste has been moved or run, the line says how to move it instead. */
static void describe_paste(const Editor *editor, const FloatingPaste *paste, Buffer *text)
{
    const Point offset = floating_paste_offset(paste, board_cursor(editor_board(editor)));
    const int64_t phase = floating_paste_phase(paste);
    buffer_printf(text, "%s %sx%s (mode: %s)",
                  rect_is_empty(paste->moved_from) ? "Pasting" : "Moving",
                  number_text(rect_width(paste->clip.area)).text,
                  number_text(rect_height(paste->clip.area)).text,
                  paste_mode_name(editor_settings(editor)->paste_mode));
    if (offset.x || offset.y || paste->origin.cells)
        buffer_printf(text, ", offset %+" PRId64 ",%+" PRId64 ", phase %" PRId64 ".", offset.x,
                      offset.y, phase);
    else
        buffer_add_text(text, ". Use the arrows to position it.");
}

/* Describes the tool that is in use, and returns false if none is. */
static bool describe_tool(const Editor *editor, Buffer *text)
{
    const Board *board = editor_board(editor);
    const FloatingPaste *floating = board_floating(board);
    const Selection selection = board_selection(board);
    if (floating)
        describe_paste(editor, floating, text);
    else if (board_has_selection(board))
        buffer_printf(text, "Selected %sx%s.%s", number_text(rect_width(selection.area)).text,
                      number_text(rect_height(selection.area)).text,
                      selection.follows_cursor ? " Move the cursor or drag to extend it." : "");
    else if (board_pen_is_down(board))
        buffer_printf(text, "The cursor draws as it moves. Press %s to stop.",
                      editor_key_for(editor, "pen").text);
    else
        return pointing_describe_ruler(board, text);
    return true;
}

static bool describe_empty_board(const Editor *editor, Buffer *text)
{
    const Snapshot *snapshot = board_snapshot(editor_board(editor));
    if (snapshot->population > 0 || snapshot->playing)
        return false;
    if (snapshot->generation > 0)
        buffer_printf(text, "No cells are alive. Press %s to step back, or %s to start again.",
                      editor_key_for(editor, "back").text, editor_key_for(editor, "revert").text);
    else if (state_palette_is_useful(snapshot->rule))
        buffer_printf(text, "Press %s to draw, %s to choose a state, or %s to open a pattern.",
                      editor_key_for(editor, "toggle").text, editor_key_for(editor, "palette").text,
                      editor_key_for(editor, "open").text);
    else
        buffer_printf(text, "Press %s to draw, %s to open a pattern, or %s for a random board.",
                      editor_key_for(editor, "toggle").text, editor_key_for(editor, "open").text,
                      editor_key_for(editor, "random").text);
    return true;
}

static bool describe_hidden_overlay(const Editor *editor, Buffer *text)
{
    const Settings *settings = editor_settings(editor);
    const Board *board = editor_board(editor);
    if (!settings->shows_neighbours && !settings->sharp)
        return false;
    const char *effect =
        settings->shows_neighbours ? "neighbours are not shown" : "sharp has no effect";
    if (rule_range(board_snapshot(board)->rule) > WINDOW_MARGIN)
        buffer_printf(text, "Under a rule with a range above %d, %s.", WINDOW_MARGIN, effect);
    else if (board_viewport(board)->scale > SCALE_MICRO)
        buffer_printf(text, "At this zoom level, %s. Press %s to zoom in.", effect,
                      editor_key_for(editor, "zoom-in").text);
    else
        return false;
    return true;
}

void advice_compose(const Editor *editor, Buffer *text)
{
    if (game_text_urgent_advice(editor, text) || describe_tool(editor, text) ||
        game_text_advice(editor, text) || describe_empty_board(editor, text) ||
        out_of_view_describe_cells(editor, text) || describe_hidden_overlay(editor, text))
        return;
    /* The overlay's legend and the palette go in this line, and matter more than what follows. */
    if (editor_settings(editor)->shows_neighbours ||
        state_palette_is_useful(board_snapshot(editor_board(editor))->rule) ||
        out_of_view_describe_grid(editor, text))
        return;
    /* The host's hints have no room for these two keys in a narrow window. */
    if (board_has_guests(editor_board(editor)))
        buffer_printf(text, "Press %s to chat, or %s to see who is here.",
                      editor_key_for(editor, "chat").text, editor_key_for(editor, "who").text);
}
