/* Allocates the dense engine's grid, and reads cells from it, including those across its edges. */
#include "grid.h"

#include "../simd/kernel_table.h"
#include "tlife/base/memory.h"

enum {
    LINE_WORDS = KERNEL_ALIGNMENT / sizeof(uint64_t),
    /* Rows of at least this many words are padded, because the padding then wastes little. */
    LONG_ROW_WORDS = 32,
};

/*
 * Returns the stride for rows of this many words. Long rows are padded to an odd number of cache
 * lines. Otherwise the rows of a block could all compete for one set of the cache.
 */
static int64_t stride_for(int64_t words)
{
    if (words < LONG_ROW_WORDS)
        return words;
    return ((words + LINE_WORDS - 1) / LINE_WORDS | 1) * LINE_WORDS;
}

Grid grid_layout(const Boundary *boundary, int planes)
{
    const Rect universe = boundary_rect(boundary);
    Grid grid = {.boundary = *boundary, .planes = planes};
    grid.origin = (Point){universe.left & -BLOCK_SIDE, universe.top & -BLOCK_SIDE};
    grid.cells = rect_moved(universe, -grid.origin.x, -grid.origin.y);
    grid.blocks = blocks_of(grid.cells);
    grid.stride = stride_for(grid.blocks.right);
    grid.plane_stride = grid.stride * boundary->height;
    return grid;
}

static uint64_t buffer_bytes(const Grid *grid)
{
    return (uint64_t)(grid->plane_stride * grid->planes + LINE_WORDS) * sizeof(uint64_t);
}

uint128 grid_bytes(const Grid *grid)
{
    const uint128 sets = 2 * (uint128)blockset_bytes(grid->blocks.right, grid->blocks.bottom);
    return LENGTH(grid->buffers) * (buffer_bytes(grid) + sets);
}

static bool buffer_allocate(GridBuffer *buffer, const Grid *grid)
{
    const size_t bytes = (size_t)buffer_bytes(grid);
    buffer->words = bytes == buffer_bytes(grid) ? memory_map(bytes) : NULL;
    /*
     * With small memory pages, every row or two of a wide grid would need a TLB entry of its own.
     */
    if (buffer->words && bytes >= HUGE_PAGE_BYTES)
        memory_prefer_huge_pages(buffer->words, bytes);
    return buffer->words &&
           blockset_init(&buffer->occupied, grid->blocks.right, grid->blocks.bottom) &&
           blockset_init(&buffer->uncounted, grid->blocks.right, grid->blocks.bottom);
}

bool grid_allocate(Grid *grid)
{
    return buffer_allocate(&grid->buffers[0], grid) && buffer_allocate(&grid->buffers[1], grid);
}

void grid_free(Grid *grid)
{
    for (size_t i = 0; i < LENGTH(grid->buffers); i++) {
        memory_unmap(grid->buffers[i].words, (size_t)buffer_bytes(grid));
        blockset_free(&grid->buffers[i].occupied);
        blockset_free(&grid->buffers[i].uncounted);
    }
}

Rect grid_part(const Grid *grid, Rect area)
{
    const Rect inside = rect_intersection(area, boundary_rect(&grid->boundary));
    return rect_moved(inside, -grid->origin.x, -grid->origin.y);
}

/* Returns how many cells lie in the grid, going from `cell` in steps of `direction`. */
static int64_t cells_ahead(const Boundary *boundary, Point cell, Point direction)
{
    if (direction.x)
        return direction.x > 0 ? boundary->width - cell.x : cell.x + 1;
    return direction.y > 0 ? boundary->height - cell.y : cell.y + 1;
}

static uint64_t reversed(uint64_t bits)
{
    bits = __builtin_bswap64(bits);
    bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0FU) | (bits & 0x0F0F0F0F0F0F0F0FU) << 4;
    bits = (bits >> 2 & 0x3333333333333333U) | (bits & 0x3333333333333333U) << 2;
    return (bits >> 1 & 0x5555555555555555U) | (bits & 0x5555555555555555U) << 1;
}

