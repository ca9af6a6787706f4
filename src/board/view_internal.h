/* What the rest of board/ needs from view.c, beyond the public tlife/board/view.h. */
#pragma once

#include "board_internal.h"

/* Sets up the view of a new board, as a copy of the settings of `model` unless that is NULL. */
void view_init(Board *board, const Board *model);
/* Ends every change to the view: applies keep-fitting, and asks for the cells now in view. */
void view_refresh(Board *board);
/* Records the board's new snapshot in the graph and the colouring, and adapts the view to it. */
void view_take_snapshot(Board *board, bool has_new_generation);
/* Whether the view moves with the cells, by keep-fitting or because they are a spaceship. */
bool view_follows_cells(const Board *board);
/* Starts the graph and the colouring afresh, for a different pattern. */
void view_forget_history(Board *board);
/* Moves the view and the cursor to a pattern that has just been opened, zooming out if `fit`. */
void view_go_to_pattern(Board *board, bool fit);
/* Changes the colouring without marking it as the user's own choice. */
void view_start_colouring(Board *board, ColouringKind kind);
/* Moves the cursor to the middle of the view if it is out of sight and not making a selection. */
void view_keep_cursor_in_sight(Board *board);
