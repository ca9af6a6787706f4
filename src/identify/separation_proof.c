/*
 * Fleets of different velocities sort themselves in the end: into bands by their speed downwards,
 * and within a band by their speed to the right. Once the gaps are too wide for light to cross in a
 * period, each fleet is seen evolving as if alone, and since the gaps only widen it always will.
 */
#include "tlife/identify/proof.h"

#include <stdlib.h>

typedef struct {
    int64_t period;
    const Boundary *boundary;
    Parting *parting;
} Case;

static int by_columns(const void *first, const void *second)
{
    const Point a = ((const Cell *)first)->at, b = ((const Cell *)second)->at;
    return cell_compare(&(Cell){.at = {a.y, a.x}}, &(Cell){.at = {b.y, b.x}});
}

static bool add_fleet(const Case *proof, const Cells *cells, Point shift)
{
    Parting *parting = proof->parting;
    if (parting->count == MOST_FLEETS || point_length(shift) > proof->period ||
        (shift.x && proof->boundary->width) || (shift.y && proof->boundary->height))
        return false;
    parting->fleets[parting->count++] = (Fleet){cells_box(cells), shift};
    return true;
}

static int64_t place(const Cells *cells, size_t index, bool across)
{
    return across ? cells->items[index].at.x : cells->items[index].at.y;
}

/* The lists are equally long, and sorted downwards or `across`. */
static bool part(const Case *proof, const Cells *before, const Cells *after, bool across)
{
    for (size_t first = 0, end = 0; first < before->count; first = end) {
        const int64_t speed = place(after, first, across) - place(before, first, across);
        while (end < before->count &&
               place(after, end, across) - place(before, end, across) == speed)
            end++;
        if (end < before->count &&
            place(before, end, across) - place(before, end - 1, across) <= 2 * proof->period)
            return false;

        const Cells band = {before->items + first, end - first, 0};
        const Cells moved = {after->items + first, end - first, 0};
        Point shift;
        if (cells_match(&band, &moved, &shift)) {
            if (!add_fleet(proof, &band, shift))
                return false;
            continue;
        }
        if (across)
            return false;
        qsort(band.items, band.count, sizeof(Cell), by_columns);
        qsort(moved.items, moved.count, sizeof(Cell), by_columns);
        if (!part(proof, &band, &moved, true))
            return false;
    }
    return true;
}

/* Across a tube, far apart may be close together. */
static bool never_meet(const Case *proof)
{
    const Parting *parting = proof->parting;
    for (size_t i = 0; i < parting->count; i++) {
        for (size_t j = i + 1; j < parting->count; j++) {
            const Fleet *a = &parting->fleets[i], *b = &parting->fleets[j];
            const Rect reach = rect_grown(a->box, 2 * proof->period);
            if (!(!proof->boundary->height && b->box.top >= reach.bottom &&
                  b->shift.y >= a->shift.y) &&
                !(!proof->boundary->width && b->box.left >= reach.right &&
                  b->shift.x >= a->shift.x))
                return false;
        }
    }
    return true;
}

bool parting_prove(Cells *before, Cells *after, uint64_t period, const Boundary *boundary,
                   Parting *parting)
{
    const Case proof = {(int64_t)period, boundary, parting};
    parting->count = 0;
    return before->count == after->count && part(&proof, before, after, false) &&
           never_meet(&proof);
}
