/* Decides how long the welcome is shown, and moves its glider. */
#pragma once

#include "tlife/board/board.h"

/* A zeroed one is not shown. */
typedef struct {
    bool is_shown;
    Nanoseconds began;
    int generation;
} WelcomeState;

/* Moves the glider on, and ends the welcome for good once the user has begun to use `board`. */
void welcome_update(WelcomeState *welcome, const Board *board, Nanoseconds now);
/* When the glider next moves, or NEVER. */
Nanoseconds welcome_deadline(const WelcomeState *welcome);
