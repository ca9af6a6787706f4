/*
 * Allocates memory. tlife's own code calls these functions and never malloc() or its relatives, so
 * that tests can make any one of its allocations fail. CI checks that.
 *
 * What libraries allocate does not pass through here, except in zlib. That includes the C library,
 * in calls such as fopen(), opendir() and iconv_open(), even when it hands the block to the caller
 * as getline() does. memory_fail_at() cannot make those calls fail.
 */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/*
 * Each returns a block to release with free(), or NULL if memory runs out or the size overflows.
 * If memory_resize() fails, the old block is still valid.
 */
void *memory_alloc(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_aligned(size_t alignment, size_t size);
void *memory_resize(void *block, size_t count, size_t size);
char *memory_copy_text(const char *text);
/* Allocates one zeroed object. On failure it sets `error` and returns NULL. */
void *memory_new(size_t size, Error *error);

/*
 * Makes room for `needed` items of `size` bytes in `array`, which may be NULL, and updates
 * *capacity. Returns the array, which may have moved. On failure it returns NULL and changes
 * nothing.
 */
void *memory_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* Maps zeroed pages, which use no RAM until they are touched. Returns NULL on failure. */
void *memory_map(size_t size);
void memory_unmap(void *pages, size_t size);
/*
 * Grows mapped `pages`, which may be NULL, and returns their address, which may have changed. On
 * failure it returns NULL, and the old pages are still valid.
 */
void *memory_remap(void *pages, size_t size, size_t new_size);

enum { HUGE_PAGE_BYTES = 2 << 20 };

/* Asks the system to use huge pages, which are faster for memory that is accessed at random. */
void memory_prefer_huge_pages(void *pages, size_t size);

/* The bytes this process may use: the least of RAM, its control groups' limits and its rlimits. */
uint64_t memory_usable(void);

/* For tests: makes the `nth` allocation from now fail, once. 1 is the next, and 0 cancels. */
void memory_fail_at(uint64_t nth);
/* Whether the allocation named by memory_fail_at() is still to come. */
bool memory_failure_pending(void);
