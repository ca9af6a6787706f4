/* Tests that stepping a list of cells gives the same cells as the reference implementation. */
#include "support/cells.h"
#include "support/harness.h"
#include "support/reference.h"
#include "tlife/cell_list/cell_stepper.h"

TEST_EACH(lists_of_cells_evolve_as_the_reference_does, 5 * FAMILY_COUNT)
{
    Random random = {.key = (uint64_t)_i};
    const Rule *rule = random_rule(&random, (RandomRuleKind)(_i % FAMILY_COUNT), true);
    Pattern *cells = random_cells(&random, (Rect){-9, -12, 11, 12}, 2 + 2 * _i, rule_states(rule));
    StudyContext study = study_context_make(rule, NULL);
    CellStepper stepper = {.study = &study, .now = cell_list_from_pattern(&study, cells)};
    while (stepper.generation < 5)
        cell_stepper_step(&stepper);
    pattern_replace(&cells, reference_step(cells, rule, &(Boundary){0}, 0, 5));
    CellList expected = cell_list_from_pattern(&study, cells);
    Point shift = {0, 0};
    ck_assert(expected.count ? cell_list_matches(&expected, &stepper.now, &shift)
                             : !stepper.now.count);
    ck_assert_int_eq(point_length(shift), 0);
    cell_list_free(&expected);
    cell_stepper_free(&stepper);
    pattern_release(cells);
}
