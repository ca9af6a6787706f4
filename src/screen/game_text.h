/* What the status line and the message line say about a hosted game. */
#pragma once

#include "tlife/editor/editor.h"

/* Adds the game's field of the status line. Adds nothing if the board is not in a hosted game. */
void game_text_status(const Board *board, Buffer *text);
/* Adds advice for an otherwise empty message line, and returns false if the game needs none. */
bool game_text_advice(const Editor *editor, Buffer *text);
/* Does the same for what matters more than the tool in use: that the host is not there. */
bool game_text_urgent_advice(const Editor *editor, Buffer *text);
