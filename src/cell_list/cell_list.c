/* Making, searching and comparing lists of cells. */
#include "tlife/cell_list/cell_list.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

void cells_add(Lab *lab, Cells *cells, Cell cell)
{
    if (cells->count == cells->capacity) {
        Cell *items =
            memory_grow(cells->items, &cells->capacity, MAX(cells->count + 1, 32), sizeof cell);
        if (!items) {
            lab->failed = true;
            return;
        }
        cells->items = items;
    }
    cells->items[cells->count++] = cell;
}

static bool add_run(void *context, Point start, uint64_t length, uint8_t state)
{
    Cells *cells = context;
    for (; length; length--, start.x++)
        cells->items[cells->count++] = (Cell){start, 0, state};
    return true;
}

static Cells with_room(Lab *lab, size_t count)
{
    Cell *items = lab_alloc(lab, count, sizeof *items);
    return (Cells){items, 0, items ? MAX(count, 1) : 0};
}

Cells cells_of(Lab *lab, const Pattern *pattern)
{
    Cells cells = pattern ? with_room(lab, (size_t)pattern_population(pattern)) : (Cells){0};
    lab->failed |= !cells.items || !pattern_each_run(pattern, add_run, &cells);
    return cells;
}

Cells cells_copy(Lab *lab, const Cells *cells)
{
    Cells copy = with_room(lab, cells->count);
    if (copy.items && cells->count) {
        memcpy(copy.items, cells->items, cells->count * sizeof(Cell));
        copy.count = cells->count;
    }
    return copy;
}

void cells_free(Cells *cells)
{
    free(cells->items);
    *cells = (Cells){0};
}

int cell_compare(const void *a, const void *b)
{
    const Point p = ((const Cell *)a)->at, q = ((const Cell *)b)->at;
    return p.y != q.y ? (p.y > q.y) - (p.y < q.y) : (p.x > q.x) - (p.x < q.x);
}

Rect cells_box(const Cells *cells)
{
    Rect box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < cells->count; i++) {
        const Point at = cells->items[i].at;
        box = (Rect){MIN(box.left, at.x), MIN(box.top, at.y), MAX(box.right, at.x + 1),
                     MAX(box.bottom, at.y + 1)};
    }
    return cells->count ? box : RECT_NONE;
}

const Cell *cells_find(const Cells *cells, Point at, uint8_t state)
{
    const Cell *found = cells->count ? bsearch(&(Cell){.at = at}, cells->items, cells->count,
                                               sizeof(Cell), cell_compare)
                                     : NULL;
    return found && found->state == state ? found : NULL;
}

bool cells_hold(const Cells *cells, const Cells *part, Point shift)
{
    for (size_t i = 0; i < part->count; i++)
        if (!cells_find(cells, point_plus(part->items[i].at, shift), part->items[i].state))
            return false;
    return true;
}

bool cells_match(const Cells *from, const Cells *to, Point *shift)
{
    if (from->count != to->count || from->count == 0)
        return false;
    *shift = point_minus(to->items[0].at, from->items[0].at);
    for (size_t i = 0; i < from->count; i++)
        if (!point_equal(point_plus(from->items[i].at, *shift), to->items[i].at) ||
            from->items[i].state != to->items[i].state)
            return false;
    return true;
}
