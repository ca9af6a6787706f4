/* The part of a hosted game that is the same for the host and for a guest: chat and the roster. */
#pragma once

#include "board_internal.h"

/* Gives the board a HostedGame, for the caller to fill in. Returns NULL if memory runs out. */
HostedGame *game_link_open(Board *board, Error *error);
/* Does nothing if the board is not in a hosted game. */
void game_link_close(Board *board);
/* The board's game, for changing. The board must be in one. */
HostedGame *game_link_game(Board *board);

/* When a chat line stops being recent or the host's processor load is next wanted, or NEVER. */
Nanoseconds game_link_deadline(const Board *board);
void game_link_request_cpu_load_if_due(Board *board);
