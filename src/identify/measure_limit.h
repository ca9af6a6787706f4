/* Tells the parts of measures_take() when to stop. */
#pragma once

#include "tlife/identify/measures.h"

/* Why measuring has to stop. Start it with `request` alone. */
typedef struct {
    const MeasureRequest *request;
    bool is_out_of_memory;
    /* Whether the deadline has passed, or the object is too large to be measured in any time. */
    bool is_late;
    /* How much work has been done since the clock was read. */
    uint64_t work;
} MeasureLimit;

/*
 * Adds `work`, in units of about one cell, and returns false once memory has run out, the deadline
 * has passed or the work has been cancelled.
 */
bool measure_can_continue(MeasureLimit *limit, uint64_t work);
/* Fails if memory has run out or the work has been cancelled. Being late is no failure. */
bool measure_check(const MeasureLimit *limit, Error *error);
