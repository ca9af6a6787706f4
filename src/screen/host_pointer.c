/* Shows a guest where the host is pointing. */
#include "host_pointer.h"

#include "tlife/board/hosted_game.h"

#include <stdio.h>

void host_pointer_add_to_scene(const Board *board, Scene *scene)
{
    const HostedGame *game = board_game(board);
    if (!game || game->phase != GAME_JOINED)
        return;
    const Rect grid = boundary_rect(&board_snapshot(board)->boundary);
    scene->has_second_cursor = game->pointer.has_cursor && rect_has(grid, game->pointer.cursor);
    scene->second_cursor = game->pointer.cursor;
    scene->second_selection = rect_intersection(game->pointer.selection, grid);
    if (!tour_is_running(&game->tour))
        return;
    /* The picture must be the one that the caption describes. */
    scene->neighbours = game->tour.shows_neighbours;
    scene->sharp = scene->has_cursor = false;
}

/* The first column after `x` that shows another cell. */
static int column_after_cell(const Viewport *viewport, int x, int y)
{
    Point cell, next;
    viewport_cell_at(viewport, x, y, &cell);
    while (viewport_cell_at(viewport, x, y, &next) && point_equal(next, cell))
        x++;
    return x;
}

/* The name hides some cells, so it does not stay. */
void host_pointer_draw_name(const Screen *screen, const Board *board, const Viewport *viewport)
{
    const HostedGame *game = board_game(board);
    int x, y;
    if (!game || game->phase != GAME_JOINED || !game->pointer_is_moving ||
        !game->pointer.has_cursor || !viewport_position(viewport, game->pointer.cursor, &x, &y))
        return;
    const char *name = game->chat_room.roster.members[0].name.text;
    /* An even width covers whole cells at the default scale. */
    const int name_width = canvas_text_width(name) | 1, width = name_width + 1;
    const bool is_on_left = x - width >= viewport->area.x;
    char text[NICKNAME_SIZE + sizeof " →"];
    snprintf(text, sizeof text, is_on_left ? "%*s→" : "←%-*s", name_width, name);
    const Area wanted = {is_on_left ? x - width : column_after_cell(viewport, x, y), y, width, 1};
    const Area area = area_intersection(wanted, viewport->area);
    canvas_text(screen->canvas, area.x, area.y, area.width,
                screen_style(screen, ROLE_SECOND_CURSOR), text);
}
