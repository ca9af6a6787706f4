/*
 * The editor's boards as the user sees them: as tabs, of which two can stand side by side.
 * editor.h opens, switches and closes them. Indexes count from 0, and users count from 1.
 */
#pragma once

#include "tlife/editor/editor.h"

/*
 * Opens `document` in a new last tab, which becomes the current one. If `document` is NULL, the tab
 * is empty and has the rule and the boundary of the current board. The tab has no file and nothing
 * to undo. It starts with the current board's engine options, speed and view settings.
 */
bool editor_open_tab(Editor *editor, const Document *document, Error *error);
/* Fails with the reason if no further tab can be opened. */
bool editor_check_room_for_tab(const Editor *editor, Error *error);

size_t editor_current_index(const Editor *editor);
/* Returns false if `board` is not open. It is only compared, so it may have been closed. */
bool editor_find_board(const Editor *editor, const Board *board, size_t *index);
/* Finds the board that is in a hosted game, as host or guest. Returns false if none is. */
bool editor_find_game(const Editor *editor, size_t *index);
/* The board that is hosted here, or NULL. */
Board *editor_hosted_board(const Editor *editor);
/* Gives a tab the index `to`. The current board stays the same. */
void editor_move_board(Editor *editor, size_t from, size_t to);

/* The name of the board's file, or else of its pattern, or else "untitled". It is borrowed. */
const char *tab_title(const Board *board);

/*
 * Shows another board beside the current one, with the earlier tab on the left. Switching to a
 * third board then puts that in the place of the current one. Closing either ends the split.
 */
void editor_split(Editor *editor, size_t other);
void editor_end_split(Editor *editor);
/* The board that is shown beside the current one, or NULL. */
const Board *editor_other_board(const Editor *editor);
Board *editor_mutable_other_board(Editor *editor);
/* While the screen is split, whether the current board is the one on the right. */
bool editor_is_on_right(const Editor *editor);
