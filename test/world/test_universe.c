/* Tests loading a universe, and stepping it with rain. */
#include "worlds.h"

#include "tlife/base/memory.h"
#include "tlife/world/universe.h"

static const EngineKind kinds[] = {ENGINE_AUTO, ENGINE_DENSE, ENGINE_TILES, ENGINE_HASHLIFE};

static Error error;

static Universe *universe_of(Document document, EngineKind kind, Rain rain)
{
    Universe *universe = universe_create(&document, &(EngineOptions){.kind = kind}, 7, &error);
    assert_ok(universe, error);
    universe_set_rain(universe, rain);
    document_free(&document);
    return universe;
}

static void assert_holds(Universe *universe, const Document *expected)
{
    Document now;
    assert_ok(universe_document(universe, &now, &error), error);
    assert_same_cells(now.cells, expected->cells);
    ck_assert(rule_equal(now.rule, expected->rule));
    ck_assert(boundary_equal(&now.boundary, &expected->boundary));
    ck_assert_uint_eq(now.generation, expected->generation);
    ck_assert_str_eq(now.name, expected->name);
    document_free(&now);
}

TEST(a_load_replaces_everything_but_the_rain)
{
    Document documents[] = {
        document_of("o..o/oooo", "life", "T20,20"), document_of("oo", "life", "T20,20"),
        document_of("", "life", "T20,20"),          document_of("o2/3o", "345/2/4", "P30,10"),
        document_of(GLIDER, "highlife", ""),
    };
    Universe *universe =
        universe_of(document_of(GLIDER, "life", "T20,20"), ENGINE_DENSE, (Rain){3, 9, RECT_NONE});
    for (size_t i = 0; i < LENGTH(documents); i++) {
        documents[i].generation = 100 * i;
        assert_ok(universe_load(universe, &documents[i], &error), error);
        assert_holds(universe, &documents[i]);
        assert_ok(universe_step(universe, 5, NULL, &error), error);
        document_free(&documents[i]);
    }
    ck_assert_uint_eq(universe_rain(universe).interval, 9);
    universe_destroy(universe);
}

TEST(a_forced_engine_is_replaced_only_while_it_cannot_run_the_document)
{
    Document plane = document_of(GLIDER, "life", ""), torus = document_of(GLIDER, "life", "T9,9");
    ck_assert(!universe_create(&plane, &(EngineOptions){.kind = ENGINE_DENSE}, 0, &error));

    Universe *universe = universe_of(document_of("o", "life", "T9,9"), ENGINE_DENSE, (Rain){0});
    assert_ok(universe_load(universe, &plane, &error), error);
    ck_assert_int_ne(engine_kind(universe_engine(universe)), ENGINE_DENSE);
    assert_ok(universe_load(universe, &torus, &error), error);
    ck_assert_int_eq(engine_kind(universe_engine(universe)), ENGINE_DENSE);
    universe_options(universe)->kind = ENGINE_TILES;
    assert_ok(universe_load(universe, &torus, &error), error);
    ck_assert_int_eq(engine_kind(universe_engine(universe)), ENGINE_TILES);
    universe_destroy(universe);
    document_free(&plane);
    document_free(&torus);
}

TEST(a_universe_can_start_with_a_fallback_and_use_the_forced_engine_later)
{
    Document plane = document_of(GLIDER, "life", ""), torus = document_of(GLIDER, "life", "T9,9");
    Universe *universe =
        universe_create_with_fallback(&plane, &(EngineOptions){.kind = ENGINE_DENSE}, 0, &error);
    assert_ok(universe, error);
    assert_holds(universe, &plane);
    assert_ok(universe_load(universe, &torus, &error), error);
    ck_assert_int_eq(engine_kind(universe_engine(universe)), ENGINE_DENSE);
    universe_destroy(universe);
    document_free(&plane);
    document_free(&torus);
}

