/* Runs each cluster of cells alone, to see whether it is a spaceship. */
#include "streams.h"

#include "tlife/cell_list/cell_groups.h"

#include <stdlib.h>

enum {
    LONGEST_OUTPUT_PERIOD = 64,
    LARGEST_OUTPUT = 1000,
    GROUPING_TIME = 6,
    HEALING_TIME = 64,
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

/* A spaceship that has been parted from its sparks is periodic once it has made new ones. */
static Motion motion_after_healing(Lab *lab, const Cells *cluster, uint64_t limit)
{
    Course course = course_begin(lab, cluster);
    course_run(&course, cluster, HEALING_TIME);
    const Motion motion = cells_motion(lab, &course.now, limit);
    course_end(&course);
    return motion;
}

static uint32_t judge(Lab *lab, Streams *streams, const Cells *cluster, const Cells *after,
                      uint64_t period, bool minds_sparks)
{
    const Rect box = cells_box(cluster);
    const uint64_t limit = cluster->count > LARGEST_OUTPUT ? 0 : MIN(period, LONGEST_OUTPUT_PERIOD);
    Motion motion = limit ? cells_motion(lab, cluster, limit) : (Motion){0};
    const bool is_solid = motion.period ? point_length(motion.shift) == 0
                                        : MAX(rect_width(box), rect_height(box)) > 2 * period + 64;
    for (size_t i = 0; is_solid && i < cluster->count; i++)
        cells_add(lab, &streams->solid, cluster->items[i]);
    if (is_solid)
        return STATIONARY;

    if (!motion.period && limit && minds_sparks)
        motion = motion_after_healing(lab, cluster, limit);
    streams->has_ships |= point_length(motion.shift) > 0;
    if (!motion.period || point_length(motion.shift) == 0 || period % motion.period)
        return UNEXPLAINED;
    const int64_t laps = (int64_t)(period / motion.period);
    const Point shift = {laps * motion.shift.x, laps * motion.shift.y};
    return cells_hold(after, cluster, shift) ? stream_with(streams, shift) : UNEXPLAINED;
}

/* What is nothing on its own may be a spark that travels with some spaceship. */
static uint32_t stream_for_spark(const Streams *streams, const Cells *cluster, const Cells *after)
{
    for (uint32_t stream = STATIONARY + 1; stream < streams->count; stream++)
        if (cells_hold(after, cluster, streams->shifts[stream]))
            return stream;
    return UNEXPLAINED;
}

Streams streams_guess(Lab *lab, Cells *before, const Cells *after, uint64_t period,
                      bool minds_sparks)
{
    Streams streams = {.count = 1};
    size_t count;
    groups_tag(lab, before, BOND_NEARNESS, MIN(period, minds_sparks ? GROUPING_TIME : 2), &count);
    Cells gathered = groups_gather(lab, before, count);
    uint32_t *verdicts = lab_alloc(lab, count, sizeof *verdicts);
    for (Cells cluster = {0}; verdicts && groups_next(&gathered, &cluster);)
        verdicts[cluster.items->tag] = judge(lab, &streams, &cluster, after, period, minds_sparks);
    for (Cells cluster = {0}; verdicts && groups_next(&gathered, &cluster);)
        if (minds_sparks && verdicts[cluster.items->tag] == UNEXPLAINED)
            verdicts[cluster.items->tag] = stream_for_spark(&streams, &cluster, after);

    for (size_t i = 0; verdicts && !lab->failed && i < before->count; i++) {
        Cell *cell = &before->items[i];
        cell->tag = verdicts[cell->tag];
        if (cell->tag == UNEXPLAINED || cell->tag == STATIONARY)
            cell->tag = cells_find(after, cell->at, cell->state) ? STATIONARY : UNEXPLAINED;
    }
    free(verdicts);
    cells_free(&gathered);
    return streams;
}
