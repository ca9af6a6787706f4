/*
 * A line on standard error that shows how far some long work has got. It appears only on a
 * terminal, and only after a second.
 */
#pragma once

#include "tlife/world/universe.h"

typedef struct {
    /* What is counted, such as "generation", and the first and last values of the count. */
    const char *unit;
    uint64_t first, last;
    /* How much of that an earlier run did. It counts towards the percentage, but not the speed. */
    uint64_t done_before;
    Nanoseconds started;
    /* When the line is next to be printed. It is NEVER if standard error is not a terminal. */
    Nanoseconds due;
    /* The width of the line that is on the screen, or 0 if there is none. */
    int width;
    /* Whether to estimate the time left, which is only useful if the work goes at a steady rate. */
    bool shows_time_left;
} Progress;

Progress progress_begin(const char *unit, uint64_t first, uint64_t last);
/* Prints the line if it is due. It has the form of a callback whose context is the Progress. */
void progress_update(void *progress, uint64_t reached);
/* Erases the line. Call it before printing anything else, and at the end. */
void progress_hide(Progress *progress);
/* Erases the line, but only if standard output is a terminal too and would write over it. */
void progress_hide_for_output(Progress *progress);

/* Begins the progress of a run of `generations`. Fails if that would pass the generation limit. */
bool progress_begin_run(Progress *progress, Universe *universe, uint64_t generations, Error *error);
/*
 * Steps up to generation `target`, showing progress. If `cancel` is set, it gives ERROR_CANCELLED.
 */
bool progress_run_to(Progress *progress, Universe *universe, uint64_t target,
                     const CancelFlag *cancel, Error *error);
