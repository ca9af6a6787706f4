/* Keeps the blocks that were read last, so that few reads have to descend the quadtree. */
#include "cell_reader.h"

enum { WITHIN_BLOCK = BLOCK_SIDE - 1 };

bool cell_reader_open(CellReader *reader, const Pattern *pattern)
{
    *reader = (CellReader){0};
    bool failed = !pattern;
    if (pattern) {
        reader->level = pattern_level(pattern);
        reader->root = pattern_to_quad(pattern, reader->level, &failed);
    }
    return !failed;
}

void cell_reader_close(CellReader *reader)
{
    quad_release(reader->root);
    reader->root = NULL;
}

static const Quad *leaf_at(const CellReader *reader, int64_t x, int64_t y)
{
    const uint64_t half = UINT64_C(1) << (reader->level - 1);
    const uint64_t column = (uint64_t)x + half, row = (uint64_t)y + half;
    const Quad *quad = (column | row) >> reader->level ? NULL : reader->root;
    for (int level = reader->level - 1; quad && level >= BLOCK_LEVEL; level--)
        quad = quad_child(quad, (int)((column >> level & 1) + 2 * (row >> level & 1)));
    return quad;
}

static inline Bitplanes block_at(CellReader *reader, int64_t x, int64_t y)
{
    const Point at = {x >> BLOCK_LEVEL, y >> BLOCK_LEVEL};
    CachedBlock *block =
        &reader->blocks[(uint64_t)at.y % READER_CACHE_SIDE][(uint64_t)at.x % READER_CACHE_SIDE];
    if (!block->is_filled || !point_equal(block->at, at))
        *block = (CachedBlock){true, at, quad_cells(leaf_at(reader, x, y))};
    return block->cells;
}

uint8_t cell_reader_state(CellReader *reader, Point cell)
{
    return bitplanes_state(block_at(reader, cell.x, cell.y), cell.x & WITHIN_BLOCK,
                           cell.y & WITHIN_BLOCK);
}

static inline uint64_t row_of_block(CellReader *reader, int64_t x, int64_t y)
{
    return bitplanes_occupied(block_at(reader, x, y), y & WITHIN_BLOCK);
}

uint64_t cell_reader_bits(CellReader *reader, int64_t x, int64_t y)
{
    const int offset = (int)(x & WITHIN_BLOCK);
    const uint64_t west = row_of_block(reader, x, y);
    return offset ? west >> offset | row_of_block(reader, x + BLOCK_SIDE, y) << (64 - offset)
                  : west;
}
