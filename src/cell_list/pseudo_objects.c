/*
 * Parts a pseudo-object. Islands affect each other only by crowding a dead cell that some of them
 * alone would bring to life. So they are given colours, such that no colour causes a birth at any
 * cell that they share. Four colours are enough for still lifes, by the four colour theorem.
 */
#include "tlife/cell_list/cell_groups.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    MOST_COLOURS = 4,
    /* What takes a longer search than this, or has more islands, stays whole. */
    MOST_GUESSES = 200000,
    MOST_ISLANDS = 500,
};

/* A dead cell among several islands, where a part of its neighbours could cause a birth. */
typedef struct {
    uint32_t islands[8];
    /* Which of its neighbours each has. */
    unsigned blocks[8];
    uint32_t count, last_island;
    const Rule3x3 *rule;
} Strait;

typedef struct {
    Lab *lab;
    Strait *straits;
    size_t count, capacity;
    uint32_t *colours;
    size_t islands;
    int guesses_left;
} Chart;

static bool could_give_birth(const Strait *strait)
{
    for (unsigned subset = 1; subset < 1U << strait->count; subset++) {
        unsigned block = 0;
        for (uint32_t i = 0; i < strait->count; i++)
            block |= subset >> i & 1 ? strait->blocks[i] : 0;
        if (rule3x3_lives(strait->rule, block))
            return true;
    }
    return false;
}

static void note_strait(void *context, const Block *block)
{
    Chart *chart = context;
    if (block->is_occupied)
        return;
    Strait strait = {.rule = block->rule};
    for (unsigned rest = block->alive & chart->lab->reach; rest; rest &= rest - 1) {
        const uint32_t island = block_cell(block, __builtin_ctz(rest))->tag;
        uint32_t i = 0;
        while (i < strait.count && strait.islands[i] != island)
            i++;
        strait.count = MAX(strait.count, i + 1);
        strait.islands[i] = island;
        strait.blocks[i] |= rest & -rest;
        strait.last_island = MAX(strait.last_island, island);
    }
    if (!could_give_birth(&strait))
        return;
    Strait *all = memory_grow(chart->straits, &chart->capacity, chart->count + 1, sizeof strait);
    chart->lab->failed |= !all;
    if (all) {
        chart->straits = all;
        all[chart->count++] = strait;
    }
}

static bool stays_dead(const Strait *strait, const uint32_t *colours)
{
    for (uint32_t i = 0; i < strait->count; i++) {
        unsigned block = 0;
        for (uint32_t j = 0; j < strait->count; j++)
            if (colours[strait->islands[j]] == colours[strait->islands[i]])
                block |= strait->blocks[j];
        if (rule3x3_lives(strait->rule, block))
            return false;
    }
    return true;
}

/* Colours the islands from `island` on, using all of `wanted` colours. Straits are in order. */
static bool colour_from(Chart *chart, uint32_t island, size_t strait, uint32_t used,
                        uint32_t wanted)
{
    if (island == chart->islands)
        return used == wanted;
    for (uint32_t colour = 0; colour < MIN(used + 1, wanted) && --chart->guesses_left > 0;
         colour++) {
        chart->colours[island] = colour;
        size_t next = strait;
        bool fits = true;
        for (; fits && next < chart->count && chart->straits[next].last_island == island; next++)
            fits = stays_dead(&chart->straits[next], chart->colours);
        if (fits && colour_from(chart, island + 1, next, MAX(used, colour + 1), wanted))
            return true;
    }
    return false;
}

static int by_last_island(const void *first, const void *second)
{
    const Strait *a = first, *b = second;
    return (a->last_island > b->last_island) - (a->last_island < b->last_island);
}

static size_t choose_colours(Chart *chart)
{
    for (uint32_t i = 0; i < chart->islands; i++)
        chart->colours[i] = i;
    size_t calm = 0;
    while (calm < chart->count && stays_dead(&chart->straits[calm], chart->colours))
        calm++;
    if (calm == chart->count)
        return chart->islands;

    qsort(chart->straits, chart->count, sizeof(Strait), by_last_island);
    for (uint32_t wanted = 2; chart->islands <= MOST_ISLANDS && wanted <= MOST_COLOURS; wanted++)
        if (colour_from(chart, 0, 0, 0, wanted))
            return wanted;
    return 1;
}

size_t islands_part(Lab *lab, Cells *cells, size_t count, uint64_t period)
{
    Chart chart = {lab, .colours = lab_alloc(lab, count, sizeof(uint32_t)), .islands = count,
                   .guesses_left = MOST_GUESSES};
    Course course = course_begin(lab, cells);
    course.watch = note_strait;
    course.context = &chart;
    course_run(&course, cells, period);
    course_end(&course);

    const size_t parts = chart.colours && lab_is_working(lab) ? choose_colours(&chart) : 1;
    for (size_t i = 0; parts > 1 && i < cells->count; i++)
        cells->items[i].tag = chart.colours[cells->items[i].tag];
    free(chart.straits);
    free(chart.colours);
    return parts;
}
