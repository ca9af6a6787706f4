/* How many there are of each object, by apgcode. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OBJECT_SAMPLES = 10 };

typedef struct {
    char *code;
    uint64_t count;
    /* The lowest numbers of the soups that had one, ascending. */
    uint64_t samples[OBJECT_SAMPLES];
    size_t sample_count;
} ObjectCount;

/* Start it zeroed. The rows are in the order of their codes until object_counts_rank(). */
typedef struct {
    ObjectCount *rows;
    size_t count, capacity;
} ObjectCounts;

/* The row for `code`, made if need be, and valid until the next call. NULL if out of memory. */
ObjectCount *object_counts_row(ObjectCounts *counts, const char *code);
void object_count_add_sample(ObjectCount *row, uint64_t soup);
/* False if out of memory. */
bool object_counts_merge(ObjectCounts *into, const ObjectCounts *from);
uint64_t object_counts_total(const ObjectCounts *counts);
/* Puts the commonest first. No row can be added afterwards. */
void object_counts_rank(ObjectCounts *counts);
void object_counts_free(ObjectCounts *counts);
