/* Tests that stepping a list of cells gives the same cells as the reference implementation. */
#include "support/cells.h"
#include "support/harness.h"
#include "support/reference.h"
#include "tlife/cell_list/cell_list.h"

TEST_EACH(lists_of_cells_evolve_as_the_reference_does, 5 * FAMILY_COUNT)
{
    Random random = {.key = (uint64_t)_i};
    const Rule *rule = random_rule(&random, (RandomRuleKind)(_i % FAMILY_COUNT), true);
    Pattern *cells = random_cells(&random, (Rect){-9, -12, 11, 12}, 2 + 2 * _i, rule_states(rule));
    Lab lab = lab_open(rule, NULL);
    Course course = {.lab = &lab, .now = cells_of(&lab, cells)};
    while (course.generation < 5)
        course_step(&course);
    pattern_replace(&cells, reference_step(cells, rule, &(Boundary){0}, 0, 5));
    Cells expected = cells_of(&lab, cells);
    Point shift = {0, 0};
    ck_assert(expected.count ? cells_match(&expected, &course.now, &shift) : !course.now.count);
    ck_assert_int_eq(point_length(shift), 0);
    cells_free(&expected);
    course_end(&course);
    pattern_release(cells);
}
