/* The set of tiles: a hash table by place, with each tile linked to the eight around it. */
#include "tile.h"

#include "tlife/base/memory.h"
#include "tlife/base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16,
    /* The buckets and the three lists. */
    ARRAYS = 4,
};

static size_t tile_size(int planes)
{
    return sizeof(Tile) + 2 * (size_t)planes * sizeof(Sheet) + OVERRUN * sizeof(uint32_t);
}

uint64_t tile_bytes(int planes)
{
    return tile_size(planes) + sizeof(Tile *) * ARRAYS * 2;
}

static int64_t floor_divide(int64_t value, int64_t divisor)
{
    return (value - floor_mod(value, divisor)) / divisor;
}

Rect tile_places(Rect area)
{
    return (Rect){floor_divide(area.left, TILE_WIDTH), floor_divide(area.top, TILE_HEIGHT),
                  floor_divide(area.right - 1, TILE_WIDTH) + 1,
                  floor_divide(area.bottom - 1, TILE_HEIGHT) + 1};
}

static Tile **bucket_of(const TileMap *map, Point place)
{
    return &map->buckets[random_at((uint64_t)place.x, (uint64_t)place.y) & (map->capacity - 1)];
}

static void add_to_bucket(TileMap *map, Tile *tile)
{
    Tile **bucket = bucket_of(map, tile->place);
    tile->next_in_bucket = *bucket;
    *bucket = tile;
}

static void move_list(TileList *list, Tile **room)
{
    for (size_t i = 0; i < list->count; i++)
        room[i] = list->tiles[i];
    list->tiles = room;
}

/* The buckets and the lists share one block. */
static bool set_capacity(TileMap *map, size_t capacity)
{
    Tile **block = memory_zeroed(ARRAYS * capacity, sizeof(Tile *));
    if (!block)
        return false;
    move_list(&map->all, block + capacity);
    move_list(&map->changed, block + 2 * capacity);
    move_list(&map->awake, block + 3 * capacity);
    free(map->buckets);
    map->buckets = block;
    map->capacity = capacity;
    for (size_t i = 0; i < map->all.count; i++)
        add_to_bucket(map, map->all.tiles[i]);
    return true;
}

bool tile_map_init(TileMap *map, int planes, uint64_t memory)
{
    *map = (TileMap){.planes = planes, .memory = memory};
    map->nothing = memory_zeroed(1, tile_size(planes));
    return map->nothing && set_capacity(map, FIRST_CAPACITY);
}

void tile_map_free(TileMap *map)
{
    for (size_t i = 0; i < map->all.count; i++)
        free(map->all.tiles[i]);
    free(map->buckets);
    free(map->nothing);
}

Tile *tile_map_find(const TileMap *map, Point place)
{
    Tile *tile = *bucket_of(map, place);
    while (tile && !point_equal(tile->place, place))
        tile = tile->next_in_bucket;
    return tile;
}

static bool is_outlying(const Tile *tile)
{
    return !rect_contains(RECT_ALL, tile_rect(tile));
}

static void attach(TileMap *map, Tile *tile)
{
    add_to_bucket(map, tile);
    map->all.tiles[map->all.count++] = tile;
    map->outlying += is_outlying(tile);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            Tile *other = tile_map_find(map, (Point){tile->place.x + x - 1, tile->place.y + y - 1});
            tile->around[y][x] = other ? other : map->nothing;
            if (other)
                other->around[2 - y][2 - x] = tile;
        }
}

static void detach(TileMap *map, Tile *tile)
{
    Tile **link = bucket_of(map, tile->place);
    while (*link != tile)
        link = &(*link)->next_in_bucket;
    *link = tile->next_in_bucket;
    map->outlying -= is_outlying(tile);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            tile->around[y][x]->around[2 - y][2 - x] = map->nothing;
}

bool tile_map_refuse(const TileMap *map, Error *error)
{
    return error_set_kind(error, ERROR_NO_MEMORY,
                          "out of memory: the pattern's tiles need more than the %s allowed",
                          number_bytes(map->memory).text);
}

Tile *tile_map_need(TileMap *map, Point place, Error *error)
{
    Tile *tile = tile_map_find(map, place);
    if (tile)
        return tile;
    if ((map->all.count + 1) * tile_bytes(map->planes) > map->memory) {
        tile_map_refuse(map, error);
        return NULL;
    }
    if (map->all.count + 1 < map->capacity || set_capacity(map, 2 * map->capacity))
        tile = memory_zeroed(1, tile_size(map->planes));
    if (!tile) {
        error_no_memory(error);
        return NULL;
    }
    tile->place = place;
    attach(map, tile);
    return tile;
}

static bool is_idle(const TileMap *map, const Tile *tile)
{
    const size_t size = 2 * (size_t)map->planes * sizeof(Sheet);
    return !tile->changes.any && memcmp(tile->sheets, map->nothing->sheets, size) == 0;
}

void tile_map_sweep(TileMap *map)
{
    size_t kept = 0;
    for (size_t i = 0; i < map->all.count; i++) {
        Tile *tile = map->all.tiles[i];
        if (is_idle(map, tile)) {
            detach(map, tile);
            free(tile);
        } else {
            map->all.tiles[kept++] = tile;
        }
    }
    map->all.count = kept;
}

void tile_map_each(const TileMap *map, Rect area, TileVisitor *visit, void *context)
{
    if (rect_is_empty(area))
        return;
    const Rect places = tile_places(area);
    if (rect_area(places) > map->all.count) {
        for (size_t i = 0; i < map->all.count; i++)
            if (rect_has(places, map->all.tiles[i]->place))
                visit(context, map->all.tiles[i]);
        return;
    }
    for (int64_t y = places.top; y < places.bottom; y++)
        for (int64_t x = places.left; x < places.right; x++) {
            Tile *tile = tile_map_find(map, (Point){x, y});
            if (tile)
                visit(context, tile);
        }
}
