/*
 * Keeps object counts in an array that is sorted by code. A new kind of object is rare, so it does
 * not matter that inserting a row is slow.
 */
#include "tlife/apgcode/object_counts.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

ObjectCount *object_counts_row(ObjectCounts *counts, const char *code)
{
    size_t low = 0;
    for (size_t high = counts->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(code, counts->rows[middle].code);
        if (order == 0)
            return &counts->rows[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    ObjectCount *rows =
        memory_grow(counts->rows, &counts->capacity, counts->count + 1, sizeof *rows);
    if (!rows)
        return NULL;
    counts->rows = rows;
    char *copy = memory_copy_text(code);
    if (!copy)
        return NULL;
    memmove(rows + low + 1, rows + low, (counts->count++ - low) * sizeof *rows);
    rows[low] = (ObjectCount){.code = copy};
    return &rows[low];
}

void object_count_add_sample(ObjectCount *row, uint64_t soup)
{
    size_t place = row->sample_count;
    while (place > 0 && row->samples[place - 1] > soup)
        place--;
    if (place == MAX_OBJECT_SAMPLES || (place > 0 && row->samples[place - 1] == soup))
        return;
    row->sample_count += row->sample_count < MAX_OBJECT_SAMPLES;
    for (size_t i = row->sample_count - 1; i > place; i--)
        row->samples[i] = row->samples[i - 1];
    row->samples[place] = soup;
}

bool object_counts_merge(ObjectCounts *into, const ObjectCounts *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const ObjectCount *theirs = &from->rows[i];
        ObjectCount *row = object_counts_row(into, theirs->code);
        if (!row)
            return false;
        row->count += theirs->count;
        for (size_t n = 0; n < theirs->sample_count; n++)
            object_count_add_sample(row, theirs->samples[n]);
    }
    return true;
}

uint64_t object_counts_total(const ObjectCounts *counts)
{
    uint64_t total = 0;
    for (size_t i = 0; i < counts->count; i++)
        total += counts->rows[i].count;
    return total;
}

/* Equal counts are put in descending order of code, as in apgsearch's logs. */
static int commonest_first(const void *first, const void *second)
{
    const ObjectCount *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : strcmp(b->code, a->code);
}

void object_counts_rank(ObjectCounts *counts)
{
    if (counts->count)
        qsort(counts->rows, counts->count, sizeof *counts->rows, commonest_first);
}

void object_counts_free(ObjectCounts *counts)
{
    for (size_t i = 0; i < counts->count; i++)
        free(counts->rows[i].code);
    free(counts->rows);
    *counts = (ObjectCounts){0};
}
