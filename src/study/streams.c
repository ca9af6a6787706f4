/* Runs each cluster of cells alone, to see whether it is a spaceship. */
#include "streams.h"

#include "groups.h"

#include <stdlib.h>

enum {
    LONGEST_OUTPUT_PERIOD = 64,
    LARGEST_OUTPUT = 1000
};

static uint32_t stream_with(Streams *streams, Point shift)
{
    uint32_t index = 0;
    while (index < streams->count && !point_equal(streams->shifts[index], shift))
        index++;
    if (index == streams->count && index < MOST_FLEETS)
        streams->shifts[streams->count++] = shift;
    return index;
}

static uint32_t judge(Lab *lab, Streams *streams, const Cells *cluster, const Cells *after,
                      uint64_t period)
{
    const Rect box = cells_box(cluster);
    const Motion motion = cluster->count > LARGEST_OUTPUT
                              ? (Motion){0}
                              : cells_motion(lab, cluster, MIN(period, LONGEST_OUTPUT_PERIOD));
    const bool moves = point_length(motion.shift) > 0;
    const bool is_wick = !motion.period && MAX(rect_width(box), rect_height(box)) > 2 * period + 64;
    for (size_t i = 0; (is_wick || (motion.period && !moves)) && i < cluster->count; i++)
        cells_add(lab, &streams->solid, cluster->items[i]);
    if (!moves || period % motion.period)
        return UNEXPLAINED;
    const int64_t laps = (int64_t)(period / motion.period);
    const Point shift = {laps * motion.shift.x, laps * motion.shift.y};
    return cells_hold(after, cluster, shift) ? stream_with(streams, shift) : UNEXPLAINED;
}

Streams streams_guess(Lab *lab, Cells *before, const Cells *after, uint64_t period)
{
    Streams streams = {.count = 1};
    size_t count;
    groups_tag(lab, before, BOND_NEARNESS, MIN(period, 2), &count);
    Cells gathered = groups_gather(lab, before, count);
    uint32_t *verdicts = lab_alloc(lab, count, sizeof *verdicts);
    for (Cells cluster = {0}; verdicts && groups_next(&gathered, &cluster);)
        verdicts[cluster.items->tag] = judge(lab, &streams, &cluster, after, period);

    for (size_t i = 0; verdicts && !lab->failed && i < before->count; i++) {
        Cell *cell = &before->items[i];
        cell->tag = verdicts[cell->tag];
        if (cell->tag == UNEXPLAINED && cells_find(after, cell->at, cell->state))
            cell->tag = STATIONARY;
    }
    free(verdicts);
    cells_free(&gathered);
    return streams;
}
