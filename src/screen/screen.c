/* Divides the screen into its parts, and draws them in order. */
#include "tlife/screen/screen.h"

#include "board_hints.h"
#include "host_pointer.h"
#include "labels.h"
#include "message_line.h"
#include "minimap.h"
#include "mirror_marks.h"
#include "out_of_view.h"
#include "outcome_line.h"
#include "overlays.h"
#include "status_line.h"
#include "tab_bar.h"

#include "tlife/board/hosted_game.h"
#include "tlife/board/paste_outcome.h"
#include "tlife/board/view.h"
#include "tlife/editor/tabs.h"
#include "tlife/screen/chat_lines.h"
#include "tlife/screen/welcome.h"
#include "tlife/view/panel.h"
#include "tlife/view/scene.h"

enum { GRAPH_ROWS = 6, LEAST_BOARD_ROWS = 3, MOST_CHAT_ROWS = 6, LEAST_SPLIT_WIDTH = 21 };

static bool is_split(const Editor *editor, int width)
{
    return editor_other_board(editor) && width >= LEAST_SPLIT_WIDTH;
}

/* As the window shrinks, the captions are the first to go, and then the hints. */
ScreenLayout screen_layout_for_dialogs(const Editor *editor, int width, int height)
{
    const bool has_bars = editor_settings(editor)->shows_bars;
    const int status = has_bars && height >= 2, message = has_bars && height >= 4;
    const int hints = has_bars && height >= 7;
    const int tabs = has_bars && height >= 5 && editor_board_count(editor) > 1;
    const int captions = has_bars && height >= 10 && is_split(editor, width);
    const int above = height - tabs - captions - status - message - hints;
    const int graph =
        editor_settings(editor)->shows_graph ? CLAMP(above - LEAST_BOARD_ROWS, 0, GRAPH_ROWS) : 0;
    Area rest = {0, 0, width, height};
    ScreenLayout layout = {0};
    layout.tabs = panel_take_rows(&rest, tabs);
    layout.captions = panel_take_rows(&rest, captions);
    layout.board = panel_take_rows(&rest, above - graph);
    layout.graph = panel_take_rows(&rest, graph);
    layout.status = panel_take_rows(&rest, status);
    layout.message = panel_take_rows(&rest, message);
    layout.hints = rest;
    /* Prompts and messages must show somewhere, so without a line of their own they cover one. */
    if (!message)
        layout.message = (Area){0, height - 1, width, 0};
    return layout;
}

/* Whether the rows of the grid, with the frame above and below them, fill `area` exactly. */
static bool frame_fills_rows(const Board *board, Area area)
{
    Viewport viewport = *board_viewport(board);
    viewport.area = area;
    const Area grid = viewport_grid_area(&viewport);
    return grid.y == area.y + 1 && grid.height == area.height - 2;
}

ScreenLayout screen_layout(const Editor *editor, int width, int height)
{
    ScreenLayout layout = screen_layout_for_dialogs(editor, width, height);
    if (is_split(editor, width)) {
        const Area left = {0, layout.board.y, width / 2, layout.board.height};
        const Area right = {left.width + 1, left.y, width - left.width - 1, left.height};
        layout.board = editor_is_on_right(editor) ? right : left;
        layout.other_board = editor_is_on_right(editor) ? left : right;
    }
    if (editor_settings(editor)->shows_minimap)
        layout.minimap = minimap_area(layout.board, editor_board(editor));
    /* A grid that was sized to the window has no row to spare, so the tabs go on its frame. */
    const Area with_tabs = {0, 0, width, layout.board.height + 1};
    if (layout.tabs.height > 0 && !is_split(editor, width) &&
        frame_fills_rows(editor_board(editor), with_tabs))
        layout.board = with_tabs;
    return layout;
}

static Area rows_above(Area area, int y)
{
    return panel_take_rows(&area, y - area.y);
}

