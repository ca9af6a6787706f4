/*
 * The engine that is watched may take strides of any length, so its generations are no use for
 * comparing. Scouts copy its cells instead, and run ahead one generation at a time to see whether
 * they come back. One starts afresh often, and so notices short periods promptly. The other goes
 * twice as far each time.
 */
#include "tlife/identify/period_detector.h"

#include "tlife/identify/repeat_detector.h"

#include "tlife/base/memory.h"
#include "tlife/life/rule3x3.h"

#include <stdlib.h>

enum {
    SHORT_RANGE = 32,
    LONG_RANGE = 1 << 20,
    MOST_CELLS = 1000000,
    /* Each scout earns one part in this many of the time that passes. */
    SHARE = 100,
};

#define SCOUT_MEMORY ((uint64_t)128 << 20)
/* A scout opens with this much time, and saves no more, which bounds the hitch that it causes. */
#define FULL_PURSE (4 * MILLISECOND)
/* A larger grid is mostly empty, with so few cells. */
#define LARGEST_DENSE_GRID ((Population)1 << 24)

typedef struct {
    Engine *engine;
    /* It has no cells between trips. */
    Landmark start;
    uint64_t range;
    Nanoseconds purse;
} Scout;

struct PeriodDetector {
    Rule *rule;
    Boundary boundary;
    Scout near, far;
    Nanoseconds last_look;
    uint64_t period;
};

PeriodDetector *period_detector_create(const Rule *rule, const Boundary *boundary)
{
    PeriodDetector *watch = memory_alloc(1, sizeof *watch);
    const Scout scout = {.range = SHORT_RANGE, .purse = FULL_PURSE};
    if (watch)
        *watch = (PeriodDetector){rule_retain(rule), *boundary, scout, scout, NEVER, 0};
    return watch;
}

static void recall(Scout *scout)
{
    engine_destroy(scout->engine);
    scout->engine = NULL;
    landmark_free(&scout->start);
}

void period_detector_destroy(PeriodDetector *watch)
{
    if (!watch)
        return;
    recall(&watch->near);
    recall(&watch->far);
    rule_release(watch->rule);
    free(watch);
}

/* Scouts step one generation at a time, which these engines do best for the rules that they run. */
static EngineKind scout_engine_kind(const PeriodDetector *watch)
{
    if (!rule_as_3x3(watch->rule))
        return ENGINE_AUTO;
    return rect_area(boundary_rect(&watch->boundary)) <= LARGEST_DENSE_GRID ? ENGINE_DENSE
                                                                            : ENGINE_TILES;
}

static bool set_out(const PeriodDetector *watch, Scout *scout, Engine *from, Error *error)
{
    const EngineOptions options = {scout_engine_kind(watch), engine_kernel(from), 1, SCOUT_MEMORY};
    if (!scout->engine)
        scout->engine = engine_create(&options, watch->rule, &watch->boundary, error);
    return scout->engine && landmark_set(&scout->start, from, error) &&
           engine_restart(scout->engine, scout->start.cells, scout->start.generation, error);
}

/* Returns whether its trip is over, as it also is after a failure. */
static bool travel(PeriodDetector *watch, Scout *scout, Engine *from, Nanoseconds deadline)
{
    Error ignored;
    if (!scout->start.cells && !set_out(watch, scout, from, &ignored))
        return true;
    while (clock_now() < deadline) {
        Motion motion;
        if (!engine_step(scout->engine, 1, NULL, &ignored) ||
            !landmark_compare(&scout->start, scout->engine, watch->rule, &watch->boundary,
                              RETURN_IN_PLACE, &motion, &ignored))
            return true;
        watch->period = motion.period;
        if (motion.period ||
            engine_generation(scout->engine) - scout->start.generation == scout->range)
            return true;
    }
    return false;
}

static bool dispatch(PeriodDetector *watch, Scout *scout, Engine *from, Nanoseconds earnings)
{
    scout->purse = MIN(scout->purse + earnings, FULL_PURSE);
    if (scout->purse <= 0 || watch->period)
        return false;
    const Nanoseconds deadline = clock_now() + scout->purse;
    const bool is_back = travel(watch, scout, from, deadline);
    scout->purse = deadline - clock_now();
    if (is_back)
        landmark_free(&scout->start);
    return is_back;
}

void period_detector_check(PeriodDetector *watch, Engine *engine, Nanoseconds now)
{
    const Nanoseconds earnings = now > watch->last_look ? (now - watch->last_look) / SHARE : 0;
    watch->last_look = now;
    if (engine_population(engine) > MOST_CELLS)
        return;
    dispatch(watch, &watch->near, engine, earnings);
    if (dispatch(watch, &watch->far, engine, earnings))
        watch->far.range = MIN(2 * watch->far.range, LONG_RANGE);
    if (watch->period) {
        recall(&watch->near);
        recall(&watch->far);
    }
}

uint64_t period_detector_period(const PeriodDetector *watch)
{
    return watch ? watch->period : 0;
}
