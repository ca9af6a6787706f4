/* Keeps dense backends and the reference in step. */
#include "dense_rig.h"

BackendSetup rig_setup(const Rule *rule, Boundary boundary)
{
    return (BackendSetup){.rule = rule,
                          .boundary = boundary,
                          .kernel = kernel_resolve(KERNEL_AUTO),
                          .threads = 1,
                          .memory = UINT64_C(1) << 31};
}

Rig rig_create(const Rule *rule, Boundary boundary, int threads)
{
    Rig rig = {rule, boundary, boundary_rect(&boundary), .expected = pattern_empty()};
    BackendSetup setup = rig_setup(rule, boundary);
    for (setup.kernel = KERNEL_PORTABLE; setup.kernel < KERNEL_COUNT; setup.kernel++) {
        if (!kernel_is_usable(setup.kernel))
            continue;
        Error error;
        setup.threads = threads + rig.count;
        assert_ok(rig.backends[rig.count++] = dense_backend.create(&setup, &error), error);
    }
    return rig;
}

void rig_destroy(Rig *rig)
{
    for (int i = 0; i < rig->count; i++)
        dense_backend.destroy(rig->backends[i]);
    pattern_release(rig->expected);
}

void rig_put(Rig *rig, Pattern *cells, Rect area)
{
    Error error;
    area = rect_intersection(area, rig->universe);
    for (int i = 0; i < rig->count; i++)
        assert_ok(dense_backend.put(rig->backends[i], cells, area, &error), error);
    ck_assert(pattern_replace(&rig->expected, pattern_patched(rig->expected, cells, area)));
    pattern_release(cells);
}

void rig_put_soup(Rig *rig, Random *random, Rect area)
{
    /* The living come first, or a rule of many states would have next to none. */
    Pattern *alive = random_cells(random, area, 35, 2);
    if (rule_states(rig->rule) > 2) {
        Pattern *dying = random_cells(random, area, 25, rule_states(rig->rule));
        pattern_replace(&alive, pattern_combined(alive, dying, COMBINE_OR));
        pattern_release(dying);
    }
    rig_put(rig, alive, area);
}

void rig_step_backends(const Rig *rig, uint64_t generations)
{
    for (int i = 0; i < rig->count; i++) {
        Error error;
        uint64_t generation = 0;
        assert_ok(
            dense_backend.step(rig->backends[i], &generation, generations, &(StepLimit){0}, &error),
            error);
        ck_assert_uint_eq(generation, generations);
    }
}

void rig_step(Rig *rig, uint64_t generations)
{
    rig_step_backends(rig, generations);
    pattern_replace(&rig->expected,
                    reference_step(rig->expected, rig->rule, &rig->boundary, 0, generations));
    rig_check(rig);
}

void rig_check(const Rig *rig)
{
    for (int i = 0; i < rig->count; i++) {
        Error error;
        Pattern *cells = dense_backend.take(rig->backends[i], rig->universe, &error);
        assert_ok(cells, error);
        assert_same_cells(cells, rig->expected);
        ck_assert(dense_backend.population(rig->backends[i]) == pattern_population(cells));
        ck_assert(rect_equal(dense_backend.box(rig->backends[i]), pattern_box(cells)));
        pattern_release(cells);
    }
}

Rect rig_random_rect(Random *random, Rect within, uint64_t side)
{
    const Point corner = {within.left + (int64_t)random_below(random, rect_width(within)),
                          within.top + (int64_t)random_below(random, rect_height(within))};
    const uint64_t width = 1 + random_below(random, side), height = 1 + random_below(random, side);
    return rect_intersection(rect_at(corner, width, height), within);
}
