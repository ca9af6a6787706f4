/* A tile's layout, and the set of tiles that covers the cells. tiles.c explains the method. */
#pragma once

#include "tlife/life/pattern.h"

enum {
    /* The most generations in a leap, and so the farthest that a change can travel in one. */
    REACH = 4,
    /* A row is a word of 32 bits: the cells, between margins of REACH bits that are stored as 0. */
    TILE_WIDTH = 32 - 2 * REACH,
    BAND_ROWS = REACH,
    TILE_BANDS = 64,
    TILE_HEIGHT = TILE_BANDS * BAND_ROWS,
    /* Words that a vector may run past the end of what it was meant to read or write. */
    OVERRUN = 16,
};

#define OWN_COLUMNS ((uint32_t)((1U << TILE_WIDTH) - 1) << REACH)
#define WEST_COLUMNS ((uint32_t)((1U << REACH) - 1) << REACH)
#define EAST_COLUMNS ((uint32_t)((1U << REACH) - 1) << TILE_WIDTH)

/* Bit b stands for band b, counted from the top. */
typedef uint64_t Bands;

/* One bit of the state of every cell of a tile. Row y is words[y % BAND_ROWS][y / BAND_ROWS]. */
typedef struct {
    uint32_t words[BAND_ROWS][TILE_BANDS];
} Sheet;

/* Where the cells that are not dead are. */
typedef struct {
    Bands bands;
    uint32_t columns;
    uint16_t population;
    bool stale;
} Summary;

/* The bands that changed, and those of them that did within reach of each side. */
typedef struct {
    Bands any, west, east;
} Changes;

typedef struct Tile Tile;

struct Tile {
    /* The bands that the coming leap computes. */
    Bands awake;
    Changes changes;
    /* The bands whose cells do not follow from those of the other phase. */
    Bands edited;
    /* around[1 + dy][1 + dx], or the map's `nothing` where there is no tile. */
    Tile *around[3][3];
    Summary summaries[2];
    /* In tiles. */
    Point place;
    Tile *next_in_bucket;
    /* Two phases for each bit of the state, and then OVERRUN words. */
    Sheet sheets[];
};

/* Has room for every tile of the map and one more, so adding to it cannot fail. */
typedef struct {
    Tile **tiles;
    size_t count;
} TileList;

typedef struct {
    int planes;
    /* Which of the two phases is the present. */
    int phase;
    uint64_t memory;
    TileList all;
    /* Exactly those with `changes.any`, and those with `awake`. */
    TileList changed, awake;
    /* A power of two: the number of buckets, and the room in each list. */
    size_t capacity;
    Tile **buckets;
    /* Stands in for every absent tile. Its cells are all dead. */
    Tile *nothing;
    /* How many tiles reach past the coordinate limit. */
    size_t outlying;
} TileMap;

static inline Sheet *tile_sheet(Tile *tile, int plane, int phase)
{
    return &tile->sheets[2 * plane + phase];
}

static inline uint32_t *sheet_row(Sheet *sheet, unsigned y)
{
    return &sheet->words[y % BAND_ROWS][y / BAND_ROWS];
}

/* The columns of row `y` whose cells are not dead. */
static inline uint32_t tile_row(const TileMap *map, Tile *tile, unsigned y)
{
    uint32_t row = 0;
    for (int plane = 0; plane < map->planes; plane++)
        row |= *sheet_row(tile_sheet(tile, plane, map->phase), y);
    return row;
}

/* Not cut to the coordinate limit. */
static inline Rect tile_rect(const Tile *tile)
{
    const Point corner = {tile->place.x * TILE_WIDTH, tile->place.y * TILE_HEIGHT};
    return (Rect){corner.x, corner.y, corner.x + TILE_WIDTH, corner.y + TILE_HEIGHT};
}

/* Part of a tile: rows from `top` to just before `bottom`, and a mask of columns. */
typedef struct {
    unsigned top, bottom;
    uint32_t columns;
    Bands bands;
} TilePart;

/* The part of the tile that is inside `area`, which must touch it. */
static inline TilePart tile_part(const Tile *tile, Rect area)
{
    const Rect rect = tile_rect(tile);
    const unsigned left = (unsigned)(MAX(area.left, rect.left) - rect.left);
    const unsigned right = (unsigned)(MIN(area.right, rect.right) - rect.left);
    const unsigned top = (unsigned)(MAX(area.top, rect.top) - rect.top);
    const unsigned bottom = (unsigned)(MIN(area.bottom, rect.bottom) - rect.top);
    return (TilePart){top, bottom, ((1U << right) - (1U << left)) << REACH,
                      ((Bands)2 << (bottom - 1) / BAND_ROWS) - ((Bands)1 << top / BAND_ROWS)};
}

static inline void tile_note_changes(TileMap *map, Tile *tile, Changes changes)
{
    map->changed.tiles[map->changed.count] = tile;
    map->changed.count += (size_t)((changes.any != 0) & (tile->changes.any == 0));
    tile->changes.any |= changes.any;
    tile->changes.west |= changes.west;
    tile->changes.east |= changes.east;
}

/* What each tile costs, with its share of the lists. */
uint64_t tile_bytes(int planes);
/* The places of the tiles that `area`, which is not empty, touches. */
Rect tile_places(Rect area);

bool tile_map_init(TileMap *map, int planes, uint64_t memory);
void tile_map_free(TileMap *map);
/* NULL if there is none. */
Tile *tile_map_find(const TileMap *map, Point place);
/* Says that the memory allowed is not enough. Returns false. */
bool tile_map_refuse(const TileMap *map, Error *error);
/* Adds an empty one if there is none. That may move the lists. */
Tile *tile_map_need(TileMap *map, Point place, Error *error);
/* Frees the tiles that are empty in both phases and have no changes. None may be awake. */
void tile_map_sweep(TileMap *map);

typedef void TileVisitor(void *context, Tile *tile);
/* Each tile that touches `area`, at a cost that follows the lesser of the area and the map. */
void tile_map_each(const TileMap *map, Rect area, TileVisitor *visit, void *context);
