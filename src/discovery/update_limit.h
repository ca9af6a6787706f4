/*
 * How often a listing may change. RFC 6762 asks for at most ten updates a minute, and caches do not
 * replace a record that is less than a second old. A few may come sooner after a quiet time.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/number.h"

#define UPDATE_INTERVAL (6 * SECOND)
#define LEAST_UPDATE_GAP (1100 * MILLISECOND)
enum { UPDATE_BURST = 5 };

/* Start it zeroed. */
typedef struct {
    /* When the next update may go, and when a whole burst is allowed again. */
    Nanoseconds next, rested;
} UpdateLimit;

static inline void update_limit_spend(UpdateLimit *limit, Nanoseconds now)
{
    limit->rested = MAX(limit->rested, now) + UPDATE_INTERVAL;
    limit->next = MAX(now + LEAST_UPDATE_GAP, limit->rested - (UPDATE_BURST - 1) * UPDATE_INTERVAL);
}
