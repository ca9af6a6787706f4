/* What the rest of board/ needs of the view, beyond the public tlife/board/view.h. */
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
/* Moves the view and the cursor to a pattern that has just been opened, zooming out if `fit`. */
void view_go_to_pattern(Board *board, bool fit);
/* Moves the cursor to the middle of the view if it is out of sight and not making a selection. */
void view_keep_cursor_in_sight(Board *board);

/* view_history.c */

/* Adds the snapshot to the graph and the colouring. */
void view_record_history(Board *board);
/* Starts the graph and the colouring afresh, for a different pattern. */
void view_forget_history(Board *board);
/* Changes the colouring without marking it as the user's own choice. */
void view_start_colouring(Board *board, ColouringKind kind);

/* navigation.c */

/* Does what board_go_to() does, and zooms in if single cells could not be seen. */
void view_go_close_to(Board *board, Point cell);
/* Moves the view and the cursor at the velocity that is being tracked, to the snapshot's time. */
void view_track(Board *board);
/* Keeps all the cells in the minimap. */
void view_refresh_minimap(Board *board);
/* Applies the view that the pattern's script asks for, and returns whether there is one. */
bool view_show_as_script_asks(Board *board);
/* Takes on the stride that a newly opened pattern asks for, or drops that of the last one. */
void view_take_stride_of_pattern(Board *board);

/* busy_places.c */

/* Adds the known changes to the activity colouring, for a snapshot that it has just observed. */
void busy_places_colour(Board *board);
/* Starts a search for changes, if the activity colouring needs one. */
void busy_places_update(Board *board);
