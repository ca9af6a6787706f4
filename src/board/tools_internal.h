/* What the rest of board/ needs from tools.c, beyond the public tlife/board/tools.h. */
#pragma once

#include "board_internal.h"

/* Keeps the draw state within the rule, and the selection within the grid, of a new snapshot. */
void tools_fit_to_snapshot(Board *board, bool has_new_boundary);
