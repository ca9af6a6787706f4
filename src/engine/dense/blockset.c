/* Implements BlockSet, the bitmap of a dense grid's blocks, a word of 64 blocks at a time. */
#include "blockset.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t word_count(const BlockSet *set)
{
    return (size_t)(set->rows * set->stride);
}

uint64_t blockset_bytes(int64_t columns, int64_t rows)
{
    return (uint64_t)((columns + 63) / 64 * rows) * sizeof(uint64_t);
}

bool blockset_init(BlockSet *set, int64_t columns, int64_t rows)
{
    *set = (BlockSet){columns, rows, (columns + 63) / 64, NULL};
    set->words = memory_zeroed(word_count(set), sizeof *set->words);
    return set->words != NULL;
}

void blockset_free(BlockSet *set)
{
    free(set->words);
}

uint64_t blockset_read(const BlockSet *set, Point first, int64_t count)
{
    const uint64_t *word = blockset_row(set, first.y) + first.x / 64;
    const int64_t offset = first.x % 64;
    const uint64_t rest = offset + count > 64 ? word[1] << (64 - offset) : 0;
    return (word[0] >> offset | rest) & low_bits(count);
}

/*
 * Sets the bits of `mask` in one word to those of `bits`. Other threads may change the word's other
 * bits but not these, so atomically flipping the ones that differ is safe.
 */
static void write_masked(BlockSet *set, int64_t index, uint64_t mask, uint64_t bits)
{
    const uint64_t wrong = (__atomic_load_n(&set->words[index], __ATOMIC_RELAXED) ^ bits) & mask;
    if (wrong)
        __atomic_fetch_xor(&set->words[index], wrong, __ATOMIC_RELAXED);
}

void blockset_write(BlockSet *set, Point first, int64_t count, uint64_t bits)
{
    const int64_t index = first.y * set->stride + first.x / 64, offset = first.x % 64;
    write_masked(set, index, low_bits(count) << offset, bits << offset);
    if (offset + count > 64)
        write_masked(set, index + 1, low_bits(offset + count - 64), bits >> (64 - offset));
}

void blockset_clear(BlockSet *set)
{
    memset(set->words, 0, word_count(set) * sizeof *set->words);
}

void blockset_add_rect(BlockSet *set, Rect blocks)
{
    for (int64_t y = blocks.top; y < blocks.bottom; y++) {
        for (int64_t x = blocks.left; x < blocks.right; x = (x | 63) + 1)
            blockset_row(set, y)[x / 64] |= low_bits(blocks.right - x) << x % 64;
    }
}

void blockset_add_all(BlockSet *set, const BlockSet *more)
{
    for (size_t i = 0, count = word_count(set); i < count; i++)
        set->words[i] |= more->words[i];
}

uint64_t blockset_spread(BlockSet *set, const BlockSet *seeds)
{
    const int64_t last = set->stride - 1;
    uint64_t count = 0;
    for (int64_t y = 0; y < set->rows; y++) {
        const uint64_t *above = blockset_row(seeds, MAX(y - 1, 0)), *level = blockset_row(seeds, y);
        const uint64_t *below = blockset_row(seeds, MIN(y + 1, set->rows - 1));
        uint64_t *row = blockset_row(set, y);
        uint64_t before = 0, here = above[0] | level[0] | below[0];
        for (int64_t i = 0; i <= last; i++) {
            const uint64_t after = i < last ? above[i + 1] | level[i + 1] | below[i + 1] : 0;
            uint64_t bits = before >> 63 | here << 1 | here | here >> 1 | after << 63;
            if (bits) {
                bits &= low_bits(set->columns - 64 * i);
                count += (uint64_t)__builtin_popcountll(bits);
            }
            row[i] = bits;
            before = here;
            here = after;
        }
    }
    return count;
}

Rect blockset_box(const BlockSet *set)
{
    Rect box = {set->columns, set->rows, 0, 0};
    for (int64_t y = 0; y < set->rows; y++) {
        const uint64_t *row = blockset_row(set, y);
        for (int64_t i = 0; i < set->stride; i++) {
            if (row[i])
                box = (Rect){MIN(box.left, 64 * i + __builtin_ctzll(row[i])), MIN(box.top, y),
                             MAX(box.right, 64 * i + bit_width(row[i])), y + 1};
        }
    }
    return rect_is_empty(box) ? RECT_NONE : box;
}

bool blockset_seek(const BlockSet *set, Rect blocks, Point *block)
{
    for (int64_t y = block->y, x = block->x; y < blocks.bottom; y++, x = blocks.left) {
        for (; x < blocks.right; x = (x | 63) + 1) {
            const uint64_t bits = blockset_row(set, y)[x / 64] >> x % 64;
            if (bits && x + __builtin_ctzll(bits) < blocks.right) {
                *block = (Point){x + __builtin_ctzll(bits), y};
                return true;
            }
        }
    }
    return false;
}