static void draw_board(const Screen *screen, const Board *board, const InputState *input)
{
    const Settings *settings = editor_settings(screen->editor);
    const FloatingPaste *floating = board_floating(board);
    /* The middle of the picture goes to the middle of the rows that are left in sight. */
    Viewport viewport = *board_viewport(board);
    viewport.area.y -= input->covered_rows / 2;
    Scene scene = {
        .viewport = &viewport,
        .cells = &board_snapshot(board)->cells,
        .rule = snapshot_next_rule(board_snapshot(board)),
        .theme = settings->theme,
        .colouring = board_colouring(board),
        .hides_edge = input->hides_edge,
        .has_cursor = !input->hides_cursor && board == editor_board(screen->editor) &&
                      !board_lacks_first_frame(board),
        .cursor = board_cursor(board),
        .selection = floating ? floating->moved_from : board_selection(board).area,
        .floating = board_floating_preview(board),
        .ghost =
            board_live_outcome(board) ? board_live_outcome(board)->envelope : board_backdrop(board),
        .grid = settings->shows_grid,
        .sharp = settings->sharp,
        .neighbours = settings->shows_neighbours,
    };
    overlays_add_to_scene(board, &scene);
    host_pointer_add_to_scene(board, &scene);
    scene_draw(screen->canvas, &scene);
    if (!settings->hides_labels)
        labels_draw(screen, board, &viewport);
    host_pointer_draw_name(screen, board, &viewport);
}

static int chat_capacity(Area area)
{
    return MAX(area.width, 0) * CLAMP(area.height, 0, MOST_CHAT_ROWS);
}

/* The roomiest part of `board` that the grid's frame does not cross: inside, below or beside it. */
static Area area_clear_of_frame(const Viewport *viewport, Area board)
{
    const Area inside = area_intersection(viewport_grid_area(viewport), board);
    const int under = inside.y + inside.height + 1;
    const Area below = {board.x, under, board.width, board.y + board.height - under};
    const Area beside = {board.x, board.y, inside.x - 1 - board.x, board.height};
    const Area outside = chat_capacity(below) >= chat_capacity(beside) ? below : beside;
    return chat_capacity(outside) >= chat_capacity(inside) ? outside : inside;
}

/* Draws the chat lines that have just arrived over the bottom of `board`. */
static void draw_recent_chat(const Screen *screen, Area board)
{
    const HostedGame *game = board_game(editor_board(screen->editor));
    if (!game)
        return;
    const Area room = area_clear_of_frame(board_viewport(editor_board(screen->editor)), board);
    const int rows = MIN(MIN(MOST_CHAT_ROWS, board.height / 2), room.height);
    const Area area = {room.x + 1, room.y + room.height - rows, room.width - 2, rows};
    chat_lines_draw(screen, &game->chat_room, area, 0, (int64_t)game->recent_lines);
}

void screen_draw(const Screen *screen, const InputState *input)
{
    const ScreenLayout *layout = &screen->layout;
    canvas_clear(screen->canvas, screen_style(screen, ROLE_TEXT));
    screen->hotspots->count = 0;
    draw_board(screen, editor_board(screen->editor), input);
    if (layout->other_board.width > 0)
        draw_board(screen, editor_other_board(screen->editor), input);
    if (!input->has_dialog)
        mirror_marks_draw(screen);
    split_frame_draw(screen);
    tab_bar_draw(screen);
    if (input->has_welcome)
        welcome_draw(screen, input->welcome_generation);
    else if (layout->status.height > 0 && !input->has_dialog)
        out_of_view_draw(screen);
    minimap_draw(screen);
    graph_draw(screen->canvas, layout->graph, screen_theme(screen),
               board_graph(editor_board(screen->editor)));

    /* A long message pushes the status line up over the board, rather than hiding it. */
    const int message_rows =
        input->covers_message ? input->message_rows : message_line_draw(screen, input);
    Area status = layout->status;
    status.y -= MAX(message_rows - layout->message.height, 0);
    status_line_draw(screen, status);

    if (!input->hides_chat)
        draw_recent_chat(screen, rows_above(layout->board, status.y));
    if (!input->has_dialog && layout->status.height > 0)
        outcome_line_draw(screen, rows_above(layout->board, status.y));
    if (!input->has_dialog)
        board_hints_draw(screen);
}