/* Reads up to 64 cells of the front buffer, from `first` on in steps of `direction`. */
static uint64_t read_line(const Grid *grid, int plane, Point first, Point direction, int64_t count)
{
    const uint64_t *row = grid_row(grid, grid->front, plane, first.y);
    uint64_t bits = 0;
    if (!direction.x) {
        for (int64_t i = 0; i < count; i++)
            bits |= (row[i * direction.y * grid->stride + (first.x >> 6)] >> (first.x & 63) & 1)
                    << i;
        return bits;
    }
    const int64_t left = direction.x > 0 ? first.x : first.x + 1 - count, offset = left & 63;
    bits = row[left >> 6] >> offset;
    if (offset + count > 64)
        bits |= row[(left >> 6) + 1] << (64 - offset);
    return direction.x > 0 ? bits & low_bits(count) : reversed(bits) >> (64 - count);
}

void grid_add_unfolded(const Grid *grid, int plane, Rect cells, uint64_t *to, int64_t step)
{
    const Point corner = rect_corner(grid->cells);
    /* Each round takes the largest rectangle at the top left that lies in one copy of the grid. */
    for (int64_t height; cells.top < cells.bottom; cells.top += height, to += height * step) {
        const UnfoldedCell first =
            boundary_unfold(&grid->boundary, (Point){cells.left - corner.x, cells.top - corner.y});
        const int64_t width =
            MIN(cells.right - cells.left, cells_ahead(&grid->boundary, first.cell, first.right));
        height =
            MIN(cells.bottom - cells.top, cells_ahead(&grid->boundary, first.cell, first.down));
        for (int64_t i = 0; i < height; i++) {
            const Point from = {corner.x + first.cell.x + i * first.down.x,
                                corner.y + first.cell.y + i * first.down.y};
            to[i * step] |= read_line(grid, plane, from, first.right, width) << (cells.left & 63);
        }
        if (cells.left + width < cells.right)
            grid_add_unfolded(
                grid, plane, (Rect){cells.left + width, cells.top, cells.right, cells.top + height},
                to, step);
    }
}

/*
 * Does the work of grid_read_column() for a torus. It assembles the word from pieces that are
 * contiguous in the grid. Each piece needs one shift, which is the same in every row.
 */
static void read_repeating(const Grid *grid, int plane, int64_t word, int64_t top, int64_t bottom,
                           uint64_t *to, int64_t step)
{
    const Rect cells = grid->cells;
    const int64_t stride = grid->stride, height = grid->boundary.height;
    const int64_t first_row = floor_mod(top - cells.top, height);
    int64_t x = cells.left + floor_mod(64 * word - cells.left, grid->boundary.width);
    for (int64_t filled = 0; filled < 64;) {
        const int64_t offset = x % 64;
        const int64_t length = MIN(64 - MAX(filled, offset), cells.right - x);
        const uint64_t *from = grid_row(grid, grid->front, plane, cells.top) + x / 64;
        const uint64_t kept = low_bits(filled);
        for (int64_t i = 0, row = first_row; i < bottom - top; i++) {
            to[i * step] = (to[i * step] & kept) | from[row * stride] >> offset << filled;
            row = row + 1 < height ? row + 1 : 0;
        }
        filled += length;
        x = x + length < cells.right ? x + length : cells.left;
    }
}

void grid_read_column(const Grid *grid, int plane, int64_t word, int64_t top, int64_t bottom,
                      uint64_t *to, int64_t step)
{
    if (boundary_repeats(&grid->boundary)) {
        read_repeating(grid, plane, word, top, bottom, to, step);
        return;
    }
    const uint64_t *from = grid_row(grid, grid->front, plane, grid->cells.top);
    const int64_t stride = grid->stride, first_row = top - grid->cells.top;
    const int64_t height = word >= 0 && word < grid->blocks.right ? grid->boundary.height : 0;
    for (int64_t i = 0, row = first_row; i < bottom - top; i++, row++)
        to[i * step] = row >= 0 && row < height ? from[row * stride + word] : 0;
}
