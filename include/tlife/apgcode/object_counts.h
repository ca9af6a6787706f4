/* A table of how many of each object were found, keyed by apgcode. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_OBJECT_SAMPLES = 10 };

typedef struct {
    char *code;
    uint64_t count;
    /* The numbers of the first soups that contained the object, in ascending order. */
    uint64_t samples[MAX_OBJECT_SAMPLES];
    size_t sample_count;
} ObjectCount;

/* A zeroed table is empty. The rows are sorted by code until object_counts_rank() is called. */
typedef struct {
    ObjectCount *rows;
    size_t count, capacity;
} ObjectCounts;

/*
 * Returns the row for `code`, and adds one with a count of 0 if there is none. The pointer is valid
 * until the next row is added. Returns NULL if memory runs out.
 */
ObjectCount *object_counts_row(ObjectCounts *counts, const char *code);
/* Records that a soup contained the object. Only the lowest MAX_OBJECT_SAMPLES numbers are kept. */
void object_count_add_sample(ObjectCount *row, uint64_t soup);
/* Adds the counts and samples of `from` to `into`. Returns false if memory runs out. */
bool object_counts_merge(ObjectCounts *into, const ObjectCounts *from);
uint64_t object_counts_total(const ObjectCounts *counts);
/* Sorts the rows with the commonest first. No row can be looked up or added afterwards. */
void object_counts_rank(ObjectCounts *counts);
void object_counts_free(ObjectCounts *counts);
