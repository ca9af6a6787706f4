/*
 * Splits a pseudo-object into parts that do not need each other.
 *
 * An island is a group of cells that touch. Islands can affect each other only by overcrowding a
 * dead cell that some of them would bring to life without the others. So a backtracking search
 * gives each island a colour, such that the islands of no one colour cause a birth at any dead cell
 * that they share. Each colour is then a part. By the four colour theorem, four colours are enough
 * for still lifes.
 */
#include "tlife/cell_list/cell_groups.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    MAX_COLOURS = 4,
    /* An object is left whole if it needs more guesses, or has more islands, than this. */
    MAX_GUESSES = 200000,
    MAX_ISLANDS = 500,
};

/* A dead cell, in one generation, at which some of the neighbouring islands would cause a birth. */
typedef struct {
    uint32_t islands[8];
    /* For each of `islands`, the bits of the cell's 3x3 block that are alive and belong to it. */
    unsigned neighbours[8];
    uint32_t count;
    /* The highest number in `islands`. */
    uint32_t last_island;
    const Rule3x3 *rule;
} SharedDeadCell;

typedef struct {
    StudyContext *study;
    SharedDeadCell *dead_cells;
    size_t count, capacity;
    /* The colour of each island. */
    uint32_t *colours;
    size_t islands;
    int guesses_left;
} IslandColouring;

static bool could_give_birth(const SharedDeadCell *dead_cell)
{
    for (unsigned subset = 1; subset < 1U << dead_cell->count; subset++) {
        unsigned block = 0;
        for (uint32_t i = 0; i < dead_cell->count; i++)
            block |= subset >> i & 1 ? dead_cell->neighbours[i] : 0;
        if (rule3x3_lives(dead_cell->rule, block))
            return true;
    }
    return false;
}

static void record_shared_dead_cell(void *context, const CellBlock *block)
{
    IslandColouring *colouring = context;
    if (block->is_occupied)
        return;
    SharedDeadCell dead_cell = {.rule = block->rule};
    for (unsigned rest = block->alive & colouring->study->block_mask; rest; rest &= rest - 1) {
        const uint32_t island = block_cell(block, __builtin_ctz(rest))->tag;
        uint32_t i = 0;
        while (i < dead_cell.count && dead_cell.islands[i] != island)
            i++;
        dead_cell.count = MAX(dead_cell.count, i + 1);
        dead_cell.islands[i] = island;
        dead_cell.neighbours[i] |= rest & -rest;
        dead_cell.last_island = MAX(dead_cell.last_island, island);
    }
    if (!could_give_birth(&dead_cell))
        return;
    SharedDeadCell *all = memory_grow(colouring->dead_cells, &colouring->capacity,
                                      colouring->count + 1, sizeof dead_cell);
    colouring->study->failed |= !all;
    if (all) {
        colouring->dead_cells = all;
        all[colouring->count++] = dead_cell;
    }
}

/* Returns whether the cell would stay dead beside the islands of each colour on their own. */
static bool stays_dead(const SharedDeadCell *dead_cell, const uint32_t *colours)
{
    for (uint32_t i = 0; i < dead_cell->count; i++) {
        unsigned block = 0;
        for (uint32_t j = 0; j < dead_cell->count; j++)
            if (colours[dead_cell->islands[j]] == colours[dead_cell->islands[i]])
                block |= dead_cell->neighbours[j];
        if (rule3x3_lives(dead_cell->rule, block))
            return false;
    }
    return true;
}

/*
 * Colours the islands from `island` on, so that exactly `wanted` colours are used. The earlier
 * islands have taken `used` colours. The dead cells must be sorted by their last island, and
 * `dead_cell` is the index of the first one that has not been checked.
 */
static bool colour_from(IslandColouring *colouring, uint32_t island, size_t dead_cell,
                        uint32_t used, uint32_t wanted)
{
    if (island == colouring->islands)
        return used == wanted;
    for (uint32_t colour = 0; colour < MIN(used + 1, wanted) && --colouring->guesses_left > 0;
         colour++) {
        colouring->colours[island] = colour;
        size_t next = dead_cell;
        bool fits = true;
        for (; fits && next < colouring->count && colouring->dead_cells[next].last_island == island;
             next++)
            fits = stays_dead(&colouring->dead_cells[next], colouring->colours);
        if (fits && colour_from(colouring, island + 1, next, MAX(used, colour + 1), wanted))
            return true;
    }
    return false;
}

static int by_last_island(const void *first, const void *second)
{
    const SharedDeadCell *a = first, *b = second;
    return (a->last_island > b->last_island) - (a->last_island < b->last_island);
}

/*
 * Returns the number of colours used. It first tries a different colour for every island, and then
 * two, three and four colours. It returns 1 if none of those works.
 */
static size_t choose_colours(IslandColouring *colouring)
{
    for (uint32_t i = 0; i < colouring->islands; i++)
        colouring->colours[i] = i;
    size_t checked = 0;
    while (checked < colouring->count &&
           stays_dead(&colouring->dead_cells[checked], colouring->colours))
        checked++;
    if (checked == colouring->count)
        return colouring->islands;

    qsort(colouring->dead_cells, colouring->count, sizeof(SharedDeadCell), by_last_island);
    for (uint32_t wanted = 2; colouring->islands <= MAX_ISLANDS && wanted <= MAX_COLOURS; wanted++)
        if (colour_from(colouring, 0, 0, 0, wanted))
            return wanted;
    return 1;
}

size_t split_pseudo_object(StudyContext *study, CellList *cells, size_t count, uint64_t period)
{
    IslandColouring colouring = {study, .colours = study_alloc(study, count, sizeof(uint32_t)),
                                 .islands = count, .guesses_left = MAX_GUESSES};
    CellStepper stepper = cell_stepper_start(study, cells);
    stepper.on_block = record_shared_dead_cell;
    stepper.context = &colouring;
    cell_stepper_run(&stepper, cells, period);
    cell_stepper_free(&stepper);

    const size_t parts =
        colouring.colours && study_can_continue(study) ? choose_colours(&colouring) : 1;
    for (size_t i = 0; parts > 1 && i < cells->count; i++)
        cells->items[i].tag = colouring.colours[cells->items[i].tag];
    free(colouring.dead_cells);
    free(colouring.colours);
    return parts;
}