TEST_EACH(a_failed_load_changes_nothing, 2)
{
    Document old = document_of(GLIDER, "life", "");
    Document next = document_of("oo/o.", _i ? "life" : "highlife", "");
    bool injected = true;
    for (uint64_t nth = 1; injected; nth++) {
        Universe *universe = universe_of(document_of(GLIDER, "life", ""), ENGINE_AUTO, (Rain){0});
        memory_fail_at(nth);
        const bool loaded = universe_load(universe, &next, &error);
        injected = !memory_failure_pending();
        memory_fail_at(0);
        ck_assert(loaded || injected);
        assert_holds(universe, loaded ? &next : &old);
        universe_destroy(universe);
    }
    document_free(&old);
    document_free(&next);
}

/* Under this rule nothing is born or dies, so the rain is all there is to see. */
#define STILL "B/S012345678"

TEST_EACH(a_seed_always_gives_the_same_rain, LENGTH(kinds))
{
    Universe *universe =
        universe_of(document_of("", STILL, "P12,4"), kinds[_i], (Rain){4, 3, RECT_NONE});
    assert_ok(universe_step(universe, 8, NULL, &error), error);
    Pattern *cells = engine_get_cells(universe_engine(universe), RECT_ALL, &error);
    Pattern *expected = cells_from_picture("o.o/.....o/o..o/o...o..o", (Point){-2, -2});
    assert_same_cells(cells, expected);
    pattern_release(cells);
    pattern_release(expected);
    universe_destroy(universe);
}

static const struct {
    const char *boundary;
    Rect area, field;
} fields[] = {
    {"T8,6", {0, 0, 1, 1}, {-4, -3, 4, 3}},
    {"", {5, 6, 9, 8}, {5, 6, 9, 8}},
    {"", {0, 0, 0, 0}, {0, 0, 3, 3}},
    {"T0,6", {5, 6, 9, 8}, {5, -3, 9, 3}},
};

TEST_EACH(rain_falls_on_the_grid_the_area_or_the_box, LENGTH(fields))
{
    Universe *universe = universe_of(document_of(GLIDER, STILL, fields[_i].boundary), ENGINE_AUTO,
                                     (Rain){100, 1, fields[_i].area});
    assert_ok(universe_step(universe, 1, NULL, &error), error);
    const Rect field = fields[_i].field;
    const Population outside = rect_has(field, (Point){0, 0}) ? 0 : 5;
    Pattern *cells = engine_get_cells(universe_engine(universe), field, &error);
    ck_assert(pattern_population(cells) == rect_area(field));
    ck_assert(engine_population(universe_engine(universe)) == rect_area(field) + outside);
    pattern_release(cells);
    universe_destroy(universe);
}

TEST_EACH(rain_is_the_same_however_the_steps_are_divided, 2 * LENGTH(kinds))
{
    const EngineKind kind = kinds[_i / 2];
    const char *boundary = _i % 2 || kind == ENGINE_DENSE ? "T70,40" : "";
    const Rain rain = {6, 1 + 6 * (uint64_t)(_i % 2), RECT_NONE};
    Universe *whole = universe_of(document_of(".oo/oo./.o.", "life", boundary), ENGINE_AUTO, rain);
    Universe *divided = universe_of(document_of(".oo/oo./.o.", "life", boundary), kind, rain);
    assert_ok(universe_step(whole, 150, NULL, &error), error);

    Random random = {(uint64_t)_i, 0};
    for (uint64_t reached = 0; reached < 150;
         reached = engine_generation(universe_engine(divided))) {
        const uint64_t wanted = 1 + random_below(&random, MIN(150 - reached, 20));
        const StepLimit long_past = {.deadline = (Nanoseconds)random_below(&random, 2)};
        assert_ok(universe_step(divided, wanted, &long_past, &error), error);
    }
    Document expected;
    assert_ok(universe_document(whole, &expected, &error), error);
    assert_holds(divided, &expected);
    document_free(&expected);
    universe_destroy(whole);
    universe_destroy(divided);
}

TEST(a_cancelled_step_through_rain_returns)
{
    const CancelFlag cancel = true;
    Universe *universe =
        universe_of(document_of(GLIDER, "life", "T20,20"), ENGINE_AUTO, (Rain){1, 1, RECT_NONE});
    assert_ok(universe_step(universe, GENERATION_LIMIT, &(StepLimit){&cancel, 0}, &error), error);
    ck_assert_uint_le(engine_generation(universe_engine(universe)), 1);
    universe_destroy(universe);
}
