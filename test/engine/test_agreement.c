/* Every engine against the reference, through random steps, edits and interruptions. */
#include "driving.h"
#include "support/reference.h"

/* An engine, and what it should hold. */
typedef struct {
    Random random;
    const Rule *rule;
    Boundary boundary;
    /* Where edits fall. */
    Rect field;
    Engine *engine;
    Pattern *expected;
} Trial;

static int64_t below(Trial *trial, int64_t bound)
{
    return (int64_t)random_below(&trial->random, (uint64_t)bound);
}

static Rect some_rect(Trial *trial, int64_t longest)
{
    const Point corner = {trial->field.left + below(trial, (int64_t)rect_width(trial->field)),
                          trial->field.top + below(trial, (int64_t)rect_height(trial->field))};
    const int64_t width = 1 + below(trial, longest), height = 1 + below(trial, longest);
    return rect_moved(rect_at(corner, width, height), -width / 2, -height / 2);
}

static void edit(Trial *trial, Rect area, int percent)
{
    Error error;
    Pattern *cells =
        random_cells(&trial->random, rect_grown(area, 2), percent, rule_states(trial->rule));
    assert_ok(engine_set_cells(trial->engine, cells, area, &error), error);
    area = rect_intersection(area, boundary_rect(&trial->boundary));
    pattern_replace(&trial->expected, pattern_patched(trial->expected, cells, area));
    pattern_release(cells);
}

static void step(Trial *trial, uint64_t generations, const StepLimit *limit)
{
    Error error;
    const uint64_t from = engine_generation(trial->engine);
    assert_ok(engine_step(trial->engine, generations, limit, &error), error);
    const uint64_t done = engine_generation(trial->engine) - from;
    ck_assert(limit ? done <= generations && (done || limit->cancel) : done == generations);
    pattern_replace(&trial->expected,
                    reference_step(trial->expected, trial->rule, &trial->boundary, from, done));
}

static void check_part(Trial *trial)
{
    Error error;
    const Rect area = some_rect(trial, 90);
    Pattern *actual = engine_get_cells(trial->engine, area, &error);
    Pattern *expected = pattern_inside(trial->expected, area);
    assert_same_cells(actual, expected);
    pattern_release(actual);
    pattern_release(expected);
}

static void check_sample(Trial *trial, int shift)
{
    const Point corner = rect_corner(some_rect(trial, 90));
    const SampleWindow window = {(corner.x >> shift) - 1, (corner.y >> shift) - 1, 37, 29, shift};
    Sample actual = {0}, expected = {0};
    ck_assert(sample_reset(&actual, window) && sample_reset(&expected, window));
    engine_sample(trial->engine, &actual);
    pattern_sample(trial->expected, &expected);
    int wrong = 0;
    for (int i = 0; i < window.width * window.height; i++)
        wrong += shift ? expected.dots[i] && !actual.dots[i] : expected.dots[i] != actual.dots[i];
    ck_assert_int_eq(wrong, 0);
    sample_free(&actual);
    sample_free(&expected);
}

static void act(Trial *trial)
{
    static const CancelFlag raised = true;
    switch (below(trial, 8)) {
    case 0:
        edit(trial, some_rect(trial, 30), (int)below(trial, 2) * 40);
        break;
    case 1:
        edit(trial, some_rect(trial, 1), 50);
        break;
    case 2:
        step(trial, 1 + below(trial, 12), &(StepLimit){.deadline = 1});
        step(trial, 5, &(StepLimit){.cancel = &raised});
        break;
    case 3:
        engine_set_generation(trial->engine, below(trial, 1000));
        break;
    default:
        for (int64_t i = below(trial, 4), stride = 1 + below(trial, 4); i >= 0; i--)
            step(trial, stride, NULL);
    }
}

static Kernel some_kernel(Trial *trial)
{
    const Kernel kernel = (Kernel)below(trial, KERNEL_COUNT);
    return kernel_is_usable(kernel) ? kernel : KERNEL_AUTO;
}

static void run_trial(Trial *trial, EngineKind kind, int actions)
{
    Error error;
    const EngineOptions options = {.kind = kind, .kernel = some_kernel(trial)};
    trial->engine = modelled_engine(options, trial->rule, &trial->boundary, &error);
    assert_ok(trial->engine, error);
    trial->expected = pattern_empty();
    edit(trial, trial->field, 5 + (int)below(trial, 50));
    for (int i = 0; i < actions; i++) {
        act(trial);
        assert_holds(trial->engine, trial->expected);
    }
    step(trial, 32 + below(trial, 8), NULL);
    assert_holds(trial->engine, trial->expected);
    check_part(trial);
    check_sample(trial, 0);
    check_sample(trial, 1 + (int)below(trial, 12));
    engine_destroy(trial->engine);
    pattern_release(trial->expected);
}

static const EngineKind sparse_kinds[] = {ENGINE_TILES, ENGINE_AUTO, ENGINE_HASHLIFE, ENGINE_TILES};

TEST_EACH(on_the_plane, LENGTH(sparse_kinds) * FAMILY_COUNT * 2)
{
    const EngineKind kind = sparse_kinds[_i % LENGTH(sparse_kinds)];
    Trial trial = {.random = {.key = _i}};
    trial.rule = random_rule(&trial.random, _i % FAMILY_COUNT, kind != ENGINE_HASHLIFE);
    /* Around a corner of the tiles, near the origin or far from it. */
    const int64_t far = INT64_C(768) << below(&trial, 50);
    trial.field = rect_moved(rect_centred(40, 30), far * (below(&trial, 3) - 1), -far);
    run_trial(&trial, kind, 10);
}
END_TEST

static const char *const topologies[] = {
    "P20,13", "T20,13", "T1,1",   "T2,1",     "T1,9",     "T17+5,12", "T12,17-3",
    "T9+1,2", "K15*,9", "K9,14*", "K14*+1,9", "K9,14*+1", "C13,10",   "C2,2",
    "S11",    "S1",     "T0,12",  "T12,0",    "T0,1",     "P0,9",     "P30,0",
};

TEST_EACH(within_edges, LENGTH(topologies) * LENGTH(sparse_kinds))
{
    const EngineKind kind = sparse_kinds[_i % LENGTH(sparse_kinds)];
    Trial trial = {.random = {.key = 1000 + _i}};
    trial.boundary = boundary_from(topologies[_i / LENGTH(sparse_kinds)]);
    const bool b0 =
        kind == ENGINE_AUTO || (kind == ENGINE_TILES && !boundary_is_finite(&trial.boundary));
    trial.rule = random_rule(&trial.random, (RandomRuleKind)below(&trial, FAMILY_COUNT), b0);
    trial.field = rect_centred(32, 20);
    run_trial(&trial, kind, 6);
}
END_TEST

/* Random rules seldom settle, so these are the trials in which bands sleep and are woken. */
TEST_EACH(under_rules_that_settle, 12)
{
    static const char *const rules[] = {"B3/S23", "B36/S125", "B35/S23/C3", "B0124678/S0123467"};
    Trial trial = {.random = {.key = 2000 + _i}, .rule = rule_from(rules[_i % LENGTH(rules)])};
    trial.field = rect_centred(60, 24);
    run_trial(&trial, ENGINE_TILES, 60);
}
END_TEST
