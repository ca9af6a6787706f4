/* A set of a grid's 64x64 blocks, at one bit each. */
#pragma once

#include "tlife/base/bits.h"
#include "tlife/life/geometry.h"

#include <stddef.h>

/* Threads may change different blocks of one word at once, through blockset_write(). */
typedef struct {
    int64_t columns, rows;
    /* Words a row. */
    int64_t stride;
    uint64_t *words;
} BlockSet;

uint64_t blockset_bytes(int64_t columns, int64_t rows);
/* Empty. A zeroed one, or one that failed, may be freed too. */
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

/* Up to 64 blocks of one row, from `first` on. */
uint64_t blockset_read(const BlockSet *set, Point first, int64_t count);
void blockset_write(BlockSet *set, Point first, int64_t count, uint64_t bits);

void blockset_clear(BlockSet *set);
void blockset_add_rect(BlockSet *set, Rect blocks);
void blockset_add_all(BlockSet *set, const BlockSet *more);
/* Makes `set` the blocks of `seeds` and the eight around each. Returns how many that is. */
uint64_t blockset_spread(BlockSet *set, const BlockSet *seeds);
Rect blockset_box(const BlockSet *set);

/*
 * Moves *block to the first member inside `blocks`, in reading order, that is not before it:
 *
 *     for (Point block = rect_corner(blocks); blockset_seek(set, blocks, &block); block.x++)
 */
bool blockset_seek(const BlockSet *set, Rect blocks, Point *block);
