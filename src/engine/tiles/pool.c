/* Implements TilePool. Each new slab adds a quarter to its capacity, up to a largest size. */
#include "tile.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLAB_TILES = 4,
    PAGE_BYTES = 4 << 10,
    LARGEST_SLAB_BYTES = 32 << 20,
};

struct TileSlab {
    TileSlab *next;
    size_t bytes;
    /* How many tiles it has room for, how many it has ever handed out, and how many are in use. */
    size_t capacity, taken, used;
    _Alignas(Tile) char tiles[];
};

static bool is_mapped(size_t slab_bytes)
{
    return slab_bytes >= HUGE_PAGE_BYTES;
}

static void touch_pages(void *context, size_t begin, size_t end)
{
    for (size_t page = begin; page < end; page++)
        ((char *)context)[page * PAGE_BYTES] = 0;
}

static TileSlab *map_slab(const TilePool *pool, size_t bytes)
{
    void *pages = memory_map(bytes);
    if (!pages)
        return NULL;
    memory_prefer_huge_pages(pages, bytes);
    workers_divide(pool->workers, (int)(bytes / HUGE_PAGE_BYTES), bytes / PAGE_BYTES,
                   HUGE_PAGE_BYTES / PAGE_BYTES, touch_pages, pages);
    return pages;
}

static size_t next_slab_bytes(const TilePool *pool)
{
    size_t bytes = sizeof(TileSlab) + MAX(pool->capacity / 4, FIRST_SLAB_TILES) * pool->tile_size;
    /* Whole huge pages are used as soon as the pool has the size of one, and then in pairs. */
    if (pool->capacity * pool->tile_size >= HUGE_PAGE_BYTES)
        bytes = MIN((bytes / HUGE_PAGE_BYTES / 2 + 1) * 2 * HUGE_PAGE_BYTES, LARGEST_SLAB_BYTES);
    const uint64_t room = MIN(pool->limit - pool->capacity, LARGEST_SLAB_BYTES / pool->tile_size);
    return MIN(bytes, sizeof(TileSlab) + (room + 1) * pool->tile_size - _Alignof(Tile));
}

static bool add_slab(TilePool *pool)
{
    const size_t bytes = next_slab_bytes(pool);
    TileSlab *slab =
        is_mapped(bytes) ? map_slab(pool, bytes) : memory_aligned(_Alignof(Tile), bytes);
    if (!slab)
        return false;
    *slab = (TileSlab){pool->slabs, bytes, (bytes - sizeof *slab) / pool->tile_size, 0, 0};
    pool->slabs = slab;
    pool->capacity += slab->capacity;
    return true;
}

static void free_slab(TileSlab *slab)
{
    if (is_mapped(slab->bytes))
        memory_unmap(slab, slab->bytes);
    else
        free(slab);
}

static Tile *take_new(TilePool *pool)
{
    if ((!pool->slabs || pool->slabs->taken == pool->slabs->capacity) && !add_slab(pool))
        return NULL;
    TileSlab *slab = pool->slabs;
    Tile *tile = (Tile *)(slab->tiles + slab->taken++ * pool->tile_size);
    if (!is_mapped(slab->bytes))
        memset(tile, 0, pool->tile_size);
    tile->slab = slab;
    return tile;
}

Tile *tile_pool_take(TilePool *pool)
{
    Tile *tile = pool->spare;
    if (tile) {
        pool->spare = tile->next_in_bucket;
        *tile = (Tile){.slab = tile->slab};
    } else {
        tile = take_new(pool);
    }
    if (tile)
        tile->slab->used++;
    return tile;
}

void tile_pool_give_back(TilePool *pool, Tile *tile)
{
    tile->slab->used--;
    tile->next_in_bucket = pool->spare;
    pool->spare = tile;
}

static bool is_surplus(const TileSlab *slab)
{
    return !slab->used && is_mapped(slab->bytes);
}

static void forget_surplus_tiles(TilePool *pool)
{
    for (Tile **link = &pool->spare; *link;) {
        if (is_surplus((*link)->slab))
            *link = (*link)->next_in_bucket;
        else
            link = &(*link)->next_in_bucket;
    }
}

void tile_pool_trim(TilePool *pool)
{
    bool has_forgotten = false;
    for (TileSlab **link = &pool->slabs; *link;) {
        TileSlab *slab = *link;
        if (!is_surplus(slab)) {
            link = &slab->next;
            continue;
        }
        if (!has_forgotten)
            forget_surplus_tiles(pool);
        has_forgotten = true;
        *link = slab->next;
        pool->capacity -= slab->capacity;
        free_slab(slab);
    }
}

void tile_pool_free(TilePool *pool)
{
    while (pool->slabs) {
        TileSlab *slab = pool->slabs;
        pool->slabs = slab->next;
        free_slab(slab);
    }
}
