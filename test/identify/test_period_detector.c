/* Tests that the period of a playing board is found, however long the steps that it takes. */
#include "support/analysis.h"

#include "tlife/base/memory.h"
#include "tlife/identify/period_detector.h"
#include "tlife/world/universe.h"

static const struct {
    const char *source, *rule;
    uint64_t stride, settles_at, period;
} boards[] = {
    {"block", NULL, 1, 0, 1},
    {"pulsar", NULL, 1, 0, 3},
    {"pulsar", NULL, 3, 0, 3},
    {"pentadecathlon", NULL, 1 << 20, 0, 15},
    {"pi-heptomino", NULL, 1, 173, 2},
    {"pi-heptomino", NULL, 7, 173, 2},
    {"glider", "life:T40,30", 1001, 0, 480},
    {"glider", NULL, 4, 0, 0},
    {"gosper", NULL, 30, 0, 0},
};

TEST_EACH(the_shortest_period_is_found_and_never_early, LENGTH(boards))
{
    Error error;
    Document document = open_document(boards[_i].source, boards[_i].rule);
    Universe *universe = universe_create(&document, &(EngineOptions){.threads = 1}, 0, &error);
    Engine *engine = universe_engine(universe);
    PeriodDetector *detector = period_detector_create(document.rule, &document.boundary);
    /* The detector works in slices of time, so a board that repeats gets as many as it needs. */
    for (int check = 0; (boards[_i].period || check < 14) && !period_detector_period(detector);
         check++) {
        assert_ok(engine_step(engine, boards[_i].stride, NULL, &error), error);
        period_detector_check(detector, engine, check * SECOND);
    }
    ck_assert_uint_eq(period_detector_period(detector), boards[_i].period);
    ck_assert_uint_ge(engine_generation(engine), boards[_i].settles_at);
    period_detector_destroy(detector);
    universe_destroy(universe);
    document_free(&document);
}
