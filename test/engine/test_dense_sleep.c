/* The dense engine leaves out what has settled, and stops when asked. Neither may show in the
 * cells. */
#include "dense_rig.h"

#include "engine/dense/stepper.h"

#define PULSAR_SEED "..o../.ooo./o.o.o/o.o.o/.ooo./..o.."

static void put_picture(Rig *rig, const char *picture, Point corner, Symmetry symmetry)
{
    Pattern *cells = cells_from_picture(picture, (Point){0, 0});
    pattern_replace(&cells, pattern_transformed(cells, symmetry));
    const Rect box = pattern_box(cells);
    pattern_replace(&cells, pattern_moved(cells, corner.x - box.left, corner.y - box.top));
    rig_put(rig, cells, pattern_box(cells));
}

/* Their outer blocks are whole, or thinner than a pass is deep. */
static const char *const grids[] = {"T384,384", "T390,388", "T515,259",    "P390,388",
                                    "C390,388", "S387",     "K390*+1,388", "T390+150,388"};

TEST_EACH(gliders_wake_what_they_come_to, LENGTH(grids))
{
    Random random = {.key = 800 + _i};
    Rig rig = rig_create(rule_life(), boundary_from(grids[_i]), 1);
    const Rect all = rig.universe;
    /* Each leaves by another edge or corner, for blocks that have long been asleep. */
    const struct {
        Point corner;
        Symmetry heading;
    } gliders[] = {{{all.right - 20, all.bottom - 20}, SYMMETRY_NONE},
                   {{all.left + 18, 0}, SYMMETRY_FLIP_X},
                   {{0, all.top + 18}, SYMMETRY_FLIP_Y},
                   {{all.right - 20, -9}, SYMMETRY_NONE}};
    for (size_t i = 0; i < LENGTH(gliders); i++) {
        rig_put(&rig, pattern_empty(), all);
        put_picture(&rig, "ooo", rect_corner(rig_random_rect(&random, rect_grown(all, -3), 1)),
                    SYMMETRY_NONE);
        put_picture(&rig, GLIDER, gliders[i].corner, gliders[i].heading);
        rig_step(&rig, 120);
    }
    rig_destroy(&rig);
}

static const char *const settling[] = {"B3/S23", "B3/S12345", "B3/S23/C4", "B0123478/S34678",
                                       "B0/S"};

TEST_EACH(edits_and_changes_of_pace_wake_what_they_must, 2 * LENGTH(settling))
{
    static const uint64_t paces[] = {1, 1, 2, 3, 12, 24};
    Random random = {.key = 900 + _i};
    Rig rig =
        rig_create(rule_from(settling[_i / 2]), boundary_from(_i % 2 ? "T400,270" : "P400,270"), 1);
    for (int round = 0; round < 8; round++) {
        const uint64_t pace = paces[random_below(&random, LENGTH(paces))];
        for (int i = 0; i < 6; i++) {
            const Rect area = rig_random_rect(&random, rig.universe, 7);
            if (random_below(&random, 4) == 0)
                rig_put_soup(&rig, &random, area);
            else if (random_below(&random, 8) == 0)
                rig_put(&rig, pattern_empty(), rect_grown(area, 100));
            rig_step(&rig, pace);
        }
    }
    rig_destroy(&rig);
}

/* The edit dies at once, so the pass after it changes nothing; yet one page still holds it. */
TEST(an_edit_that_leaves_no_trace_does_not_come_back)
{
    Rig rig = rig_create(rule_life(), boundary_from("T300,300"), 1);
    for (int i = 0; i < 8; i++) {
        if (i == 3)
            put_picture(&rig, "o", (Point){5, 5}, SYMMETRY_NONE);
        rig_step(&rig, 1);
    }
    rig_destroy(&rig);
}

