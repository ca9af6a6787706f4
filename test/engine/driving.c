/* Driving engines in tests. */
#include "driving.h"

Engine *life_engine(EngineOptions options, Pattern *cells)
{
    const Rule *life = rule_life();
    Error error;
    Engine *engine = engine_create(&options, life, &(Boundary){0}, &error);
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
