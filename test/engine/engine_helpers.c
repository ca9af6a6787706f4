/* Helpers for tests that create, step and check engines. */
#include "engine_helpers.h"

static Nanoseconds typical_cost(EngineKind kind, uint64_t generations)
{
    /* The cap prevents an overflow when tiles skip over a pattern that has settled. */
    return kind == ENGINE_TILES ? 1000 * (Nanoseconds)MIN(generations, 1000000) : 10000;
}

Engine *modelled_engine(EngineOptions options, const Rule *rule, const Boundary *boundary,
                        Error *error)
{
    if (!options.cost_model)
        options.cost_model = typical_cost;
    return engine_create(&options, rule, boundary, error);
}

Engine *life_engine(EngineOptions options, Pattern *cells)
{
    const Rule *life = rule_life();
    Error error;
    Engine *engine = modelled_engine(options, life, &(Boundary){0}, &error);
    assert_ok(engine, error);
    assert_ok(engine_set_cells(engine, cells, RECT_ALL, &error), error);
    pattern_release(cells);
    return engine;
}

void step_fully(Engine *engine, uint64_t generations)
{
    const uint64_t target = engine_generation(engine) + generations;
    Error error;
    assert_ok(engine_step(engine, generations, NULL, &error), error);
    ck_assert_uint_eq(engine_generation(engine), target);
}

void assert_holds(Engine *engine, const Pattern *expected)
{
    Error error;
    Pattern *actual = engine_get_cells(engine, RECT_ALL, &error);
    assert_same_cells(actual, expected);
    ck_assert(engine_population(engine) == pattern_population(expected) &&
              rect_equal(engine_box(engine), pattern_box(expected)));
    pattern_release(actual);
}
