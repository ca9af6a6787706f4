/*
 * The part of a board that is on the screen, and its cursor. None of this changes the cells.
 *
 * A board has no screen until it is given an area. It then has a cursor, but never zooms by itself.
 * The view follows a spaceship from the library until it is edited, or the user scrolls away.
 */
#pragma once

#include "tlife/board/board.h"
#include "tlife/view/colouring.h"
#include "tlife/view/graph.h"
#include "tlife/view/viewport.h"

/* Gives the board this part of the screen, and scrolls to the cursor. */
void board_set_area(Board *board, Area area);
/*
 * Does the same when tabs are rearranged. The view keeps its middle, wherever the cursor is, and
 * zooms only to keep showing all the cells.
 */
void board_move_to_pane(Board *board, Area area);
/* Shows the same place at the same zoom as `model`, with the cursor on the same cell. */
void board_copy_view(Board *board, const Board *model);
/* The size is 0x0 without graphics. A view that has not moved since fitting is fitted again. */
void board_set_character_size(Board *board, CharacterSize size);
bool board_has_screen(const Board *board);
const Viewport *board_viewport(const Board *board);
/* The size of the largest grid that would show whole at the current zoom. */
void board_capacity(const Board *board, int64_t *width, int64_t *height);
/* Whether the grid is still the one that was sized to the window, with its dead edges. */
bool board_has_window_grid(const Board *board);

/* The cursor is always inside the universe, but it may be out of view. */
Point board_cursor(const Board *board);
/* Puts the cursor on a cell without scrolling. A selection that is being made grows to it. */
void board_set_cursor(Board *board, Point cell);
/* Puts the cursor on a cell as board_set_cursor() does, and scrolls to keep it in view. */
void board_move_cursor(Board *board, Point cell);

/* Scrolls as little as is needed to bring the cursor into view. */
void board_reveal_cursor(Board *board);
/* Does the same for an area round the cursor. If that cannot fit, it centres on the cursor. */
void board_reveal_area(Board *board, Rect area);
void board_centre_on_cursor(Board *board);
/* Scrolls by a number of characters, as when the picture is dragged. */
void board_pan(Board *board, int columns, int rows);
/* The viewport must use pixels. */
void board_pan_pixels(Board *board, int across, int down);
/* Changes the scale, and keeps the cell `anchor` where it is on the screen. */
void board_zoom(Board *board, int scale, Point anchor);
/* Zooms to `scale` about the cursor, and makes that the preferred scale. */
void board_choose_scale(Board *board, int scale);
/* The scale last asked for by name. Fitting never zooms in further than this. */
int board_preferred_scale(const Board *board);
void board_set_preferred_scale(Board *board, int scale);

/* Zooms and scrolls to show all the cells. */
void board_fit(Board *board);
/* Zooms and scrolls to show `area`, no nearer than the default scale. */
void board_fit_area(Board *board, Rect area);
/* Fits only if the board is unbounded and has cells, and none of them is near the view. */
void board_fit_if_lost(Board *board);
/* Whether the view follows the cells as they move. Zooming or scrolling away turns it off. */
bool board_keeps_fitting(const Board *board);
void board_set_keep_fitting(Board *board, bool is_on);

/* Shows `cells`, or with NULL nothing, faintly behind the board's own until those next change. */
void board_set_backdrop(Board *board, const Pattern *cells);
const Pattern *board_backdrop(const Board *board);

const Colouring *board_colouring(const Board *board);
/* Once this has been called, a remote board no longer copies the colouring of its host. */
void board_set_colouring(Board *board, ColouringKind kind);
/* Forgets the history of the cells that the colours are worked out from. */
void board_reset_colouring(Board *board);
/* The population at each generation that has been shown. */
const Graph *board_graph(const Board *board);
/* Fills in the graph with the samples that were taken during a jump. */
void board_add_to_graph(Board *board, const Graph *samples);
