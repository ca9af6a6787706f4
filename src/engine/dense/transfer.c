/* Copies cells between a Pattern and the dense engine's grid, one 64x64 block at a time. */
#include "grid.h"

static void erase(Grid *grid, Rect cells)
{
    GridBuffer *buffer = &grid->buffers[grid->front];
    const Rect blocks = blocks_of(cells);
    for (Point block = rect_corner(blocks); blockset_seek(&buffer->occupied, blocks, &block);
         block.x++) {
        const Rect part = cells_of_block(block, cells);
        const uint64_t kept = ~mask_of(part);
        for (int plane = 0; plane < grid->planes; plane++) {
            for (int64_t y = part.top; y < part.bottom; y++)
                grid_row(grid, grid->front, plane, y)[block.x] &= kept;
        }
        blockset_add(&buffer->uncounted, block);
    }
}

typedef struct {
    Grid *grid;
    Rect cells;
} GridTarget;

static bool write_block(void *context, Point corner, Bitplanes source)
{
    const GridTarget *target = context;
    Grid *grid = target->grid;
    const Point block = {(corner.x - grid->origin.x) / BLOCK_SIDE,
                         (corner.y - grid->origin.y) / BLOCK_SIDE};
    const Rect part = cells_of_block(block, target->cells);
    const uint64_t mask = mask_of(part);
    const int64_t stride = grid->stride;
    for (int plane = 0; plane < MIN(source.planes, grid->planes); plane++) {
        const uint64_t *from = source.rows + (ptrdiff_t)plane * BLOCK_SIDE + part.top % BLOCK_SIDE;
        uint64_t *to = grid_row(grid, grid->front, plane, part.top) + block.x;
        /* Writing a whole word without reading it first saves a page fault on untouched memory. */
        for (int64_t i = 0; i < part.bottom - part.top; i++)
            to[i * stride] = mask == UINT64_MAX ? from[i] : to[i * stride] | (from[i] & mask);
    }
    blockset_add(&grid->buffers[grid->front].occupied, block);
    blockset_add(&grid->buffers[grid->front].uncounted, block);
    return true;
}

void grid_set_cells(Grid *grid, const Pattern *pattern, Rect cells)
{
    erase(grid, cells);
    pattern_each_block(pattern, rect_moved(cells, grid->origin.x, grid->origin.y), write_block,
                       &(GridTarget){grid, cells});
}

static void read_block(const Grid *grid, Point block, Rect cells, PatternBuilder *builder)
{
    const Rect part = cells_of_block(block, cells);
    const uint64_t mask = mask_of(part);
    const int64_t top = block.y * BLOCK_SIDE;
    uint64_t rows[MAX_PLANES * BLOCK_SIDE], *row = rows;
    for (int plane = 0; plane < grid->planes; plane++) {
        for (int64_t y = top; y < top + BLOCK_SIDE; y++) {
            const bool inside = y >= part.top && y < part.bottom;
            *row++ = inside ? grid_row(grid, grid->front, plane, y)[block.x] & mask : 0;
        }
    }
    const Point corner = {grid->origin.x + block.x * BLOCK_SIDE, grid->origin.y + top};
    builder_add_block(builder, corner, (Bitplanes){grid->planes, rows});
}

Pattern *grid_get_cells(const Grid *grid, Rect cells)
{
    const BlockSet *occupied = &grid->buffers[grid->front].occupied;
    const Rect blocks = blocks_of(cells);
    PatternBuilder *builder = builder_create();
    for (Point block = rect_corner(blocks);
         !builder_failed(builder) && blockset_seek(occupied, blocks, &block); block.x++)
        read_block(grid, block, cells, builder);
    return builder_finish(builder);
}
