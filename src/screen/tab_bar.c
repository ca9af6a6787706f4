/* Fits the tabs into one row, and names the two boards of a split screen. */
#include "tab_bar.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/editor/tabs.h"

#include <stdio.h>

enum { LONGEST_TITLE = 24, SHORTEST_TITLE = 4, BUTTON_WIDTH = 3, CLOSE_WIDTH = 2 };

/* A tab reads " NUMBER TITLE MARKS ". Only its title is ever shortened. */
typedef struct {
    char number[16], marks[48];
    const char *title;
    bool is_current;
} TabLabel;

static const char *game_mark(const Board *board, bool is_current)
{
    if (!is_current && board_game(board)->chat_room.roster.waiting_count)
        return " (guest waiting)";
    return !is_current && board_unread_lines(board) ? " (chat)" : " (game)";
}

static TabLabel label_of(const Editor *editor, size_t index)
{
    const Board *board = editor_board_at(editor, index);
    TabLabel label = {.title = tab_title(board), .is_current = board == editor_board(editor)};
    const char *game = board_game(board) ? game_mark(board, label.is_current) : "";
    const bool is_running = board_snapshot(board)->playing || board_activity(board).is_slow;
    snprintf(label.number, sizeof label.number, " %d", (int)index + 1);
    snprintf(label.marks, sizeof label.marks, "%s%s%s ", board_has_unsaved_work(board) ? "*" : "",
             game, is_running && !label.is_current ? " >" : "");
    return label;
}

/* When titles are left out altogether, which a `limit` of 0 means, the current one still shows. */
static int title_width(const TabLabel *label, int limit)
{
    const int most = label->is_current ? MAX(limit, 3 * SHORTEST_TITLE) : limit;
    return MIN(canvas_text_width(label->title), most);
}

static int tab_width(const TabLabel *label, int limit)
{
    const int title = title_width(label, limit);
    return canvas_text_width(label->number) + (title ? title + 1 : 0) +
           canvas_text_width(label->marks) + (label->is_current ? CLOSE_WIDTH : 0);
}

static int total_width(const TabLabel *labels, size_t count, int limit)
{
    int width = 0;
    for (size_t i = 0; i < count; i++)
        width += tab_width(&labels[i], limit);
    return width;
}

/* The longest titles with which all the tabs fit in `room`, or 0 for none. */
static int title_limit(const TabLabel *labels, size_t count, int room)
{
    for (int limit = LONGEST_TITLE; limit >= SHORTEST_TITLE; limit--)
        if (total_width(labels, count, limit) <= room)
            return limit;
    return 0;
}

static void draw_button(const Screen *screen, Area area, Style style, const char *text,
                        const char *command)
{
    canvas_text(screen->canvas, area.x, area.y, area.width, style, text);
    hotspots_add(screen->hotspots, (Hotspot){area, 0, command, 0});
}

static void draw_tab(const Screen *screen, Area area, const TabLabel *label, size_t index,
                     int limit)
{
    const bool is_beside =
        editor_board_at(screen->editor, index) == editor_other_board(screen->editor);
    const Role role = is_beside ? ROLE_STATUS_STRONG : ROLE_STATUS;
    Style style = screen_style(screen, label->is_current ? ROLE_CHOSEN : role);
    /* Without colours the whole bar is in reverse video, so the current tab is cut out of it. */
    if (label->is_current && style.flags & STYLE_REVERSE)
        style = screen_style(screen, ROLE_TITLE);
    Canvas *canvas = screen->canvas;
    const int title = title_width(label, limit);
    canvas_fill(canvas, area, ' ', style);
    int x = area.x + canvas_text(canvas, area.x, area.y, area.width, style, label->number);
    if (title)
        x += 1 + canvas_text(canvas, x + 1, area.y, title, style, label->title);
    x += canvas_text(canvas, x, area.y, area.width, style, label->marks);
    hotspots_add(screen->hotspots, (Hotspot){area, 0, "tab", (uint8_t)(index + 1)});
    if (label->is_current)
        draw_button(screen, (Area){x, area.y, 1, 1}, style, "×", "tab-close");
}

void tab_bar_draw(const Screen *screen)
{
    const Area bar = screen->layout.tabs;
    if (bar.height == 0)
        return;
    const size_t count = editor_board_count(screen->editor);
    const size_t current = editor_current_index(screen->editor);
    TabLabel labels[EDITOR_MAX_BOARDS] = {0};
    for (size_t i = 0; i < count; i++)
        labels[i] = label_of(screen->editor, i);
    const int limit = title_limit(labels, count, bar.width - BUTTON_WIDTH);
    size_t first = 0;
    while (first < current && total_width(labels + first, current + 1 - first, limit) > bar.width)
        first++;

    const Style style = screen_style(screen, ROLE_STATUS);
    const bool is_on_frame = screen->layout.board.y == bar.y;
    if (!is_on_frame)
        canvas_fill(screen->canvas, bar, ' ', style);
    int x = bar.x;
    for (size_t i = first; i < count && x < bar.width; i++) {
        const int width = tab_width(&labels[i], limit);
        draw_tab(screen, (Area){x, bar.y, width, 1}, &labels[i], i, limit);
        x += width;
    }
    draw_button(screen, (Area){x, bar.y, BUTTON_WIDTH, 1}, style, " + ", "tab-new");
}

/* The status line describes only the current board, so each caption repeats the counters. */
static void draw_caption(const Screen *screen, const Board *board, Area pane, Role role)
{
    const Area line = {pane.x, screen->layout.captions.y, pane.width, 1};
    const Snapshot *snapshot = board_snapshot(board);
    const Style style = screen_style(screen, role);
    size_t index;
    char name[300], counters[2 * sizeof(NumberText) + 16];
    editor_find_board(screen->editor, board, &index);
    snprintf(name, sizeof name, "%zu %s", index + 1, tab_title(board));
    snprintf(counters, sizeof counters, "Gen %s  Pop %s", number_text(snapshot->generation).text,
             number_text(snapshot->population).text);
    const int wanted = canvas_text_width(counters);
    const int width = wanted + 2 * SHORTEST_TITLE + 4 <= line.width ? wanted : 0;
    canvas_fill(screen->canvas, line, ' ', style);
    canvas_text(screen->canvas, line.x + 1, line.y, line.width - 2 - (width ? width + 2 : 0), style,
                name);
    canvas_text(screen->canvas, line.x + line.width - 1 - width, line.y, width, style, counters);
    hotspots_add(screen->hotspots, (Hotspot){line, 0, "tab", (uint8_t)(index + 1)});
}

void split_frame_draw(const Screen *screen)
{
    const ScreenLayout *layout = &screen->layout;
    if (layout->other_board.width == 0)
        return;
    const int rows = layout->captions.height;
    const Area divider = {MAX(layout->board.x, layout->other_board.x) - 1, layout->board.y - rows,
                          1, layout->board.height + rows};
    canvas_fill(screen->canvas, divider, U'│', screen_style(screen, ROLE_FRAME));
    if (rows == 0)
        return;
    draw_caption(screen, editor_board(screen->editor), layout->board, ROLE_TITLE);
    draw_caption(screen, editor_other_board(screen->editor), layout->other_board, ROLE_FAINT);
}
