/* Noticing that a running universe has begun to repeat, in a small share of the time. */
#pragma once

#include "tlife/engine/engine.h"

typedef struct PeriodDetector PeriodDetector;

/* The watch keeps its own reference to the rule. Returns NULL if memory runs out. */
PeriodDetector *period_detector_create(const Rule *rule, const Boundary *boundary);
/* Takes NULL. */
void period_detector_destroy(PeriodDetector *watch);

/*
 * Call it now and then, however far the engine has run since; but the engine must only have run.
 * It spends some hundredths of the time that has passed, and ignores over a million cells.
 */
void period_detector_check(PeriodDetector *watch, Engine *engine, Nanoseconds now);
/* The least period with which every cell repeats from the last look on. 0 if unknown, or NULL. */
uint64_t period_detector_period(const PeriodDetector *watch);
