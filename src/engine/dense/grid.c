/* Allocates the dense engine's grid, and reads cells from it, including those across its edges. */
#include "grid.h"

#include "../simd/kernel_table.h"
#include "tlife/base/memory.h"

enum {
    LINE_WORDS = KERNEL_ALIGNMENT / sizeof(uint64_t),
    /* Rows of at least this many words are padded, because the padding then wastes little. */
    LONG_ROW_WORDS = 32,
    HUGE_PAGE_BYTES = 2 << 20,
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

bool grid_resolved_bit(const Grid *grid, int plane, Point cell)
{
    Point source = {cell.x + grid->origin.x, cell.y + grid->origin.y};
    if (!boundary_resolve(&grid->boundary, &source))
        return false;
    const int64_t x = source.x - grid->origin.x, y = source.y - grid->origin.y;
    return grid_row(grid, grid->front, plane, y)[x / 64] >> x % 64 & 1;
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
