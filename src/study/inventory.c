/* A sorted array of counts. New kinds of object are rare, so insertion may be slow. */
#include "tlife/study/inventory.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

InventoryRow *inventory_row(Inventory *inventory, const char *code)
{
    size_t low = 0;
    for (size_t high = inventory->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(code, inventory->rows[middle].code);
        if (order == 0)
            return &inventory->rows[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    InventoryRow *rows =
        memory_grow(inventory->rows, &inventory->capacity, inventory->count + 1, sizeof *rows);
    if (!rows)
        return NULL;
    inventory->rows = rows;
    char *copy = memory_copy_text(code);
    if (!copy)
        return NULL;
    memmove(rows + low + 1, rows + low, (inventory->count++ - low) * sizeof *rows);
    rows[low] = (InventoryRow){.code = copy};
    return &rows[low];
}

void inventory_sample(InventoryRow *row, uint64_t soup)
{
    size_t place = row->sample_count;
    while (place > 0 && row->samples[place - 1] > soup)
        place--;
    if (place == INVENTORY_SAMPLES || (place > 0 && row->samples[place - 1] == soup))
        return;
    row->sample_count += row->sample_count < INVENTORY_SAMPLES;
    for (size_t i = row->sample_count - 1; i > place; i--)
        row->samples[i] = row->samples[i - 1];
    row->samples[place] = soup;
}

bool inventory_merge(Inventory *into, const Inventory *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const InventoryRow *theirs = &from->rows[i];
        InventoryRow *row = inventory_row(into, theirs->code);
        if (!row)
            return false;
        row->count += theirs->count;
        for (size_t n = 0; n < theirs->sample_count; n++)
            inventory_sample(row, theirs->samples[n]);
    }
    return true;
}

uint64_t inventory_total(const Inventory *inventory)
{
    uint64_t total = 0;
    for (size_t i = 0; i < inventory->count; i++)
        total += inventory->rows[i].count;
    return total;
}

/* Ties go in falling order of code, as in apgsearch's logs. */
static int commonest_first(const void *first, const void *second)
{
    const InventoryRow *a = first, *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : strcmp(b->code, a->code);
}

void inventory_rank(Inventory *inventory)
{
    if (inventory->count)
        qsort(inventory->rows, inventory->count, sizeof *inventory->rows, commonest_first);
}

void inventory_free(Inventory *inventory)
{
    for (size_t i = 0; i < inventory->count; i++)
        free(inventory->rows[i].code);
    free(inventory->rows);
    *inventory = (Inventory){0};
}
