/* How many there are of each object, by apgcode. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { INVENTORY_SAMPLES = 10 };

typedef struct {
    char *code;
    uint64_t count;
    /* The lowest numbers of the soups that had one, ascending. */
    uint64_t samples[INVENTORY_SAMPLES];
    size_t sample_count;
} InventoryRow;

/* Start it zeroed. The rows are in the order of their codes until inventory_rank(). */
typedef struct {
    InventoryRow *rows;
    size_t count, capacity;
} Inventory;

/* The row for `code`, made if need be, and valid until the next call. NULL if out of memory. */
InventoryRow *inventory_row(Inventory *inventory, const char *code);
void inventory_sample(InventoryRow *row, uint64_t soup);
/* False if out of memory. */
bool inventory_merge(Inventory *into, const Inventory *from);
uint64_t inventory_total(const Inventory *inventory);
/* Puts the commonest first. No row can be added afterwards. */
void inventory_rank(Inventory *inventory);
void inventory_free(Inventory *inventory);
