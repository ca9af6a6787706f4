/*
 * Counts objects in two stages. The cells are first divided into groups that are too far apart to
 * affect each other. Each group is then split into objects, whose codes are cached, since the same
 * few groups make up nearly all that soups leave.
 */
#include "tlife/apgcode/object_counter.h"

#include "tlife/apgcode/apgcode_write.h"
#include "tlife/cell_list/cell_groups.h"

#include "tlife/base/buffer.h"
#include "tlife/base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Cells that do not repeat as a whole are run for this many generations to group them. */
    GROUPING_GENERATIONS = 3,
    CACHE_SLOTS = 4096,
};

typedef struct CachedGroup {
    CellList cells;
    /* The apgcodes of the group's objects, each followed by a NUL. */
    Buffer codes;
} CachedGroup;

void object_counter_add_code(ObjectCounter *counter, const char *code)
{
    ObjectCount *row = object_counts_row(counter->counts, code);
    counter->study->failed |= !row;
    if (row)
        row->count++;
    if (row && counter->records_samples)
        object_count_add_sample(row, counter->soup);
}

static void add_code(Buffer *codes, const char *code)
{
    buffer_add(codes, code, strlen(code) + 1);
}

/*
 * Splits the cells into objects, and appends the code of each to `codes`. If the cells do not
 * repeat within `limit` generations, it appends APGCODE_UNCLASSIFIED and returns false.
 */
static bool list_objects(StudyContext *study, CellList *cells, uint64_t limit, Buffer *codes)
{
    size_t count;
    const Motion motion = groups_tag(study, cells, GROUP_BY_CONTACT, limit, &count);
    if (!motion.period) {
        add_code(codes, APGCODE_UNCLASSIFIED);
        return false;
    }
    if (count > 1)
        count = split_pseudo_object(study, cells, count, motion.period);
    if (count == 1) {
        add_code(codes, apgcode_of(study, cells, motion).text);
        return true;
    }
    CellList sorted = groups_sort(study, cells, count);
    for (CellList part = {0}; groups_next(&sorted, &part);) {
        CellList own = cell_list_copy(study, &part);
        list_objects(study, &own, motion.period, codes);
        cell_list_free(&own);
    }
    cell_list_free(&sorted);
    return true;
}

/* Returns the one slot in which a group of this shape can be cached, wherever the group lies. */
static CachedGroup *cache_slot(const ObjectCounter *counter, const CellList *cells)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Point at = point_minus(cells->items[i].at, cells->items[0].at);
        hash = (hash * 1000003 + (uint64_t)at.x) * 1009 + (uint64_t)at.y;
    }
    return &counter->cache[random_mix(hash + cells->count) % CACHE_SLOTS];
}

/*
 * Returns the cache entry for a group, and fills it in if necessary. If the group does not repeat
 * within `limit`, the entry's cells are left empty. It then matches no later group, which matters
 * because the same cells might repeat within a higher limit.
 */
static const CachedGroup *look_up(ObjectCounter *counter, const CellList *group, uint64_t limit)
{
    CachedGroup *cached = cache_slot(counter, group);
    Point shift;
    if (!cell_list_matches(&cached->cells, group, &shift)) {
        cell_list_free(&cached->cells);
        buffer_clear(&cached->codes);
        cached->cells = cell_list_copy(counter->study, group);
        if (!list_objects(counter->study, &cached->cells, limit, &cached->codes))
            cell_list_free(&cached->cells);
        counter->study->failed |= cached->codes.failed;
    }
    return cached;
}

/*
 * Counts the objects of cells that are tagged with `count` groups. With `all_or_none`, it counts
 * nothing and returns false if any group does not repeat.
 */
static bool add_groups(ObjectCounter *counter, const CellList *cells, size_t count, uint64_t limit,
                       bool all_or_none)
{
    StudyContext *study = counter->study;
    if (!counter->cache)
        counter->cache = study_alloc(study, CACHE_SLOTS, sizeof(CachedGroup));
    if (!counter->cache)
        return false;
    CellList sorted = groups_sort(study, cells, count);
    bool ok = true;
    for (CellList group = {0}; all_or_none && ok && groups_next(&sorted, &group);)
        ok = look_up(counter, &group, limit)->cells.count > 0;
    for (CellList group = {0}; ok && study_can_continue(study) && groups_next(&sorted, &group);) {
        const Buffer *codes = &look_up(counter, &group, limit)->codes;
        for (size_t i = 0; i < codes->length; i += strlen(codes->bytes + i) + 1)
            object_counter_add_code(counter, codes->bytes + i);
    }
    cell_list_free(&sorted);
    return ok;
}

void object_counter_add_cells(ObjectCounter *counter, CellList *cells, uint64_t period)
{
    size_t count;
    if (!groups_tag(counter->study, cells, GROUP_BY_NEARNESS, period, &count).period)
        groups_tag(counter->study, cells, GROUP_BY_NEARNESS, GROUPING_GENERATIONS, &count);
    add_groups(counter, cells, count, period, false);
}

bool object_counter_add_if_periodic(ObjectCounter *counter, CellList *cells, uint64_t period)
{
    size_t count;
    groups_tag(counter->study, cells, GROUP_BY_NEARNESS, GROUPING_GENERATIONS, &count);
    return add_groups(counter, cells, count, period, true);
}

void object_counter_free(ObjectCounter *counter)
{
    for (size_t i = 0; counter->cache && i < CACHE_SLOTS; i++) {
        cell_list_free(&counter->cache[i].cells);
        buffer_free(&counter->cache[i].codes);
    }
    free(counter->cache);
    counter->cache = NULL;
}
