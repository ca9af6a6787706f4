/* One pass of the dense engine: what it computes, on how many threads, and cancelled half way. */
#include "dense_rig.h"

#include "engine/dense/stepper.h"

/* A stepper whose kernel counts its patches, and raises the flag after so many. */
static struct {
    PatchAdvance *kernel;
    atomic_int patches, blocks;
    int cancel_after;
    CancelFlag cancel;
} spy;

static void spying_advance(const Patch *patch, PatchReport *report)
{
    spy.kernel(patch, report);
    spy.blocks += (int)rect_area(patch->blocks);
    if (++spy.patches >= spy.cancel_after && spy.cancel_after)
        spy.cancel = true;
}

typedef struct {
    const Rule *rule;
    Circuit circuit;
    Grid grid;
    Stepper stepper;
} Bench;

static void bench_init(Bench *bench, const char *grid, int threads)
{
    const Boundary boundary = boundary_from(grid);
    bench->rule = rule_life();
    bench->circuit = circuit_compile(rule_as_3x3(bench->rule));
    bench->grid = grid_plan(&boundary, 1);
    const Plan plan = plan_for(&bench->grid, &bench->circuit, threads, UINT64_MAX);
    ck_assert(grid_allocate(&bench->grid));
    ck_assert(stepper_init(&bench->stepper, &bench->grid, &bench->circuit, &plan,
                           kernel_resolve(KERNEL_AUTO), false));
    spy.kernel = bench->stepper.advance;
    spy.patches = spy.blocks = spy.cancel_after = 0;
    bench->stepper.advance = spying_advance;
}

static void bench_put(Bench *bench, const Pattern *cells)
{
    const Rect part = grid_part(&bench->grid, pattern_box(cells));
    stepper_disturb(&bench->stepper, blocks_of(part));
    grid_put(&bench->grid, cells, part);
}

/* Frees the bench. */
static Pattern *bench_finish(Bench *bench)
{
    Pattern *cells = grid_take(&bench->grid, bench->grid.cells);
    stepper_free(&bench->stepper);
    grid_free(&bench->grid);
    return cells;
}

TEST(only_the_blocks_around_a_glider_are_computed)
{
    Bench bench;
    bench_init(&bench, "T4096,4096", 1);
    Pattern *ash = cells_from_picture("ooo...oo/......oo", (Point){-2000, -2000});
    for (int64_t shift = 64; shift < 4000; shift *= 2) {
        Pattern *across = pattern_moved(ash, shift, 0);
        pattern_replace(&ash, pattern_combined(ash, across, COMBINE_OR));
        pattern_replace(&across, pattern_moved(ash, 0, shift));
        pattern_replace(&ash, pattern_combined(ash, across, COMBINE_OR));
        pattern_release(across);
    }
    Pattern *glider = cells_from_picture(GLIDER, (Point){16, 16});
    bench_put(&bench, ash);
    bench_put(&bench, glider);
    for (int i = 0; i < 4; i++) {
        spy.blocks = 0;
        stepper_run(&bench.stepper, 1, &(StepLimit){0});
        ck_assert_int_eq(spy.blocks, i < 2 ? 64 * 64 : 9);
    }
    pattern_release(bench_finish(&bench));
    pattern_release(ash);
    pattern_release(glider);
}

enum { THEN_GO_ON, THEN_CHANGE_PACE, THEN_EDIT, THEN_COUNT };

TEST_EACH(a_pass_cancelled_half_way_leaves_a_whole_generation, 2 * THEN_COUNT)
{
    Random random = {.key = 1100};
    Bench bench;
    bench_init(&bench, "T100,5000", 1 + _i / THEN_COUNT);
    const Boundary boundary = bench.grid.boundary;
    const int tiles = (int)(bench.stepper.plan.columns * bench.stepper.plan.rows);
    Pattern *expected = random_cells(&random, boundary_rect(&boundary), 30, 2);
    bench_put(&bench, expected);

    const StepLimit limit = {.cancel = &spy.cancel};
    ck_assert_uint_eq(stepper_run(&bench.stepper, 12, &limit), 12);
    spy.cancel_after = tiles + 1;
    /* Each thread stops after its first tile, so two threads cannot finish the pass. */
    ck_assert_int_gt(tiles, 2);
    ck_assert_uint_eq(stepper_run(&bench.stepper, 12, &limit), 0);
    ck_assert_uint_eq(stepper_run(&bench.stepper, 12, &limit), 0);
    spy.cancel_after = 0;
    spy.cancel = false;
    pattern_replace(&expected, reference_step(expected, bench.rule, &boundary, 0, 12));

    if (_i % THEN_COUNT == THEN_EDIT) {
        const Rect top = {-9, -2490, 9, -2480};
        Pattern *solid = pattern_filled(top, 1);
        bench_put(&bench, solid);
        pattern_replace(&expected, pattern_patched(expected, solid, top));
        pattern_release(solid);
    }
    const uint64_t more = _i % THEN_COUNT == THEN_CHANGE_PACE ? 5 : 12;
    ck_assert_uint_eq(stepper_run(&bench.stepper, more, &limit), more);
    if (_i % THEN_COUNT == THEN_GO_ON)
        ck_assert_int_eq(spy.patches, 2 * (intmax_t)tiles);
    pattern_replace(&expected, reference_step(expected, bench.rule, &boundary, 0, more));
    Pattern *cells = bench_finish(&bench);
    assert_same_cells(cells, expected);
    pattern_release(cells);
    pattern_release(expected);
}

TEST(small_grids_and_tight_memory_get_one_thread)
{
    const Rule *rule = rule_life();
    const Circuit circuit = circuit_compile(rule_as_3x3(rule));
    const Boundary screen = boundary_from("T80,24"), wide = boundary_from("T4096,4096");
    const Grid small = grid_plan(&screen, 1), big = grid_plan(&wide, 1);
    ck_assert_int_eq(plan_for(&small, &circuit, 16, UINT64_MAX).threads, 1);
    ck_assert_int_eq(plan_for(&big, &circuit, 16, UINT64_MAX).threads, 16);
    ck_assert_int_eq(plan_for(&big, &circuit, 16, 0).threads, 1);
}
