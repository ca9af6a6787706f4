/* A set of the dense grid's 64x64 blocks, stored as a bitmap with one bit for each block. */
#pragma once

#include "tlife/base/bits.h"
#include "tlife/life/geometry.h"

#include <stddef.h>

/* Several threads may call blockset_write() at once for different blocks, even in the same word. */
typedef struct {
    int64_t columns, rows;
    /* The number of words in a row of the bitmap. */
    int64_t stride;
    uint64_t *words;
} BlockSet;

uint64_t blockset_bytes(int64_t columns, int64_t rows);
/*
 * Makes an empty set, or returns false if memory runs out. blockset_free() also accepts a set that
 * is zeroed or that failed here.
 */
bool blockset_init(BlockSet *set, int64_t columns, int64_t rows);
void blockset_free(BlockSet *set);

static inline uint64_t *blockset_row(const BlockSet *set, int64_t row)
{
    return set->words + row * set->stride;
}

static inline void blockset_add(BlockSet *set, Point block)
{
    blockset_row(set, block.y)[block.x / 64] |= UINT64_C(1) << block.x % 64;
}

static inline void blockset_remove(BlockSet *set, Point block)
{
    blockset_row(set, block.y)[block.x / 64] &= ~(UINT64_C(1) << block.x % 64);
}

/*
 * Returns a bit for each of `count` blocks of one row, starting at `first`. `count` is at most 64.
 */
uint64_t blockset_read(const BlockSet *set, Point first, int64_t count);
/*
 * Sets the membership of `count` blocks of one row, starting at `first`, from the bits of `bits`.
 */
void blockset_write(BlockSet *set, Point first, int64_t count, uint64_t bits);

void blockset_clear(BlockSet *set);
void blockset_add_rect(BlockSet *set, Rect blocks);
void blockset_add_all(BlockSet *set, const BlockSet *more);
/* Sets `set` to the blocks of `seeds` and the eight around each. Returns the number of members. */
uint64_t blockset_spread(BlockSet *set, const BlockSet *seeds);
/* Returns the bounding box of the members, in blocks. */
Rect blockset_box(const BlockSet *set);

/*
 * Moves *block to the first member inside `blocks` that is at or after *block in reading order.
 * Returns false if there is none. This loop visits every member inside `blocks`:
 *
 *     for (Point block = rect_corner(blocks); blockset_seek(set, blocks, &block); block.x++)
 */
bool blockset_seek(const BlockSet *set, Rect blocks, Point *block);
