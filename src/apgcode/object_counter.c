/* From cells to groups that are out of each other's reach, and from each of those to objects. */
#include "tlife/apgcode/object_counter.h"

#include "tlife/apgcode/apgcode_write.h"
#include "tlife/cell_list/cell_groups.h"

#include "tlife/base/buffer.h"
#include "tlife/base/random.h"

#include <stdlib.h>
#include <string.h>

/* Where cells do not repeat as a whole, they are grouped by this many generations. */
enum { GLANCE = 3 };

typedef struct Shape {
    Cells cells;
    /* Each ends in a NUL. */
    Buffer codes;
} Shape;

void counter_add(Counter *counter, const char *code)
{
    ObjectCount *row = object_counts_row(counter->counts, code);
    counter->lab->failed |= !row;
    if (row)
        row->count++;
    if (row && counter->notes_soups)
        object_count_add_sample(row, counter->soup);
}

static void add_code(Buffer *codes, const char *code)
{
    buffer_add(codes, code, strlen(code) + 1);
}

/* Returns whether the cells repeat. */
static bool dissect(Lab *lab, Cells *cells, uint64_t limit, Buffer *codes)
{
    size_t count;
    const Motion motion = groups_tag(lab, cells, BOND_CONTACT, limit, &count);
    if (!motion.period) {
        add_code(codes, APGCODE_UNCLASSIFIED);
        return false;
    }
    if (count > 1)
        count = islands_part(lab, cells, count, motion.period);
    if (count == 1) {
        add_code(codes, apgcode_of(lab, cells, motion).text);
        return true;
    }
    Cells gathered = groups_gather(lab, cells, count);
    for (Cells part = {0}; groups_next(&gathered, &part);) {
        Cells own = cells_copy(lab, &part);
        dissect(lab, &own, motion.period, codes);
        cells_free(&own);
    }
    cells_free(&gathered);
    return true;
}

static Shape *shape_slot(const Counter *counter, const Cells *cells)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Point at = point_minus(cells->items[i].at, cells->items[0].at);
        hash = (hash * 1000003 + (uint64_t)at.x) * 1009 + (uint64_t)at.y;
    }
    return &counter->shapes[random_mix(hash + cells->count) % REMEMBERED_SHAPES];
}

/* Its cells are empty if the group does not repeat, as with a higher limit it might. */
static const Shape *look_up(Counter *counter, const Cells *group, uint64_t limit)
{
    Shape *shape = shape_slot(counter, group);
    Point shift;
    if (!cells_match(&shape->cells, group, &shift)) {
        cells_free(&shape->cells);
        buffer_clear(&shape->codes);
        shape->cells = cells_copy(counter->lab, group);
        if (!dissect(counter->lab, &shape->cells, limit, &shape->codes))
            cells_free(&shape->cells);
        counter->lab->failed |= shape->codes.failed;
    }
    return shape;
}

/* The cells are tagged with `count` groups. */
static bool add_groups(Counter *counter, const Cells *cells, size_t count, uint64_t limit,
                       bool all_or_none)
{
    Lab *lab = counter->lab;
    if (!counter->shapes)
        counter->shapes = lab_alloc(lab, REMEMBERED_SHAPES, sizeof(Shape));
    if (!counter->shapes)
        return false;
    Cells gathered = groups_gather(lab, cells, count);
    bool going = true;
    for (Cells group = {0}; all_or_none && going && groups_next(&gathered, &group);)
        going = look_up(counter, &group, limit)->cells.count > 0;
    for (Cells group = {0}; going && lab_is_working(lab) && groups_next(&gathered, &group);) {
        const Buffer *codes = &look_up(counter, &group, limit)->codes;
        for (size_t i = 0; i < codes->length; i += strlen(codes->bytes + i) + 1)
            counter_add(counter, codes->bytes + i);
    }
    cells_free(&gathered);
    return going;
}

void counter_add_objects(Counter *counter, Cells *cells, uint64_t period)
{
    size_t count;
    if (!groups_tag(counter->lab, cells, BOND_NEARNESS, period, &count).period)
        groups_tag(counter->lab, cells, BOND_NEARNESS, GLANCE, &count);
    add_groups(counter, cells, count, period, false);
}

bool counter_add_if_calm(Counter *counter, Cells *cells, uint64_t period)
{
    size_t count;
    groups_tag(counter->lab, cells, BOND_NEARNESS, GLANCE, &count);
    return add_groups(counter, cells, count, period, true);
}

void counter_free(Counter *counter)
{
    for (size_t i = 0; counter->shapes && i < REMEMBERED_SHAPES; i++) {
        cells_free(&counter->shapes[i].cells);
        buffer_free(&counter->shapes[i].codes);
    }
    free(counter->shapes);
    counter->shapes = NULL;
}
