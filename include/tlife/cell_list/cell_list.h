/* Cells as a list in reading order: slower than an engine, but each cell can carry a tag. */
#pragma once

#include "tlife/cell_list/study_context.h"
#include "tlife/life/pattern.h"

/* Patterns with more cells than this are not made into lists. */
#define MOST_LISTED_CELLS 2000000

typedef struct {
    Point at;
    uint32_t tag;
    uint8_t state;
} Cell;

/* Start it zeroed. One with no capacity only borrows its items. */
typedef struct {
    Cell *items;
    size_t count, capacity;
} Cells;

/* After `period` generations the cells are back, moved by `shift`. A period of 0 is never. */
typedef struct {
    uint64_t period;
    Point shift;
} Motion;

static inline Point point_plus(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_minus(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

/* The king's moves that it takes to go that far. */
static inline int64_t point_length(Point step)
{
    return MAX(MAX(step.x, -step.x), MAX(step.y, -step.y));
}

void cells_add(Lab *lab, Cells *cells, Cell cell);
Cells cells_of(Lab *lab, const Pattern *pattern);
/* The same for a pattern at `generation`, taken one further if it must be to make that even. */
Cells cells_at_even(Lab *lab, const Pattern *pattern, uint64_t generation);
Cells cells_copy(Lab *lab, const Cells *cells);
void cells_free(Cells *cells);

/* Reading order, for qsort(). */
int cell_compare(const void *a, const void *b);
Rect cells_box(const Cells *cells);
/* The cell at `at` if it has that state, or NULL. */
const Cell *cells_find(const Cells *cells, Point at, uint8_t state);
/* Whether they include all of `part`, moved by `shift`. */
bool cells_hold(const Cells *cells, const Cells *part, Point shift);
/* Whether `to` is `from`, which is not empty, moved; and by how much. */
bool cells_match(const Cells *from, const Cells *to, Point *shift);

/* A 3x3 block that is not empty, as course_step() meets it. The masks are as in rule3x3.h. */
typedef struct {
    unsigned present, alive;
    /* Whether its centre is other than dead now, or will be next. */
    bool is_occupied;
    const Rule3x3 *rule;
    /* For each row, the cell that follows the block. */
    const Cell *after[3];
} Block;

/* `bit` is in block->present. */
static inline const Cell *block_cell(const Block *block, int bit)
{
    const unsigned rest = (block->present >> bit) & (7U >> bit % 3);
    return block->after[bit / 3] - (1 + (rest >> 1 & 1) + (rest >> 2));
}

typedef void BlockWatcher(void *context, const Block *block);

/* Cells on their way through the generations. A newborn cell has the tag of one of its parents. */
typedef struct {
    Lab *lab;
    Cells now, spare;
    uint64_t generation;
    /* May be NULL. */
    BlockWatcher *watch;
    void *context;
} Course;

Course course_begin(Lab *lab, const Cells *cells);
void course_step(Course *course);
/* Steps until the cells are `start` again, for at most `limit` generations. */
Motion course_run(Course *course, const Cells *start, uint64_t limit);
void course_end(Course *course);

/* The three in one. */
Motion cells_motion(Lab *lab, const Cells *cells, uint64_t limit);
