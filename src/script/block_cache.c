/* A hash table of blocks of cells, by the position of their corners. */
#include "block_cache.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"
#include "tlife/base/random.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKET_COUNT = 16 };

static EditableBlock **bucket_of(const BlockCache *cache, Point corner)
{
    const uint64_t hash = random_at((uint64_t)corner.x, (uint64_t)corner.y);
    return &cache->buckets[hash & (cache->bucket_count - 1)];
}

static void put_in_bucket(BlockCache *cache, EditableBlock *block)
{
    EditableBlock **bucket = bucket_of(cache, block->corner);
    block->next_in_bucket = *bucket;
    *bucket = block;
}

EditableBlock *block_cache_find(BlockCache *cache, Point corner)
{
    EditableBlock *block = cache->last_used;
    if (!block || point_equal(block->corner, corner))
        return block;
    block = *bucket_of(cache, corner);
    while (block && !point_equal(block->corner, corner))
        block = block->next_in_bucket;
    if (block)
        cache->last_used = block;
    return block;
}

static bool make_room(BlockCache *cache)
{
    if (cache->count < cache->bucket_count)
        return true;
    const size_t count = MAX(FIRST_BUCKET_COUNT, 4 * cache->bucket_count);
    EditableBlock **buckets = memory_zeroed(count, sizeof(EditableBlock *));
    if (!buckets)
        return false;
    free(cache->buckets);
    cache->buckets = buckets;
    cache->bucket_count = count;
    for (EditableBlock *block = cache->newest; block; block = block->older)
        put_in_bucket(cache, block);
    return true;
}

static bool copy_rows(void *context, Point corner, Bitplanes cells)
{
    (void)corner;
    EditableBlock *block = context;
    memcpy(block->rows, cells.rows,
           (size_t)MIN(cells.planes, block->planes) * BLOCK_SIDE * sizeof(uint64_t));
    return true;
}

EditableBlock *block_cache_add(BlockCache *cache, Point corner, int states, const Pattern *cells)
{
    const int planes = bit_width((uint64_t)states - 1);
    const size_t size = sizeof(EditableBlock) + (size_t)planes * BLOCK_SIDE * sizeof(uint64_t);
    EditableBlock *block = make_room(cache) ? memory_zeroed(1, size) : NULL;
    if (!block)
        return NULL;
    block->corner = corner;
    block->planes = planes;
    block->older = cache->newest;
    pattern_each_block(cells, rect_at(corner, BLOCK_SIDE, BLOCK_SIDE), copy_rows, block);
    put_in_bucket(cache, block);
    cache->newest = cache->last_used = block;
    cache->count++;
    return block;
}

Pattern *block_cache_changed_cells(const BlockCache *cache)
{
    PatternBuilder *builder = builder_create();
    for (const EditableBlock *block = cache->newest; block; block = block->older)
        if (block->is_changed)
            builder_add_block(builder, block->corner, (Bitplanes){block->planes, block->rows});
    return builder_finish(builder);
}

Pattern *block_cache_changed_area(const BlockCache *cache)
{
    uint64_t full[BLOCK_SIDE];
    memset(full, UINT8_MAX, sizeof full);
    PatternBuilder *builder = builder_create();
    for (const EditableBlock *block = cache->newest; block; block = block->older)
        if (block->is_changed)
            builder_add_block(builder, block->corner, (Bitplanes){1, full});
    return builder_finish(builder);
}

void block_cache_clear(BlockCache *cache)
{
    while (cache->newest) {
        EditableBlock *block = cache->newest;
        cache->newest = block->older;
        free(block);
    }
    free(cache->buckets);
    *cache = (BlockCache){0};
}

uint8_t editable_block_state(const EditableBlock *block, Point cell)
{
    return bitplanes_state((Bitplanes){block->planes, block->rows}, cell.x - block->corner.x,
                           cell.y - block->corner.y);
}

void editable_block_set(EditableBlock *block, Point cell, uint8_t state)
{
    const int64_t x = cell.x - block->corner.x, y = cell.y - block->corner.y;
    for (int64_t plane = 0; plane < block->planes; plane++) {
        uint64_t *row = &block->rows[plane * BLOCK_SIDE + y];
        *row = (*row & ~(UINT64_C(1) << x)) | (uint64_t)(state >> plane & 1) << x;
    }
    block->is_changed = true;
}
