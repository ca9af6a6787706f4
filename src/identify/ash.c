/* Objects are named as they behave on the plane, so those on a torus are first put together. */
#include "ash.h"

#include "tlife/apgcode/apgcode_write.h"
#include "tlife/apgcode/object_counter.h"
#include "tlife/cell_list/cell_groups.h"

#include <stdlib.h>

enum {
    /* Cells times generations. */
    MOST_EFFORT = 20000000,
    /* In a grid, a longer period is more likely a spaceship's round trip than an object's own. */
    LONGEST_PERIOD_IN_GRID = 512,
};

static uint64_t period_to_try(const Fate *fate, const Boundary *boundary)
{
    return boundary->kind == BOUNDARY_PLANE ? fate->period
                                            : MIN(fate->period, LONGEST_PERIOD_IN_GRID);
}

static bool is_affordable(const Fate *fate, uint64_t period)
{
    const Population population = pattern_population(fate->mark.cells);
    return population <= MOST_LISTED_CELLS && population * period <= MOST_EFFORT;
}

/* Moves each group that lies across the seam to one side of it. */
static void mend_seam(Lab *lab, Cells *cells, Rect grid, Point lap)
{
    Cells doubled = cells_copy(lab, cells);
    for (size_t i = 0; i < cells->count; i++) {
        const Cell copy = {point_plus(cells->items[i].at, lap), 0, cells->items[i].state};
        cells_add(lab, &doubled, copy);
    }
    size_t count = 0;
    if (doubled.count)
        qsort(doubled.items, doubled.count, sizeof(Cell), cell_compare);
    groups_tag(lab, &doubled, BOND_NEARNESS, 1, &count);
    bool *crosses = lab_alloc(lab, count, sizeof *crosses);
    for (size_t i = 0; crosses && !lab->failed && i < doubled.count; i++) {
        const Point at = doubled.items[i].at;
        crosses[doubled.items[i].tag] |= lap.x ? at.x < grid.right : at.y < grid.bottom;
    }
    for (size_t i = 0; crosses && !lab->failed && i < cells->count; i++) {
        Cell *cell = &cells->items[i];
        const Cell *copy = cells_find(&doubled, point_plus(cell->at, lap), cell->state);
        if (crosses[copy->tag])
            cell->at = copy->at;
    }
    if (cells->count)
        qsort(cells->items, cells->count, sizeof(Cell), cell_compare);
    free(crosses);
    cells_free(&doubled);
}

static Cells fleet_cells(Lab *lab, const Fate *fate, const Fleet *fleet, const Boundary *boundary)
{
    Pattern *part = pattern_inside(fate->mark.cells, fleet->box);
    Cells cells = cells_at_even(lab, part, fate->mark.generation);
    pattern_release(part);
    if (boundary->kind == BOUNDARY_TORUS && boundary->width)
        mend_seam(lab, &cells, boundary_rect(boundary),
                  (Point){boundary->width, boundary->shift_y});
    if (boundary->kind == BOUNDARY_TORUS && boundary->height)
        mend_seam(lab, &cells, boundary_rect(boundary),
                  (Point){boundary->shift_x, boundary->height});
    return cells;
}

void leftovers_count(Lab *lab, const Fate *fate, const Rule *rule, const Boundary *boundary,
                     ObjectCounts *counts)
{
    const uint64_t period = period_to_try(fate, boundary);
    if (boundary_runs_b0_directly(boundary, rule) || !is_affordable(fate, period))
        return;
    Counter counter = {.lab = lab, .counts = counts};
    for (size_t i = 0; i < fate->parting.count; i++) {
        Cells cells = fleet_cells(lab, fate, &fate->parting.fleets[i], boundary);
        counter_add_objects(&counter, &cells, period);
        cells_free(&cells);
    }
    counter_free(&counter);
}

Apgcode leftovers_code(Lab *lab, const Fate *fate, const Rule *rule, const Boundary *boundary)
{
    const Fleet *fleet = &fate->parting.fleets[0];
    const Motion motion = {fate->period, fleet->shift};
    if (boundary_runs_b0_directly(boundary, rule))
        return (Apgcode){""};
    if (fate->least > MOST_SPELT_CELLS && boundary->kind == BOUNDARY_PLANE)
        return apgcode_oversized(pattern_population(fate->mark.cells), motion);
    if (!is_affordable(fate, 4 * fate->period))
        return (Apgcode){""};

    Cells cells = fleet_cells(lab, fate, fleet, boundary);
    const Motion own =
        boundary->kind == BOUNDARY_PLANE ? motion : cells_motion(lab, &cells, motion.period);
    const bool is_same = own.period == motion.period && point_equal(own.shift, motion.shift);
    const Apgcode code = is_same ? apgcode_of(lab, &cells, motion) : (Apgcode){""};
    cells_free(&cells);
    return code;
}
