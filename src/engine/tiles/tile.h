/*
 * The memory layout of a tile, and the TileMap that holds all tiles. tiles.c explains the method.
 */
#pragma once

#include "tlife/life/pattern.h"

enum {
    /* The most generations in a leap, and so the farthest that a change can travel during one. */
    REACH = 4,
    /* A row is a 32-bit word: the cells, between two margins of REACH bits that are stored as 0. */
    TILE_WIDTH = 32 - 2 * REACH,
    BAND_ROWS = REACH,
    TILE_BANDS = 64,
    TILE_HEIGHT = TILE_BANDS * BAND_ROWS,
    /* A vector may read or write up to this many words beyond the last one that is wanted. */
    OVERRUN = 16,
};

/*
 * The bits of a row that hold the tile's cells, and those within REACH of its west and east edges.
 */
#define OWN_COLUMNS ((uint32_t)((1U << TILE_WIDTH) - 1) << REACH)
#define WEST_COLUMNS ((uint32_t)((1U << REACH) - 1) << REACH)
#define EAST_COLUMNS ((uint32_t)((1U << REACH) - 1) << TILE_WIDTH)

/* A set of a tile's bands. Bit b stands for band b, counted from the top. */
typedef uint64_t Bands;

/* One bit of the state of every cell of a tile. Row y is words[y % BAND_ROWS][y / BAND_ROWS]. */
typedef struct {
    uint32_t words[BAND_ROWS][TILE_BANDS];
} TileBitmap;

/*
 * The bands and columns of a tile that have cells, and its population. `stale` means that the tile
 * has changed since these were computed.
 */
typedef struct {
    Bands bands;
    uint32_t columns;
    uint16_t population;
    bool stale;
} TileSummary;

/*
 * The bands in which any cell changed, and those in which a cell within REACH of the west or the
 * east edge changed.
 */
typedef struct {
    Bands any, west, east;
} BandChanges;

typedef struct Tile Tile;

struct Tile {
    /* The bands that the next leap will compute. */
    Bands awake;
    BandChanges changes;
    /* The bands whose cells were edited, and so do not follow from those of the other phase. */
    Bands edited;
    /* around[1 + dy][1 + dx] is the tile at that offset, or the map's `empty_tile` if none. */
    Tile *around[3][3];
    /* One for each phase. */
    TileSummary summaries[2];
    /* The tile's position, in units of whole tiles. */
    Point position;
    Tile *next_in_bucket;
    /* Two phases for each bit of the state, followed by OVERRUN words of padding. */
    TileBitmap bitmaps[];
};

/* A list that has room for every tile of the map and one more, so adding to it cannot fail. */
typedef struct {
    Tile **tiles;
    size_t count;
} TileList;

typedef struct {
    int planes;
    /* Which of the two phases is the present. */
    int phase;
    /* The most bytes that the tiles may use. */
    uint64_t memory;
    TileList all;
    /* Exactly the tiles whose `changes.any` is not 0, and exactly those whose `awake` is not 0. */
    TileList changed, awake;
    /* The number of hash buckets, and the capacity of each list. It is a power of two. */
    size_t capacity;
    Tile **buckets;
    /* A tile of dead cells that takes the place of every absent neighbour. */
    Tile *empty_tile;
    /* The number of tiles that extend past the coordinate limit. */
    size_t past_limit;
} TileMap;

static inline TileBitmap *tile_bitmap(Tile *tile, int plane, int phase)
{
    return &tile->bitmaps[2 * plane + phase];
}

static inline uint32_t *bitmap_row(TileBitmap *bitmap, unsigned y)
{
    return &bitmap->words[y % BAND_ROWS][y / BAND_ROWS];
}

/* Returns a bit for each cell of row `y` that is not dead in the present phase. */
static inline uint32_t tile_row(const TileMap *map, Tile *tile, unsigned y)
{
    uint32_t row = 0;
    for (int plane = 0; plane < map->planes; plane++)
        row |= *bitmap_row(tile_bitmap(tile, plane, map->phase), y);
    return row;
}

/* Returns the cells that the tile covers. The result is not clipped to the coordinate limit. */
static inline Rect tile_rect(const Tile *tile)
{
    const Point corner = {tile->position.x * TILE_WIDTH, tile->position.y * TILE_HEIGHT};
    return (Rect){corner.x, corner.y, corner.x + TILE_WIDTH, corner.y + TILE_HEIGHT};
}

/*
 * A rectangle inside a tile: the rows from `top` up to but not including `bottom`, a mask of
 * columns, and the bands that those rows touch.
 */
typedef struct {
    unsigned top, bottom;
    uint32_t columns;
    Bands bands;
} TilePart;

/* Returns the part of the tile that is inside `area`, which must overlap the tile. */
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

/* Adds to the tile's changes, and lists the tile in `map->changed` if these are its first. */
static inline void tile_note_changes(TileMap *map, Tile *tile, BandChanges changes)
{
    map->changed.tiles[map->changed.count] = tile;
    map->changed.count += (size_t)((changes.any != 0) & (tile->changes.any == 0));
    tile->changes.any |= changes.any;
    tile->changes.west |= changes.west;
    tile->changes.east |= changes.east;
}

/* Returns the memory that each tile uses, including its share of the map's lists. */
uint64_t tile_bytes(int planes);
/* Returns the positions of the tiles that `area` overlaps. `area` must not be empty. */
Rect tile_positions(Rect area);

/* Returns false if memory runs out. Call tile_map_free() even then. */
bool tile_map_init(TileMap *map, int planes, uint64_t memory);
void tile_map_free(TileMap *map);
/* Returns the tile at `position`, or NULL if there is none. */
Tile *tile_map_find(const TileMap *map, Point position);
/* Sets the error that the map's memory limit is too small, and returns false. */
bool tile_map_limit_error(const TileMap *map, Error *error);
/*
 * Returns the tile at `position`, adding an empty one if there is none. Adding may reallocate the
 * map's lists. Returns NULL at the memory limit or if memory runs out.
 */
Tile *tile_map_find_or_add(TileMap *map, Point position, Error *error);
/* Frees the tiles that are empty in both phases and have no changes. No tile may be awake. */
void tile_map_free_empty(TileMap *map);

typedef void TileVisitor(void *context, Tile *tile);
/*
 * Visits each tile that overlaps `area`. The cost depends on the size of the area or the number of
 * tiles, whichever is less.
 */
void tile_map_each(const TileMap *map, Rect area, TileVisitor *visit, void *context);
