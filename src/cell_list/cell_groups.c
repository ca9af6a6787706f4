/* Union-find over the starting cells. Each later cell is tagged with one of its ancestors. */
#include "tlife/cell_list/cell_groups.h"

#include <stdlib.h>

typedef struct {
    /* For each cell an earlier one of its group, or itself. */
    uint32_t *links;
    Bond bond;
    unsigned reach;
} Forest;

static uint32_t root_of(uint32_t *links, uint32_t cell)
{
    while (links[cell] != cell)
        cell = links[cell] = links[links[cell]];
    return cell;
}

static void join(uint32_t *links, uint32_t a, uint32_t b)
{
    a = root_of(links, a);
    b = root_of(links, b);
    links[MAX(a, b)] = MIN(a, b);
}

static void join_block(void *context, const Block *block)
{
    const Forest *forest = context;
    unsigned members = block->present & forest->reach;
    if (!(members & (members - 1)) || (forest->bond == BOND_CONTACT && !block->is_occupied))
        return;
    const uint32_t first = block_cell(block, __builtin_ctz(members))->tag;
    while (members &= members - 1)
        join(forest->links, first, block_cell(block, __builtin_ctz(members))->tag);
}

Motion groups_tag(Lab *lab, Cells *cells, Bond bond, uint64_t limit, size_t *count)
{
    *count = 0;
    Forest forest = {lab_alloc(lab, cells->count, sizeof(uint32_t)), bond, lab->reach};
    if (!forest.links)
        return (Motion){0};
    for (uint32_t i = 0; i < cells->count; i++)
        forest.links[i] = cells->items[i].tag = i;

    Course course = course_begin(lab, cells);
    course.watch = join_block;
    course.context = &forest;
    const Motion motion = course_run(&course, cells, limit);
    for (uint32_t i = 0; motion.period && i < cells->count; i++)
        join(forest.links, i, course.now.items[i].tag);
    course_end(&course);

    for (uint32_t i = 0; i < cells->count; i++) {
        const uint32_t root = root_of(forest.links, i);
        cells->items[i].tag = root == i ? (uint32_t)(*count)++ : cells->items[root].tag;
    }
    free(forest.links);
    return motion;
}

Cells groups_gather(Lab *lab, const Cells *cells, size_t count)
{
    size_t *places = lab_alloc(lab, count + 1, sizeof *places);
    Cells gathered = lab->failed ? (Cells){0} : cells_copy(lab, cells);
    if (places && gathered.count) {
        for (size_t i = 0; i < cells->count; i++)
            places[cells->items[i].tag + 1]++;
        for (size_t tag = 1; tag < count; tag++)
            places[tag] += places[tag - 1];
        for (size_t i = 0; i < cells->count; i++)
            gathered.items[places[cells->items[i].tag]++] = cells->items[i];
    }
    free(places);
    return gathered;
}

bool groups_next(const Cells *gathered, Cells *group)
{
    const size_t first = group->items ? (size_t)(group->items - gathered->items) + group->count : 0;
    size_t end = first;
    while (end < gathered->count && gathered->items[end].tag == gathered->items[first].tag)
        end++;
    if (end > first)
        *group = (Cells){gathered->items + first, end - first, 0};
    return end > first;
}
