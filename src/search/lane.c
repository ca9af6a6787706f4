/* Works out a spaceship's lane and timing from its phases. lane.h defines them. */
#include "tlife/search/lane.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

/* A lane before it is known to fit. */
typedef struct {
    int128 number, timing;
} WideLane;

static bool is_canonical_glider(const CellList *cells, Point heading, Point *centre)
{
    /* How far each cell is ahead of the centre, along each axis. */
    static const Point ahead[] = {{1, 1}, {0, 1}, {-1, 1}, {1, 0}, {0, -1}};
    *centre = point_plus(rect_corner(cell_list_box(cells)), (Point){1, 1});
    bool is_glider = cells->count == LENGTH(ahead);
    for (size_t i = 0; i < LENGTH(ahead) && is_glider; i++)
        is_glider = cell_list_find(
            cells, point_plus(*centre, (Point){ahead[i].x * heading.x, ahead[i].y * heading.y}), 1);
    return is_glider;
}

static bool find_glider_lane(const CellList *phases, Motion motion, WideLane *wide, Lane *lane)
{
    const Point heading = motion.shift;
    if (motion.period != 4 || point_length(heading) != 1 || !heading.x || !heading.y)
        return false;
    for (uint64_t age = 0; age < motion.period; age++) {
        if (!is_canonical_glider(&phases[age], heading, &lane->through))
            continue;
        const int128 x = lane->through.x, y = lane->through.y;
        *wide = (WideLane){x - y * heading.y * heading.x, age - 4 * x * heading.x};
        /* Colour goes by a phase that may be turned but not mirrored, so two headings differ. */
        lane->colour = (wide->number % 2 == 0) == (heading.x != heading.y) ? "white" : "black";
        return true;
    }
    return false;
}

/* Returns the point as if the ship were going down the grid, straight or at a slant. */
static Point as_if_going_down(Point point, Point shift)
{
    const Point turned = shift.y ? point : (Point){point.y, point.x};
    return (Point){turned.x, (shift.y ? shift.y : shift.x) < 0 ? -turned.y : turned.y};
}

/*
 * The generations, in whole periods, until a cell of a ship is at or past the axis that times it.
 */
static int128 time_to_axis(Point cell, Motion motion)
{
    const int64_t step = motion.shift.x ? motion.shift.x : motion.shift.y;
    const int128 at = motion.shift.x ? cell.x : cell.y;
    return -floor_div(step < 0 ? -at : at, MAX(llabs(step), 1)) * motion.period;
}

static void find_other_lane(const CellList *phases, Motion motion, WideLane *wide, Lane *lane)
{
    const Point step = as_if_going_down(motion.shift, motion.shift);
    const int128 beyond = (int128)1 << 120;
    /* Where the lines that the cells travel along cross row 0, multiplied by step.y. */
    int128 leftmost = beyond, rightmost = -beyond;
    wide->timing = beyond;
    for (uint64_t age = 0; age < motion.period; age++) {
        for (size_t i = 0; i < phases[age].count; i++) {
            const Point at = as_if_going_down(phases[age].items[i].at, motion.shift);
            const int128 crossing = (int128)at.x * step.y - (int128)at.y * step.x;
            leftmost = MIN(leftmost, crossing);
            rightmost = MAX(rightmost, crossing);
            wide->timing = MIN(wide->timing, age + time_to_axis(phases[age].items[i].at, motion));
        }
    }
    wide->number = floor_div(leftmost + rightmost, 2 * step.y);

    const Point centre = rect_centre(cell_list_box(&phases[0]));
    const int128 row = as_if_going_down(centre, motion.shift).y;
    const int64_t across = (int64_t)floor_div(leftmost + rightmost + 2 * row * step.x, 2 * step.y);
    lane->through = motion.shift.y ? (Point){across, centre.y} : (Point){centre.x, across};
}

bool lane_of(const CellList *phases, Motion motion, uint64_t generation, Lane *lane)
{
    WideLane wide;
    *lane = (Lane){0};
    if (point_length(motion.shift) == 0)
        return false;
    if (!find_glider_lane(phases, motion, &wide, lane))
        find_other_lane(phases, motion, &wide, lane);
    wide.timing += generation;
    lane->number = (int64_t)wide.number;
    lane->timing = (int64_t)wide.timing;
    return MAX(wide.number, -wide.number) < COORDINATE_LIMIT &&
           MAX(wide.timing, -wide.timing) < COORDINATE_LIMIT;
}
