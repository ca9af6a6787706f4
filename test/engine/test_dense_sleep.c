/*
 * Tests that the dense engine still gives the right cells when it skips blocks that have settled.
 */
#include "dense_fixture.h"

#include "engine/dense/patch.h"

#define PULSAR_SEED "..o../.ooo./o.o.o/o.o.o/.ooo./..o.."

static void put_picture(DenseFixture *fixture, const char *picture, Point corner, Symmetry symmetry)
{
    Pattern *cells = cells_from_picture(picture, (Point){0, 0});
    pattern_replace(&cells, pattern_transformed(cells, symmetry));
    const Rect box = pattern_box(cells);
    pattern_replace(&cells, pattern_moved(cells, corner.x - box.left, corner.y - box.top));
    fixture_set_cells(fixture, cells, pattern_box(cells));
}

/* The outermost blocks of these grids are either whole, or narrower than the depth of a pass. */
static const char *const grids[] = {"T384,384", "T390,388", "T515,259",    "P390,388",
                                    "C390,388", "S387",     "K390*+1,388", "T390+150,388"};

TEST_EACH(gliders_wake_the_blocks_that_they_reach, LENGTH(grids))
{
    Random random = {.key = 800 + _i};
    DenseFixture fixture = fixture_create(rule_life(), boundary_from(grids[_i]), 1);
    const Rect all = fixture.universe;
    /* Each glider crosses a different edge or corner, into blocks that have long been asleep. */
    const struct {
        Point corner;
        Symmetry heading;
    } gliders[] = {{{all.right - 20, all.bottom - 20}, SYMMETRY_NONE},
                   {{all.left + 18, 0}, SYMMETRY_FLIP_X},
                   {{0, all.top + 18}, SYMMETRY_FLIP_Y},
                   {{all.right - 20, -9}, SYMMETRY_NONE}};
    for (size_t i = 0; i < LENGTH(gliders); i++) {
        fixture_set_cells(&fixture, pattern_empty(), all);
        put_picture(&fixture, "ooo",
                    rect_corner(random_rect_within(&random, rect_grown(all, -3), 1)),
                    SYMMETRY_NONE);
        put_picture(&fixture, GLIDER, gliders[i].corner, gliders[i].heading);
        fixture_step(&fixture, 120);
    }
    fixture_destroy(&fixture);
}

static const char *const settling[] = {"B3/S23", "B3/S12345", "B3/S23/C4", "B0123478/S34678",
                                       "B0/S"};

TEST_EACH(edits_and_changes_of_step_length_wake_blocks, 2 * LENGTH(settling))
{
    static const uint64_t step_lengths[] = {1, 1, 2, 3, 12, 24};
    Random random = {.key = 900 + _i};
    DenseFixture fixture = fixture_create(rule_from(settling[_i / 2]),
                                          boundary_from(_i % 2 ? "T400,270" : "P400,270"), 1);
    for (int round = 0; round < 8; round++) {
        const uint64_t step_length = step_lengths[random_below(&random, LENGTH(step_lengths))];
        for (int i = 0; i < 6; i++) {
            const Rect area = random_rect_within(&random, fixture.universe, 7);
            if (random_below(&random, 4) == 0)
                fixture_set_soup(&fixture, &random, area);
            else if (random_below(&random, 8) == 0)
                fixture_set_cells(&fixture, pattern_empty(), rect_grown(area, 100));
            fixture_step(&fixture, step_length);
        }
    }
    fixture_destroy(&fixture);
}

/*
 * The added cell dies at once, so the next pass reports no change, but one buffer still holds it.
 */
TEST(an_edit_that_dies_at_once_does_not_reappear)
{
    DenseFixture fixture = fixture_create(rule_life(), boundary_from("T300,300"), 1);
    for (int i = 0; i < 8; i++) {
        if (i == 3)
            put_picture(&fixture, "o", (Point){5, 5}, SYMMETRY_NONE);
        fixture_step(&fixture, 1);
    }
    fixture_destroy(&fixture);
}

/* This step could never finish if any block stayed awake. */
TEST(a_settled_grid_skips_to_any_generation)
{
    DenseFixture fixture = fixture_create(rule_life(), boundary_from("T700,300"), 1);
    put_picture(&fixture, PULSAR_SEED, (Point){-2, -2}, SYMMETRY_NONE);
    put_picture(&fixture, "ooo", (Point){200, 100}, SYMMETRY_NONE);
    fixture_step(&fixture, 60);
    fixture_step_backends(&fixture, GENERATION_LIMIT - GENERATION_LIMIT % 6 - 6);
    fixture_check(&fixture);
    fixture_step(&fixture, 5);
    fixture_destroy(&fixture);
}

TEST(a_deadline_that_has_passed_allows_one_pass)
{
    Random random = {.key = 1000};
    DenseFixture fixture = fixture_create(rule_life(), boundary_from("T90,90"), 1);
    fixture_set_soup(&fixture, &random, fixture.universe);
    uint64_t generation = 0;
    for (int i = 0; i < fixture.count; i++) {
        Error error;
        generation = 0;
        assert_ok(dense_backend.step(fixture.backends[i], &generation, 100000,
                                     &(StepLimit){.deadline = 1}, &error),
                  error);
    }
    ck_assert(generation > 0 && generation <= PATCH_MAX_DEPTH);
    pattern_replace(&fixture.expected, reference_step(fixture.expected, fixture.rule,
                                                      &fixture.boundary, 0, generation));
    fixture_check(&fixture);
    fixture_destroy(&fixture);
}
