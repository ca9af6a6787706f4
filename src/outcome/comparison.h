/* Compares the three futures of a board and a part. The board's serves for many parts. */
#pragma once

#include "survival.h"

typedef struct {
    OutcomeContext *context;
    Evolution board, part, together;
    Survival board_survival;
} Comparison;

/* Runs the board alone for at most `horizon` generations. Call comparison_free() afterwards. */
Comparison comparison_create(OutcomeContext *context, uint64_t horizon);
void comparison_free(Comparison *comparison);
/* `part` is in the states of the context's rule. Call outcome_free() on the result. */
Outcome comparison_run(Comparison *comparison, const Pattern *part);