/* This could not end if any block stayed awake. */
TEST(a_settled_grid_takes_no_time)
{
    Rig rig = rig_create(rule_life(), boundary_from("T700,300"), 1);
    put_picture(&rig, PULSAR_SEED, (Point){-2, -2}, SYMMETRY_NONE);
    put_picture(&rig, "ooo", (Point){200, 100}, SYMMETRY_NONE);
    rig_step(&rig, 60);
    rig_step_backends(&rig, GENERATION_LIMIT - GENERATION_LIMIT % 6 - 6);
    rig_check(&rig);
    rig_step(&rig, 5);
    rig_destroy(&rig);
}

TEST(a_deadline_that_has_passed_allows_one_pass)
{
    Random random = {.key = 1000};
    Rig rig = rig_create(rule_life(), boundary_from("T90,90"), 1);
    rig_put_soup(&rig, &random, rig.universe);
    uint64_t generation = 0;
    for (int i = 0; i < rig.count; i++) {
        Error error;
        generation = 0;
        assert_ok(dense_backend.step(rig.backends[i], &generation, 100000,
                                     &(StepLimit){.deadline = 1}, &error),
                  error);
    }
    ck_assert(generation > 0 && generation <= PATCH_MAX_DEPTH);
    pattern_replace(&rig.expected,
                    reference_step(rig.expected, &rig.rule, &rig.boundary, 0, generation));
    rig_check(&rig);
    rig_destroy(&rig);
}

/* A stepper whose kernel counts its patches, and raises the flag after so many. */
static struct {
    PatchAdvance *kernel;
    atomic_int patches, blocks;
    int cancel_after;
    Cancel cancel;
} spy;

static void spying_advance(const Patch *patch, PatchReport *report)
{
    spy.kernel(patch, report);
    spy.blocks += (int)rect_area(patch->blocks);
    if (++spy.patches == spy.cancel_after)
        spy.cancel = true;
}

typedef struct {
    Rule rule;
    Circuit circuit;
    Grid grid;
    Stepper stepper;
} Bench;

static void bench_init(Bench *bench, const char *grid, int threads)
{
    const Boundary boundary = boundary_from(grid);
    bench->rule = rule_life();
    bench->circuit = circuit_compile(&bench->rule);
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
    /* Another thread may have finished the pass meanwhile. */
    const uint64_t done = stepper_run(&bench.stepper, 12, &limit);
    ck_assert(done == 0 || (done == 12 && _i >= THEN_COUNT));
    ck_assert_uint_eq(stepper_run(&bench.stepper, 12, &limit), 0);
    spy.cancel = false;
    pattern_replace(&expected, reference_step(expected, &bench.rule, &boundary, 0, 12 + done));

    if (_i % THEN_COUNT == THEN_EDIT) {
        const Rect top = {-9, -2490, 9, -2480};
        Pattern *solid = pattern_filled(top, 1);
        bench_put(&bench, solid);
        pattern_replace(&expected, pattern_patched(expected, solid, top));
        pattern_release(solid);
    }
    const uint64_t more = _i % THEN_COUNT == THEN_CHANGE_PACE ? 5 : 12;
    ck_assert_uint_eq(stepper_run(&bench.stepper, more, &limit), more);
    if (_i == THEN_GO_ON)
        ck_assert_int_eq(spy.patches, 2 * (intmax_t)tiles);
    pattern_replace(&expected, reference_step(expected, &bench.rule, &boundary, 0, more));
    Pattern *cells = bench_finish(&bench);
    assert_same_cells(cells, expected);
    pattern_release(cells);
    pattern_release(expected);
}

TEST(small_grids_and_tight_memory_get_one_thread)
{
    const Rule rule = rule_life();
    const Circuit circuit = circuit_compile(&rule);
    const Boundary screen = boundary_from("T80,24"), wide = boundary_from("T4096,4096");
    const Grid small = grid_plan(&screen, 1), big = grid_plan(&wide, 1);
    ck_assert_int_eq(plan_for(&small, &circuit, 16, UINT64_MAX).threads, 1);
    ck_assert_int_eq(plan_for(&big, &circuit, 16, UINT64_MAX).threads, 16);
    ck_assert_int_eq(plan_for(&big, &circuit, 16, 0).threads, 1);
}
