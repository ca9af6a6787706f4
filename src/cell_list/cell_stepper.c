/* Steps a list of cells, by sliding a 3x3 block along each three rows that have any. */
#include "tlife/cell_list/cell_list.h"

/* The columns of a block that stay in it when it slides one cell to the right. */
#define SLIDE(mask) ((mask) >> 1 & 0333)

Course course_begin(Lab *lab, const Cells *cells)
{
    return (Course){.lab = lab, .now = cells_copy(lab, cells)};
}

static void settle_centre(Course *course, Block *block, Point centre)
{
    const Cell *old = block->present & BLOCK_CENTRE ? block_cell(block, 4) : NULL;
    const uint8_t state = old ? rule3x3_next_state(block->rule, old->state, block->alive)
                              : rule3x3_lives(block->rule, block->alive);
    if (state) {
        const Cell *parent =
            old ? old : block_cell(block, __builtin_ctz(block->alive & course->lab->reach));
        cells_add(course->lab, &course->spare, (Cell){centre, parent->tag, state});
    }
    block->is_occupied = old || state;
    if (course->watch)
        course->watch(course->context, block);
}

/* The rows above, at and below `y` run from edges[0] to edges[1], to edges[2] and to edges[3]. */
static void step_row(Course *course, const Cell *const edges[4], int64_t y)
{
    Block block = {.rule = &course->lab->rules[course->generation % 2],
                   .after = {edges[0], edges[1], edges[2]}};
    for (int64_t x = 0;; x++) {
        block.present = SLIDE(block.present);
        block.alive = SLIDE(block.alive);
        if (!block.present) {
            x = INT64_MAX;
            for (int row = 0; row < 3; row++)
                if (block.after[row] < edges[row + 1])
                    x = MIN(x, block.after[row]->at.x);
            if (x == INT64_MAX)
                return;
        }
        for (int row = 0; row < 3; row++) {
            if (block.after[row] < edges[row + 1] && block.after[row]->at.x == x) {
                block.present |= 4U << 3 * row;
                block.alive |= (block.after[row]++->state == 1 ? 4U : 0) << 3 * row;
            }
        }
        settle_centre(course, &block, (Point){x - 1, y});
    }
}

void course_step(Course *course)
{
    course->spare.count = 0;
    if (course->now.count) {
        const Cell *first = course->now.items, *end = first + course->now.count;
        const Cell *edges[4] = {first, first, first, first};
        for (int64_t y = 0; edges[1] < end; y++) {
            for (int i = 0; i < 3; i++)
                edges[i] = edges[i + 1];
            if (edges[0] == edges[3])
                y = edges[3]->at.y - 1;
            while (edges[3] < end && edges[3]->at.y == y + 1)
                edges[3]++;
            step_row(course, edges, y);
        }
    }
    const Cells before = course->now;
    course->now = course->spare;
    course->spare = before;
    course->generation++;
}

Motion course_run(Course *course, const Cells *start, uint64_t limit)
{
    /* No phase of a periodic object is that much larger than another; an explosion soon is. */
    const size_t too_many = 64 * start->count + 4096;
    Point shift;
    while (course->generation < limit && course->now.count && course->now.count < too_many &&
           lab_is_working(course->lab)) {
        course_step(course);
        if (course->generation % course->lab->beat == 0 && cells_match(start, &course->now, &shift))
            return (Motion){course->generation, shift};
    }
    return (Motion){0};
}

void course_end(Course *course)
{
    cells_free(&course->now);
    cells_free(&course->spare);
}

Cells cells_at_even(Lab *lab, const Pattern *pattern, uint64_t generation)
{
    Course course = {.lab = lab, .now = cells_of(lab, pattern), .generation = generation};
    if (generation % lab->beat)
        course_step(&course);
    cells_free(&course.spare);
    return course.now;
}

Motion cells_motion(Lab *lab, const Cells *cells, uint64_t limit)
{
    Course course = course_begin(lab, cells);
    const Motion motion = course_run(&course, cells, limit);
    course_end(&course);
    return motion;
}
