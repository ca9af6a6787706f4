/*
 * Tests a single pass of the dense engine: which blocks it computes, how many threads it uses, and
 * what happens when it is cancelled part way.
 */
#include "dense_fixture.h"

#include "engine/dense/stepper.h"

/*
 * Wraps the kernel to count patches and blocks. It raises `cancel` once `cancel_after` patches are
 * done, unless that is 0.
 */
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
    GridStepper stepper;
} SpiedGrid;

static void spied_init(SpiedGrid *spied, const char *grid, int threads)
{
    const Boundary boundary = boundary_from(grid);
    spied->rule = rule_life();
    spied->circuit = circuit_compile(rule_as_3x3(spied->rule));
    spied->grid = grid_layout(&boundary, 1);
    const PassPlan plan = plan_for(&spied->grid, &spied->circuit, threads, UINT64_MAX);
    ck_assert(grid_allocate(&spied->grid));
    ck_assert(stepper_init(&spied->stepper, &spied->grid, &spied->circuit, &plan,
                           kernel_resolve(KERNEL_AUTO), false));
    spy.kernel = spied->stepper.advance;
    spy.patches = spy.blocks = spy.cancel_after = 0;
    spied->stepper.advance = spying_advance;
}

static void spied_set_cells(SpiedGrid *spied, const Pattern *cells)
{
    const Rect part = grid_part(&spied->grid, pattern_box(cells));
    stepper_note_edit(&spied->stepper, blocks_of(part));
    grid_set_cells(&spied->grid, cells, part);
}

/* Returns the grid's cells, and frees the grid and the stepper. */
static Pattern *spied_finish(SpiedGrid *spied)
{
    Pattern *cells = grid_get_cells(&spied->grid, spied->grid.cells);
    stepper_free(&spied->stepper);
    grid_free(&spied->grid);
    return cells;
}

TEST(only_the_blocks_around_a_glider_are_computed)
{
    SpiedGrid spied;
    spied_init(&spied, "T4096,4096", 1);
    Pattern *ash = cells_from_picture("ooo...oo/......oo", (Point){-2000, -2000});
    for (int64_t shift = 64; shift < 4000; shift *= 2) {
        Pattern *across = pattern_moved(ash, shift, 0);
        pattern_replace(&ash, pattern_combined(ash, across, COMBINE_OR));
        pattern_replace(&across, pattern_moved(ash, 0, shift));
        pattern_replace(&ash, pattern_combined(ash, across, COMBINE_OR));
        pattern_release(across);
    }
    Pattern *glider = cells_from_picture(GLIDER, (Point){16, 16});
    spied_set_cells(&spied, ash);
    spied_set_cells(&spied, glider);
    for (int i = 0; i < 4; i++) {
        spy.blocks = 0;
        stepper_run(&spied.stepper, 1, &(StepLimit){0});
        ck_assert_int_eq(spy.blocks, i < 2 ? 64 * 64 : 9);
    }
    pattern_release(spied_finish(&spied));
    pattern_release(ash);
    pattern_release(glider);
}

enum { THEN_RESUME, THEN_CHANGE_DEPTH, THEN_EDIT, THEN_COUNT };

TEST_EACH(a_pass_cancelled_half_way_leaves_a_whole_generation, 2 * THEN_COUNT)
{
    Random random = {.key = 1100};
    SpiedGrid spied;
    spied_init(&spied, "T100,5000", 1 + _i / THEN_COUNT);
    const Boundary boundary = spied.grid.boundary;
    const int tiles = (int)(spied.stepper.plan.columns * spied.stepper.plan.rows);
    Pattern *expected = random_cells(&random, boundary_rect(&boundary), 30, 2);
    spied_set_cells(&spied, expected);

    const StepLimit limit = {.cancel = &spy.cancel};
    ck_assert_uint_eq(stepper_run(&spied.stepper, 12, &limit), 12);
    spy.cancel_after = tiles + 1;
    /* Each thread stops after its first tile, so two threads cannot finish the pass. */
    ck_assert_int_gt(tiles, 2);
    ck_assert_uint_eq(stepper_run(&spied.stepper, 12, &limit), 0);
    ck_assert_uint_eq(stepper_run(&spied.stepper, 12, &limit), 0);
    spy.cancel_after = 0;
    spy.cancel = false;
    pattern_replace(&expected, reference_step(expected, spied.rule, &boundary, 0, 12));

    if (_i % THEN_COUNT == THEN_EDIT) {
        const Rect top = {-9, -2490, 9, -2480};
        Pattern *solid = pattern_filled(top, 1);
        spied_set_cells(&spied, solid);
        pattern_replace(&expected, pattern_patched(expected, solid, top));
        pattern_release(solid);
    }
    const uint64_t more = _i % THEN_COUNT == THEN_CHANGE_DEPTH ? 5 : 12;
    ck_assert_uint_eq(stepper_run(&spied.stepper, more, &limit), more);
    if (_i % THEN_COUNT == THEN_RESUME)
        ck_assert_int_eq(spy.patches, 2 * (intmax_t)tiles);
    pattern_replace(&expected, reference_step(expected, spied.rule, &boundary, 0, more));
    Pattern *cells = spied_finish(&spied);
    assert_same_cells(cells, expected);
    pattern_release(cells);
    pattern_release(expected);
}

TEST(small_grids_and_tight_memory_get_one_thread)
{
    const Rule *rule = rule_life();
    const Circuit circuit = circuit_compile(rule_as_3x3(rule));
    const Boundary screen = boundary_from("T80,24"), wide = boundary_from("T4096,4096");
    const Grid small = grid_layout(&screen, 1), big = grid_layout(&wide, 1);
    ck_assert_int_eq(plan_for(&small, &circuit, 16, UINT64_MAX).threads, 1);
    ck_assert_int_eq(plan_for(&big, &circuit, 16, UINT64_MAX).threads, 16);
    ck_assert_int_eq(plan_for(&big, &circuit, 16, 0).threads, 1);
}
