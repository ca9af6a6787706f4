/*
 * The symmetries of a 3x3 rule are known. Under a rule of another family, each symmetry of the grid
 * is tried on the object itself.
 */
#include "orientations.h"

enum { CHECKED_GENERATIONS = 8 };

int orientation_count(const StudyContext *study, const Rule *rule)
{
    if (study->is_3x3)
        return study->symmetry_count;
    return rule_is_hexagonal(rule) || rule_is_triangular(rule) ? MAX_SYMMETRIES : SYMMETRY_COUNT;
}

/*
 * A triangle lies in one strip of each of three directions. The strips are numbered so that their
 * numbers add up to 0 for an even triangle, whose base is on top, and to 1 for an odd one.
 */
static Point triangle_oriented(Point cell, int orientation)
{
    const int64_t strips[3] = {-cell.y, -((cell.x - cell.y) >> 1), -((-cell.y - cell.x) >> 1)};
    const int first = orientation / 2 % 3, step = 1 + orientation % 2;
    const int64_t a = strips[first], b = strips[(first + step) % 3],
                  c = strips[(first + 2 * step) % 3];
    return orientation < 6 ? (Point){c - b, -a} : (Point){b - c, a - 1};
}

static Point cell_oriented(const StudyContext *study, const Rule *rule, Point cell, int orientation)
{
    if (study->is_3x3) {
        const PointTransform by = study->symmetries[orientation];
        return (Point){by.xx * cell.x + by.xy * cell.y, by.yx * cell.x + by.yy * cell.y};
    }
    if (rule_is_triangular(rule))
        return triangle_oriented(cell, orientation);
    if (orientation % 2)
        cell = (Point){cell.y, cell.x};
    for (int turn = 0; turn < orientation / 2; turn++)
        cell = (Point){(rule_is_hexagonal(rule) ? cell.x : 0) - cell.y, cell.x};
    return cell;
}

CellList cells_oriented(StudyContext *study, const Rule *rule, const CellList *cells,
                        int orientation)
{
    CellList oriented = cell_list_copy(study, cells);
    for (size_t i = 0; i < oriented.count; i++)
        oriented.items[i].at = cell_oriented(study, rule, oriented.items[i].at, orientation);
    cell_list_sort(&oriented);
    return oriented;
}

static bool run_cells(StudyContext *study, Engine *engine, const CellList *cells,
                      uint64_t generation, CellList *later, Error *error)
{
    Pattern *pattern = cell_list_to_pattern(cells);
    const bool has_run =
        pattern_replace(&pattern, engine_evolve(engine, pattern, generation, CHECKED_GENERATIONS,
                                                study->cancel, error));
    if (has_run)
        *later = cell_list_from_pattern(study, pattern);
    pattern_release(pattern);
    return has_run;
}

bool orientation_check(StudyContext *study, Engine *engine, const CellList *cells,
                       uint64_t generation, int orientation, bool *is_allowed, Error *error)
{
    *is_allowed = study->is_3x3 || orientation == 0;
    if (*is_allowed)
        return true;
    const Rule *rule = engine_rule(engine);
    CellList oriented = cells_oriented(study, rule, cells, orientation), later = {0}, actual = {0};
    const bool has_run = run_cells(study, engine, cells, generation, &later, error) &&
                         run_cells(study, engine, &oriented, generation, &actual, error);
    CellList expected = cells_oriented(study, rule, &later, orientation);
    *is_allowed =
        actual.count == expected.count && cell_list_contains(&actual, &expected, (Point){0, 0});
    cell_list_free(&oriented);
    cell_list_free(&later);
    cell_list_free(&actual);
    cell_list_free(&expected);
    return has_run && study_check(study, error);
}
