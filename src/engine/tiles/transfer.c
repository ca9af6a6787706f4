/*
 * Copies cells between a Pattern and the tiles. A write first creates all the tiles that it needs,
 * so that it either succeeds or changes no cell.
 */
#include "footprint.h"
#include "tiles.h"

#include "tlife/base/bits.h"
#include "tlife/life/quad.h"

#include <string.h>

enum { TILE_LEVEL = 8 };

_Static_assert(1 << TILE_LEVEL == TILE_HEIGHT, "a quad of TILE_LEVEL is as high as a tile");

typedef struct {
    TilesBackend *tiles;
    Rect area;
    Error *error;
    PatternBuilder *builder;
    /* The cells to write, as a quad of `level` that is centred on the origin. */
    Quad *root;
    int level;
} TileTransfer;

void tiles_mark_edited(const TilesBackend *tiles, Tile *tile, TilePart part)
{
    const TileSummary *summary = tiles_summary(tiles, tile);
    const uint32_t columns = summary->columns & part.columns;
    const Bands bands = columns ? summary->bands & part.bands : 0;
    tile->edited |= bands;
    tile_add_changes(tile, (BandChanges){bands, columns & WEST_COLUMNS ? bands : 0,
                                         columns & EAST_COLUMNS ? bands : 0});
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

/* Returns how far a block's column 0 is to the right of bit 0 of the tile's rows. */
static int block_offset(const Tile *tile, int64_t block_left)
{
    return (int)(block_left - (tile_rect(tile).left - REACH));
}

/* Writes the cells of the block at `corner` that lie in `part` of the tile. */
static void write_block(const TileMap *map, Tile *tile, TilePart part, Point corner,
                        Bitplanes cells)
{
    const int offset = block_offset(tile, corner.x), left = MAX(offset, 0), right = left - offset;
    for (int plane = 0; plane < MIN(cells.planes, map->planes); plane++) {
        const uint64_t *rows = cells.rows + (ptrdiff_t)plane * BLOCK_SIDE;
        TileBitmap *bitmap = tile_bitmap(tile, plane, map->phase);
        for (unsigned y = part.top; y < part.bottom; y++)
            *bitmap_row(bitmap, y) |=
                (uint32_t)(rows[y % BLOCK_SIDE] >> right << left) & part.columns;
    }
    tile->summaries[map->phase].stale = true;
}

/* Descends from a quad of `level` to the one of `wanted` that holds the cell at this offset. */
static const Quad *quad_at(const Quad *quad, int level, int wanted, uint64_t x, uint64_t y)
{
    while (quad && level-- > wanted)
        quad = quad_child(quad, (int)((x >> level & 1) | (y >> level & 1) << 1));
    return quad;
}

/* Writes the column of blocks at `x` to the tile, within `inside`, which is a part of the tile. */
static void write_column(const TileTransfer *transfer, Tile *tile, Rect inside, int64_t x)
{
    const uint64_t half = UINT64_C(1) << (transfer->level - 1);
    const uint64_t column = (uint64_t)x + half, top = (uint64_t)inside.top + half;
    if ((column | top) >> transfer->level)
        return;
    const Quad *square = quad_at(transfer->root, transfer->level, TILE_LEVEL, column, top);
    for (int64_t y = inside.top & -BLOCK_SIDE; square && y < inside.bottom; y += BLOCK_SIDE) {
        const Quad *leaf = quad_at(square, TILE_LEVEL, BLOCK_LEVEL, column, (uint64_t)y);
        const Rect block = {x, y, x + BLOCK_SIDE, y + BLOCK_SIDE};
        if (leaf)
            write_block(&transfer->tiles->map, tile,
                        tile_part(tile, rect_intersection(block, inside)), (Point){x, y},
                        quad_cells(leaf));
    }
}

static void clear_part(const TilesBackend *tiles, Tile *tile, TilePart part)
{
    const TileMap *map = &tiles->map;
    if (!(tiles_summary(tiles, tile)->columns & part.columns))
        return;
    tiles_mark_edited(tiles, tile, part);
    for (int plane = 0; plane < map->planes; plane++)
        for (unsigned y = part.top; y < part.bottom; y++)
            *bitmap_row(tile_bitmap(tile, plane, map->phase), y) &= ~part.columns;
    tile->summaries[map->phase].stale = true;
}

static void replace_cells(const void *context, Tile *tile)
{
    const TileTransfer *transfer = context;
    const TilePart part = tile_part(tile, transfer->area);
    const Rect inside = rect_intersection(tile_rect(tile), transfer->area);
    clear_part(transfer->tiles, tile, part);
    for (int64_t x = inside.left & -BLOCK_SIDE; x < inside.right; x += BLOCK_SIDE)
        write_column(transfer, tile, inside, x);
    tiles_mark_edited(transfer->tiles, tile, part);
}

/*
 * Fails at once if the cells certainly exceed the memory limit, rather than after filling memory.
 */
static bool could_fit(const TileMap *map, const Pattern *cells, Rect area, Error *error)
{
    const uint64_t most_tiles = tile_map_room(map) / tile_bytes(map->planes);
    if (pattern_population(cells) <= most_tiles ||
        rect_area(tile_positions(pattern_box(cells))) <= most_tiles)
        return true;
    TilesFootprint footprint;
    Pattern *inside = pattern_inside(cells, area);
    const bool measured = inside && tiles_footprint(inside, 1 << map->planes, &footprint);
    pattern_release(inside);
    if (!measured)
        return error_no_memory(error);
    return footprint.min_bytes <= (double)tile_map_room(map) || tile_map_limit_error(map, error);
}

bool tiles_set_cells(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    TileTransfer transfer = {.tiles = (TilesBackend *)backend, .area = area, .error = error};
    TileMap *map = &transfer.tiles->map;
    if (!could_fit(map, cells, area, error))
        return false;
    bool failed = false;
    transfer.level = MAX(pattern_level(cells), TILE_LEVEL + 1);
    transfer.root = pattern_to_quad(cells, transfer.level, &failed);
    const bool ok = failed ? error_no_memory(error)
                           : pattern_each_block(cells, area, add_tiles_for_block, &transfer);
    if (ok)
        tile_map_update(map, area, replace_cells, &transfer);
    else
        tile_map_free_empty(map);
    quad_release(transfer.root);
    return ok;
}

/* Adds to the builder the cells of `part` of the tile, which lie in the block at `corner`. */
static void read_block(const TileTransfer *transfer, Tile *tile, TilePart part, Point corner)
{
    const TileMap *map = &transfer->tiles->map;
    const int offset = block_offset(tile, corner.x), right = MAX(offset, 0), left = right - offset;
    uint64_t rows[MAX_PLANES][BLOCK_SIDE];
    if (part.bottom - part.top < BLOCK_SIDE)
        memset(rows, 0, (size_t)map->planes * sizeof rows[0]);
    for (int plane = 0; plane < map->planes; plane++) {
        TileBitmap *bitmap = tile_bitmap(tile, plane, map->phase);
        for (unsigned y = part.top; y < part.bottom; y++)
            rows[plane][y % BLOCK_SIDE] =
                (uint64_t)(*bitmap_row(bitmap, y) & part.columns) >> right << left;
    }
    builder_add_block(transfer->builder, corner, (Bitplanes){map->planes, rows[0]});
}

static void read_area(void *context, Tile *tile)
{
    const TileTransfer *transfer = context;
    const TileSummary *summary = tiles_summary(transfer->tiles, tile);
    const Rect inside = rect_intersection(tile_rect(tile), transfer->area);
    for (int64_t x = inside.left & -BLOCK_SIDE; summary->columns && x < inside.right;
         x += BLOCK_SIDE)
        for (int64_t y = inside.top & -BLOCK_SIDE; y < inside.bottom; y += BLOCK_SIDE) {
            const Rect block = {x, y, x + BLOCK_SIDE, y + BLOCK_SIDE};
            const TilePart part = tile_part(tile, rect_intersection(block, inside));
            if (summary->bands & part.bands && summary->columns & part.columns)
                read_block(transfer, tile, part, (Point){x, y});
        }
}

Pattern *tiles_get_cells(Backend *backend, Rect area, Error *error)
{
    TileTransfer transfer = {
        .tiles = (TilesBackend *)backend, .area = area, .builder = builder_create()};
    tile_map_each(&transfer.tiles->map, area, read_area, &transfer);
    return pattern_or_error(builder_finish(transfer.builder), error);
}
