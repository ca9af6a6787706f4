/* Copying cells between patterns and tiles. */
#include "footprint.h"
#include "tiles.h"

#include "tlife/base/bits.h"

#include <string.h>

typedef struct {
    Tiles *tiles;
    Rect area;
    Error *error;
    PatternBuilder *builder;
} Transfer;

void tiles_disturb(Tiles *tiles, Tile *tile, TilePart part)
{
    const Summary *summary = tiles_summary(tiles, tile);
    const uint32_t columns = summary->columns & part.columns;
    const Bands bands = columns ? summary->bands & part.bands : 0;
    tile->edited |= bands;
    tile_note_changes(
        &tiles->map, tile,
        (Changes){bands, columns & WEST_COLUMNS ? bands : 0, columns & EAST_COLUMNS ? bands : 0});
}

/* The cells of a block's row that fall in `tile`, where its word has them. */
static uint32_t aligned_to(const Tile *tile, int64_t block_left, uint64_t row)
{
    const int64_t offset = tile_rect(tile).left - REACH - block_left;
    return (uint32_t)(offset < 0 ? row << -offset : row >> offset);
}

/* The columns of the block that have cells, as a rectangle cut to `area`. */
static Rect block_extent(Point corner, Bitplanes cells, Rect area)
{
    uint64_t columns = 0;
    for (int i = 0; i < cells.planes * BLOCK_SIDE; i++)
        columns |= cells.rows[i];
    const Rect extent = {corner.x + __builtin_ctzll(columns), corner.y,
                         corner.x + bit_width(columns), corner.y + BLOCK_SIDE};
    return rect_intersection(extent, area);
}

static bool make_room_for_block(void *context, Point corner, Bitplanes cells)
{
    const Transfer *transfer = context;
    const Rect extent = block_extent(corner, cells, transfer->area);
    if (rect_is_empty(extent))
        return true;
    const Rect places = tile_places(extent);
    for (int64_t x = places.left; x < places.right; x++)
        if (!tile_map_need(&transfer->tiles->map, (Point){x, places.top}, transfer->error))
            return false;
    return true;
}

static bool write_block(void *context, Point corner, Bitplanes cells)
{
    const Transfer *transfer = context;
    const TileMap *map = &transfer->tiles->map;
    const Rect extent = block_extent(corner, cells, transfer->area);
    if (rect_is_empty(extent))
        return true;
    const Rect places = tile_places(extent);
    for (int64_t x = places.left; x < places.right; x++) {
        Tile *tile = tile_map_find(map, (Point){x, places.top});
        const TilePart part = tile_part(tile, extent);
        for (int plane = 0; plane < MIN(cells.planes, map->planes); plane++) {
            const uint64_t *rows = cells.rows + (ptrdiff_t)plane * BLOCK_SIDE;
            for (unsigned y = part.top; y < part.bottom; y++)
                *sheet_row(tile_sheet(tile, plane, map->phase), y) |=
                    aligned_to(tile, corner.x, rows[y % BLOCK_SIDE]) & part.columns;
        }
        tile->summaries[map->phase].stale = true;
    }
    return true;
}

static void disturb_area(void *context, Tile *tile)
{
    const Transfer *transfer = context;
    tiles_disturb(transfer->tiles, tile, tile_part(tile, transfer->area));
}

static void clear_area(void *context, Tile *tile)
{
    const Transfer *transfer = context;
    const TileMap *map = &transfer->tiles->map;
    const TilePart part = tile_part(tile, transfer->area);
    if (!(tiles_summary(transfer->tiles, tile)->columns & part.columns))
        return;
    tiles_disturb(transfer->tiles, tile, part);
    for (int plane = 0; plane < map->planes; plane++)
        for (unsigned y = part.top; y < part.bottom; y++)
            *sheet_row(tile_sheet(tile, plane, map->phase), y) &= ~part.columns;
    tile->summaries[map->phase].stale = true;
}

/* Refuses at once what could only fail after filling the memory. */
static bool could_fit(const TileMap *map, const Pattern *cells, Rect area, Error *error)
{
    if (pattern_population(cells) <= map->memory / tile_bytes(map->planes))
        return true;
    Footprint footprint;
    Pattern *inside = pattern_inside(cells, area);
    const bool measured = inside && tiles_footprint(inside, 1 << map->planes, &footprint);
    pattern_release(inside);
    if (!measured)
        return error_no_memory(error);
    return footprint.least_bytes <= (double)map->memory || tile_map_refuse(map, error);
}

bool tiles_put(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    Transfer transfer = {(Tiles *)backend, area, error, NULL};
    TileMap *map = &transfer.tiles->map;
    if (!could_fit(map, cells, area, error))
        return false;
    if (!pattern_each_block(cells, area, make_room_for_block, &transfer)) {
        tile_map_sweep(map);
        return false;
    }
    tile_map_each(map, area, clear_area, &transfer);
    pattern_each_block(cells, area, write_block, &transfer);
    tile_map_each(map, area, disturb_area, &transfer);
    return true;
}

static void read_area(void *context, Tile *tile)
{
    const Transfer *transfer = context;
    const TileMap *map = &transfer->tiles->map;
    const TilePart part = tile_part(tile, transfer->area);
    const Bands bands = tiles_summary(transfer->tiles, tile)->bands & part.bands;
    const Bands block_bands = ((Bands)1 << BLOCK_SIDE / BAND_ROWS) - 1;
    uint64_t rows[MAX_PLANES][BLOCK_SIDE];
    for (unsigned top = 0; top < TILE_HEIGHT; top += BLOCK_SIDE) {
        if (!(bands >> top / BAND_ROWS & block_bands))
            continue;
        memset(rows, 0, (size_t)map->planes * sizeof rows[0]);
        for (int plane = 0; plane < map->planes; plane++)
            for (unsigned y = MAX(top, part.top); y < MIN(top + BLOCK_SIDE, part.bottom); y++)
                rows[plane][y - top] =
                    (*sheet_row(tile_sheet(tile, plane, map->phase), y) & part.columns) >> REACH;
        const Point corner = {tile_rect(tile).left, tile_rect(tile).top + top};
        builder_add_block(transfer->builder, corner, (Bitplanes){map->planes, rows[0]});
    }
}

Pattern *tiles_take(Backend *backend, Rect area, Error *error)
{
    Transfer transfer = {(Tiles *)backend, area, error, builder_create()};
    tile_map_each(&transfer.tiles->map, area, read_area, &transfer);
    Pattern *cells = builder_finish(transfer.builder);
    if (!cells)
        error_no_memory(error);
    return cells;
}
