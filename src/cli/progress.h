/* One line on standard error that tells how long work is going: on a terminal, after a second. */
#pragma once

#include "tlife/world/universe.h"

typedef struct {
    /* What is counted, such as "generation", and from where to where. */
    const char *unit;
    uint64_t first, last;
    Nanoseconds started;
    /* When it will next be printed; NEVER without a terminal. */
    Nanoseconds due;
    /* Of the line on show; 0 if there is none. */
    int width;
    /* Only worth setting where the pace is steady. */
    bool tells_time_left;
} Progress;

Progress progress_begin(const char *unit, uint64_t first, uint64_t last);
/* Prints it if it is due. A callback, whose context is the Progress. */
void progress_follow(void *progress, uint64_t reached);
/* Wipes the line. Call it before printing anything else, and at the end. */
void progress_hide(Progress *progress);
/* Wipes it only if standard output is on the terminal too. */
void progress_make_way(Progress *progress);

/* The progress of `generations` more. Fails if they would pass the generation limit. */
bool progress_begin_run(Progress *progress, Universe *universe, uint64_t generations, Error *error);
/* Steps up to generation `target`, showing progress. A raised `cancel` gives ERROR_CANCELLED. */
bool progress_run_to(Progress *progress, Universe *universe, uint64_t target,
                     const CancelFlag *cancel, Error *error);
