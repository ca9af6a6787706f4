/* The dense engine leaves out what has settled, which must not show in the cells. */
#include "dense_rig.h"

#include "engine/dense/patch.h"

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
                    reference_step(rig.expected, rig.rule, &rig.boundary, 0, generation));
    rig_check(&rig);
    rig_destroy(&rig);
}
