/* Notices when a universe that is playing has begun to repeat, and uses little time to do so. */
#pragma once

#include "tlife/engine/engine.h"

typedef struct PeriodDetector PeriodDetector;

/* The detector keeps its own reference to the rule. Returns NULL if memory runs out. */
PeriodDetector *period_detector_create(const Rule *rule, const Boundary *boundary);
/* Does nothing if `detector` is NULL. */
void period_detector_destroy(PeriodDetector *detector);

/*
 * Does a little more of the search. Call it from time to time, however far the engine has run since
 * the last call. If the engine's cells have been changed in any other way, make a new detector. It
 * uses about 2% of the time since the last call, and skips a universe of over a million cells.
 */
void period_detector_check(PeriodDetector *detector, Engine *engine, Nanoseconds now);
/*
 * Returns the shortest period with which the whole universe repeats in place, from the latest check
 * onwards. Returns 0 if no period is known, or if `detector` is NULL.
 */
uint64_t period_detector_period(const PeriodDetector *detector);
