/* The hints that are shown when no dialog is open. */
#pragma once

#include "tlife/screen/hints.h"

/* The list that suits what the user is doing on the current board, and may do there. */
const Hint *board_hints(const Editor *editor);
