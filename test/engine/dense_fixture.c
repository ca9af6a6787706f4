/*
 * Gives the same edits and steps to several dense backends and to the reference, and compares them.
 */
#include "dense_fixture.h"

BackendSetup dense_setup(const Rule *rule, Boundary boundary)
{
    return (BackendSetup){.rule = rule,
                          .boundary = boundary,
                          .kernel = kernel_resolve(KERNEL_AUTO),
                          .threads = 1,
                          .memory = UINT64_C(1) << 31};
}

DenseFixture fixture_create(const Rule *rule, Boundary boundary, int threads)
{
    DenseFixture fixture = {rule, boundary, boundary_rect(&boundary), .expected = pattern_empty()};
    BackendSetup setup = dense_setup(rule, boundary);
    for (setup.kernel = KERNEL_PORTABLE; setup.kernel < KERNEL_COUNT; setup.kernel++) {
        if (!kernel_is_usable(setup.kernel))
            continue;
        Error error;
        setup.threads = threads + fixture.count;
        assert_ok(fixture.backends[fixture.count++] = dense_backend.create(&setup, &error), error);
    }
    return fixture;
}

void fixture_destroy(DenseFixture *fixture)
{
    for (int i = 0; i < fixture->count; i++)
        dense_backend.destroy(fixture->backends[i]);
    pattern_release(fixture->expected);
}

void fixture_set_cells(DenseFixture *fixture, Pattern *cells, Rect area)
{
    Error error;
    area = rect_intersection(area, fixture->universe);
    for (int i = 0; i < fixture->count; i++)
        assert_ok(dense_backend.set_cells(fixture->backends[i], cells, area, &error), error);
    ck_assert(pattern_replace(&fixture->expected, pattern_patched(fixture->expected, cells, area)));
    pattern_release(cells);
}

void fixture_set_soup(DenseFixture *fixture, Random *random, Rect area)
{
    /*
     * Start with live cells, because random states of a rule with many states include almost none.
     */
    Pattern *alive = random_cells(random, area, 35, 2);
    if (rule_states(fixture->rule) > 2) {
        Pattern *dying = random_cells(random, area, 25, rule_states(fixture->rule));
        pattern_replace(&alive, pattern_combined(alive, dying, COMBINE_OR));
        pattern_release(dying);
    }
    fixture_set_cells(fixture, alive, area);
}

void fixture_step_backends(const DenseFixture *fixture, uint64_t generations)
{
    for (int i = 0; i < fixture->count; i++) {
        Error error;
        uint64_t generation = 0;
        assert_ok(dense_backend.step(fixture->backends[i], &generation, generations,
                                     &(StepLimit){0}, &error),
                  error);
        ck_assert_uint_eq(generation, generations);
    }
}

void fixture_step(DenseFixture *fixture, uint64_t generations)
{
    fixture_step_backends(fixture, generations);
    pattern_replace(&fixture->expected, reference_step(fixture->expected, fixture->rule,
                                                       &fixture->boundary, 0, generations));
    fixture_check(fixture);
}

void fixture_check(const DenseFixture *fixture)
{
    for (int i = 0; i < fixture->count; i++) {
        Error error;
        Pattern *cells = dense_backend.get_cells(fixture->backends[i], fixture->universe, &error);
        assert_ok(cells, error);
        assert_same_cells(cells, fixture->expected);
        ck_assert(dense_backend.population(fixture->backends[i]) == pattern_population(cells));
        ck_assert(rect_equal(dense_backend.box(fixture->backends[i]), pattern_box(cells)));
        pattern_release(cells);
    }
}

Rect random_rect_within(Random *random, Rect within, uint64_t side)
{
    const Point corner = {within.left + (int64_t)random_below(random, rect_width(within)),
                          within.top + (int64_t)random_below(random, rect_height(within))};
    const uint64_t width = 1 + random_below(random, side), height = 1 + random_below(random, side);
    return rect_intersection(rect_at(corner, width, height), within);
}
