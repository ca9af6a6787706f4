/* Builds snapshots from text pictures for the tests of the notes. */
#include "snapshots.h"

#include "support/harness.h"

Snapshot snapshot_of(const char *picture, Point corner, uint64_t generation)
{
    Snapshot snapshot = {
        .generation = generation, .rule = rule_life(), .boundary.kind = BOUNDARY_PLANE};
    ck_assert(sample_reset(&snapshot.cells, (SampleWindow){-20, -20, 40, 40, 0}));
    for (Point cell = corner; *picture; picture++) {
        if (*picture == 'o') {
            sample_row(&snapshot.cells, cell.y + 20)[cell.x + 20] = 1;
            snapshot.box = rect_union(snapshot.box, rect_at(cell, 1, 1));
            snapshot.population++;
        }
        cell = *picture == '/' ? (Point){corner.x, cell.y + 1} : (Point){cell.x + 1, cell.y};
    }
    return snapshot;
}
