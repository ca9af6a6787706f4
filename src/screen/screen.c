/* Divides the screen into its parts, and draws them in order. */
#include "tlife/screen/screen.h"

#include "board_hints.h"
#include "message_line.h"
#include "status_line.h"

#include "tlife/board/hosted_game.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/screen/chat_lines.h"
#include "tlife/view/panel.h"
#include "tlife/view/scene.h"

enum { GRAPH_ROWS = 6, LEAST_BOARD_ROWS = 3, MOST_CHAT_ROWS = 6 };

/* Fills in all of the layout but `dialog`. As the window shrinks, the hints are the first to go. */
static ScreenLayout divide(const Editor *editor, int width, int height)
{
    const int status = height >= 2, message = height >= 4, hints = height >= 7;
    const int above = height - status - message - hints;
    const int graph =
        editor_settings(editor)->shows_graph ? CLAMP(above - LEAST_BOARD_ROWS, 0, GRAPH_ROWS) : 0;
    Area rest = {0, 0, width, height};
    ScreenLayout layout = {0};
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

Area screen_board_area(const Editor *editor, int width, int height)
{
    return divide(editor, width, height).board;
}

static Area rows_above(Area area, int y)
{
    return panel_take_rows(&area, y - area.y);
}

ScreenLayout screen_layout(const Editor *editor, int width, int height)
{
    ScreenLayout layout = divide(editor, width, height);
    layout.dialog = rows_above(layout.board, status_line_top(editor, layout.status));
    return layout;
}

static void draw_board(const Screen *screen, bool has_cursor)
{
    const Board *board = editor_board(screen->editor);
    const Settings *settings = editor_settings(screen->editor);
    const FloatingPaste *floating = board_floating(board);
    const Scene scene = {
        .viewport = board_viewport(board),
        .cells = &board_snapshot(board)->cells,
        .rule = snapshot_next_rule(board_snapshot(board)),
        .theme = settings->theme,
        .colouring = board_colouring(board),
        .has_cursor = has_cursor,
        .cursor = board_cursor(board),
        .selection = floating ? floating->moved_from : board_selection(board).area,
        .floating = board_floating_preview(board),
        .grid = settings->shows_grid,
        .sharp = settings->sharp,
        .neighbours = settings->shows_neighbours,
    };
    scene_draw(screen->canvas, &scene);
}

/* Draws the chat lines that have just arrived over the bottom of `board`. */
static void draw_recent_chat(const Screen *screen, Area board)
{
    const HostedGame *game = board_game(editor_board(screen->editor));
    const int rows = MIN(MOST_CHAT_ROWS, board.height / 2);
    const Area area = {board.x + 2, board.y + board.height - rows, board.width - 4, rows};
    if (game)
        chat_lines_draw(screen, &game->chat_room, area, 0, (int64_t)game->recent_lines);
}

void screen_draw(const Screen *screen, const InputState *input)
{
    const ScreenLayout *layout = &screen->layout;
    canvas_clear(screen->canvas, screen_style(screen, ROLE_TEXT));
    screen->hotspots->count = 0;
    draw_board(screen, !input->hides_cursor);
    graph_draw(screen->canvas, layout->graph, screen_theme(screen),
               board_graph(editor_board(screen->editor)));

    /* A long message pushes the status line up over the board, rather than hiding it. */
    const int message_rows =
        input->covers_message ? input->message_rows : message_line_draw(screen, input);
    Area status = layout->status;
    status.y -= MAX(message_rows - layout->message.height, 0);
    const int status_top = status_line_draw(screen, status);

    if (!input->hides_chat)
        draw_recent_chat(screen, rows_above(layout->board, status_top));
    if (!input->has_dialog)
        hints_draw(screen, board_hints(screen->editor));
}
