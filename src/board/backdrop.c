/* Keeps the cells of other tabs that a script has asked to be shown behind a board's own. */
#include "board_internal.h"

void board_set_backdrop(Board *board, const Pattern *cells)
{
    Backdrop *backdrop = &board->view.backdrop;
    pattern_replace(&backdrop->cells, pattern_retain(cells));
    backdrop->version = cells_version(&board->snapshot);
}

const Pattern *board_backdrop(const Board *board)
{
    const Backdrop *backdrop = &board->view.backdrop;
    const bool is_current = cells_version_equal(backdrop->version, cells_version(&board->snapshot));
    return is_current ? backdrop->cells : NULL;
}
