/*
 * Compares the outermost cells of a pattern. They are the fronts of its streams and of its source,
 * and are cheap to find.
 */
#include "extremes.h"

#include "tlife/base/memory.h"

enum { COMPARED_RADIUS = 16 };

static Point extreme_cell(const CellList *cells, Point direction)
{
    Point best = cells->items[0].at;
    for (size_t i = 1; i < cells->count; i++) {
        const Point step = point_minus(cells->items[i].at, best);
        if ((int128)step.x * direction.x + (int128)step.y * direction.y > 0)
            best = cells->items[i].at;
    }
    return best;
}

static bool moves_near(const CellList *before, const CellList *after, Point centre, Point shift)
{
    for (size_t i = 0; i < before->count; i++) {
        const TaggedCell *cell = &before->items[i];
        if (point_length(point_minus(cell->at, centre)) <= COMPARED_RADIUS &&
            !cell_list_find(after, point_plus(cell->at, shift), cell->state))
            return false;
    }
    return true;
}

bool extremes_repeat(const CellList *before, const CellList *after, uint64_t period,
                     ShiftList *shifts)
{
    static const Point directions[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1},
                                       {1, 0}, {0, 1},  {-1, 0},  {0, -1}};
    shifts->count = 0;
    if (!before->count || !after->count)
        return false;
    for (size_t i = 0; i < LENGTH(directions); i++) {
        const Point direction = directions[i], extreme = extreme_cell(before, direction);
        const Point shift = point_minus(extreme_cell(after, direction), extreme);
        if ((uint64_t)point_length(shift) > period || !moves_near(before, after, extreme, shift))
            return false;
        bool is_new = shift.x * direction.x + shift.y * direction.y > 0;
        for (size_t j = 0; j < shifts->count; j++)
            is_new &= !point_equal(shifts->items[j], shift);
        if (is_new)
            shifts->items[shifts->count++] = shift;
    }
    return true;
}
