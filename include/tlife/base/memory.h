/* Allocation. Everything goes through here, so that tests can make any one allocation fail. */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Each returns NULL on failure or overflow. Release with free(). */
void *memory_alloc(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_aligned(size_t alignment, size_t size);
void *memory_resize(void *block, size_t count, size_t size);
char *memory_copy_text(const char *text);
/* One zeroed object; on NULL the error is set. */
void *memory_new(size_t size, Error *error);

/* Returns `array`, moved if need be, with room for `needed` items; on NULL it is unchanged. */
void *memory_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* Zeroed pages straight from the system, resident only once touched. */
void *memory_map(size_t size);
void memory_unmap(void *pages, size_t size);
/* Returns `pages`, which may be NULL, grown and perhaps moved; on NULL they are unchanged. */
void *memory_remap(void *pages, size_t size, size_t new_size);
/* A hint for mapped pages that will be read at random. */
void memory_prefer_huge_pages(void *pages, size_t size);

/* The bytes this process may use: the least of RAM, its control group's limit and its rlimits. */
uint64_t memory_usable(void);

/* For tests: the `nth` allocation from now (1 is the next) fails, once. 0 disarms. */
void memory_fail_at(uint64_t nth);
/* Whether the allocation named by memory_fail_at() is still to come. */
bool memory_failure_pending(void);
