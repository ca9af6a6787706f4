/*
 * Copies cells between a Pattern and the tiles. A write first creates all the tiles that it needs,
 * so that it either succeeds or changes no cell.
 */
#include "footprint.h"
#include "tiles.h"

#include "tlife/base/bits.h"

#include <string.h>

typedef struct {
    TilesBackend *tiles;
    Rect area;
    Error *error;
    PatternBuilder *builder;
} TileTransfer;

void tiles_mark_edited(TilesBackend *tiles, Tile *tile, TilePart part)
{
    const TileSummary *summary = tiles_summary(tiles, tile);
    const uint32_t columns = summary->columns & part.columns;
    const Bands bands = columns ? summary->bands & part.bands : 0;
    tile->edited |= bands;
    tile_note_changes(&tiles->map, tile,
                      (BandChanges){bands, columns & WEST_COLUMNS ? bands : 0,
                                    columns & EAST_COLUMNS ? bands : 0});
}

/* Shifts a row of a block so that its cells are at the bit positions that `tile` uses for them. */
static uint32_t aligned_to(const Tile *tile, int64_t block_left, uint64_t row)
{
    const int64_t offset = tile_rect(tile).left - REACH - block_left;
    return (uint32_t)(offset < 0 ? row << -offset : row >> offset);
}

/* Returns the block's rectangle, narrowed to the columns that have cells and clipped to `area`. */
static Rect block_extent(Point corner, Bitplanes cells, Rect area)
{
    uint64_t columns = 0;
    for (int i = 0; i < cells.planes * BLOCK_SIDE; i++)
        columns |= cells.rows[i];
    const Rect extent = {corner.x + __builtin_ctzll(columns), corner.y,
                         corner.x + bit_width(columns), corner.y + BLOCK_SIDE};
    return rect_intersection(extent, area);
}

static bool add_tiles_for_block(void *context, Point corner, Bitplanes cells)
{
    const TileTransfer *transfer = context;
    const Rect extent = block_extent(corner, cells, transfer->area);
    if (rect_is_empty(extent))
        return true;
    const Rect positions = tile_positions(extent);
    for (int64_t x = positions.left; x < positions.right; x++)
        if (!tile_map_find_or_add(&transfer->tiles->map, (Point){x, positions.top},
                                  transfer->error))
            return false;
    return true;
}

static bool write_block(void *context, Point corner, Bitplanes cells)
{
    const TileTransfer *transfer = context;
    const TileMap *map = &transfer->tiles->map;
    const Rect extent = block_extent(corner, cells, transfer->area);
    if (rect_is_empty(extent))
        return true;
    const Rect positions = tile_positions(extent);
    for (int64_t x = positions.left; x < positions.right; x++) {
        Tile *tile = tile_map_find(map, (Point){x, positions.top});
        const TilePart part = tile_part(tile, extent);
        for (int plane = 0; plane < MIN(cells.planes, map->planes); plane++) {
            const uint64_t *rows = cells.rows + (ptrdiff_t)plane * BLOCK_SIDE;
            for (unsigned y = part.top; y < part.bottom; y++)
                *bitmap_row(tile_bitmap(tile, plane, map->phase), y) |=
                    aligned_to(tile, corner.x, rows[y % BLOCK_SIDE]) & part.columns;
        }
        tile->summaries[map->phase].stale = true;
    }
    return true;
}

static void mark_area_edited(void *context, Tile *tile)
{
    const TileTransfer *transfer = context;
    tiles_mark_edited(transfer->tiles, tile, tile_part(tile, transfer->area));
}

static void clear_area(void *context, Tile *tile)
{
    const TileTransfer *transfer = context;
    const TileMap *map = &transfer->tiles->map;
    const TilePart part = tile_part(tile, transfer->area);
    if (!(tiles_summary(transfer->tiles, tile)->columns & part.columns))
        return;
    tiles_mark_edited(transfer->tiles, tile, part);
    for (int plane = 0; plane < map->planes; plane++)
        for (unsigned y = part.top; y < part.bottom; y++)
            *bitmap_row(tile_bitmap(tile, plane, map->phase), y) &= ~part.columns;
    tile->summaries[map->phase].stale = true;
}

/*
 * Fails at once if the cells certainly exceed the memory limit, rather than after filling memory.
 */
static bool could_fit(const TileMap *map, const Pattern *cells, Rect area, Error *error)
{
    if (pattern_population(cells) <= map->memory / tile_bytes(map->planes))
        return true;
    TilesFootprint footprint;
    Pattern *inside = pattern_inside(cells, area);
    const bool measured = inside && tiles_footprint(inside, 1 << map->planes, &footprint);
    pattern_release(inside);
    if (!measured)
        return error_no_memory(error);
    return footprint.min_bytes <= (double)map->memory || tile_map_limit_error(map, error);
}

bool tiles_set_cells(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    TileTransfer transfer = {(TilesBackend *)backend, area, error, NULL};
    TileMap *map = &transfer.tiles->map;
    if (!could_fit(map, cells, area, error))
        return false;
    if (!pattern_each_block(cells, area, add_tiles_for_block, &transfer)) {
        tile_map_free_empty(map);
        return false;
    }
    tile_map_each(map, area, clear_area, &transfer);
    pattern_each_block(cells, area, write_block, &transfer);
    tile_map_each(map, area, mark_area_edited, &transfer);
    return true;
}

static void read_area(void *context, Tile *tile)
{
    const TileTransfer *transfer = context;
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
                    (*bitmap_row(tile_bitmap(tile, plane, map->phase), y) & part.columns) >> REACH;
        const Point corner = {tile_rect(tile).left, tile_rect(tile).top + top};
        builder_add_block(transfer->builder, corner, (Bitplanes){map->planes, rows[0]});
    }
}

Pattern *tiles_get_cells(Backend *backend, Rect area, Error *error)
{
    TileTransfer transfer = {(TilesBackend *)backend, area, error, builder_create()};
    tile_map_each(&transfer.tiles->map, area, read_area, &transfer);
    Pattern *cells = builder_finish(transfer.builder);
    if (!cells)
        error_no_memory(error);
    return cells;
}
