/*
 * The vector loops that count and sample the dense grid's cells. They count by adding adjacent bit
 * fields within each word, with one block in each lane of a vector.
 */
#include "../simd/vector.h"
#include "counts.h"

/* Returns a mask of every other field of 2^shift bits, starting with the lowest. */
SIMD_INLINE uint64_t even_fields(int shift)
{
    return UINT64_MAX / (low_bits(1 << shift) + 2);
}

/* Adds each pair of adjacent fields of 2^shift bits into one field of twice the width. */
SIMD_INLINE Vector merged(Vector fields, int shift)
{
    return (fields & even_fields(shift)) + (fields >> (UINT64_C(1) << shift) & even_fields(shift));
}

/*
 * Returns a vector in which each field of 2^shift bits holds the number of its cells that are not
 * dead. `shift` is from 1 to 3.
 */
SIMD_INLINE Vector count_row(const Grid *grid, const uint64_t *row, int shift)
{
    Vector populations = vector_load(row);
    for (int plane = 1; plane < grid->planes; plane++)
        populations |= vector_load(row + plane * grid->plane_stride);
    populations -= populations >> 1 & even_fields(0);
    if (shift > 1)
        populations = merged(populations, 1);
    return shift > 2 ? (populations + (populations >> 4)) & even_fields(2) : populations;
}

/*
 * Returns a vector in which each field of 2^shift bits holds the number of its cells that are not
 * dead, summed over the rows from `top` up to `bottom`. `shift` is at least 4.
 */
SIMD_INLINE Vector count_rows(const Grid *grid, int64_t word, int64_t top, int64_t bottom,
                              int shift)
{
    const uint64_t *row = grid_row(grid, grid->front, 0, top) + word;
    Vector sums = VECTOR_ZERO;
    for (int64_t y = top; y < bottom;) {
        /* Sum 16 rows at a time, because a byte would overflow with 32. */
        Vector bytes = VECTOR_ZERO;
        for (const int64_t end = MIN(y + 16, bottom); y < end; y++, row += grid->stride)
            bytes += count_row(grid, row, 3);
        sums += merged(bytes, 3);
    }
    for (int level = 4; level < shift; level++)
        sums = merged(sums, level);
    return sums;
}

static void count_blocks(const Grid *grid, Point first, uint16_t populations[COUNT_GROUP])
{
    const Rect part = cells_of_block(first, grid->cells);
    uint64_t lanes[COUNT_GROUP] = {0};
    for (int i = 0; i < MIN(COUNT_GROUP, grid->blocks.right - first.x); i += VECTOR_LANES)
        vector_store(lanes + i, count_rows(grid, first.x + i, part.top, part.bottom, BLOCK_LEVEL));
    for (int i = 0; i < COUNT_GROUP; i++)
        populations[i] = (uint16_t)lanes[i];
}

/* Returns the address of the dot that covers the grid's cell (x, y). */
SIMD_INLINE uint8_t *dot_at(const Grid *grid, const Sample *sample, int64_t x, int64_t y)
{
    const SampleWindow window = sample->window;
    return sample_row(sample, ((y + grid->origin.y) >> window.shift) - window.y) +
           (((x + grid->origin.x) >> window.shift) - window.x);
}

static void sample_states(const Grid *grid, Rect cells, Sample *sample)
{
    const Rect blocks = blocks_of(cells);
    for (Point block = rect_corner(blocks); block.x < blocks.right; block.x++) {
        const Rect part = cells_of_block(block, cells);
        for (int64_t y = part.top; y < part.bottom; y++) {
            uint8_t *dots = dot_at(grid, sample, part.left, y);
            for (int plane = 0; plane < grid->planes; plane++) {
                const uint64_t word =
                    grid_row(grid, grid->front, plane, y)[block.x] & mask_of(part);
                for (uint64_t bits = word >> part.left % BLOCK_SIDE; bits; bits &= bits - 1)
                    dots[__builtin_ctzll(bits)] |= (uint8_t)(1 << plane);
            }
        }
    }
}

/*
 * Counts the cells under one row of dots. The even dots go to sums[0] and the odd dots to sums[1],
 * so that each count has a field twice as wide as its dot and cannot overflow.
 */
SIMD_INLINE void count_dots(const Grid *grid, int64_t word, int64_t top, int64_t bottom, int shift,
                            Vector sums[2])
{
    sums[0] = sums[1] = VECTOR_ZERO;
    const bool at_once = shift > 3;
    for (int64_t y = top; y < bottom; y = at_once ? bottom : y + 1) {
        const Vector populations =
            at_once ? count_rows(grid, word, top, bottom, shift)
                    : count_row(grid, grid_row(grid, grid->front, 0, y) + word, shift);
        sums[0] += populations & even_fields(shift);
        sums[1] += populations >> (UINT64_C(1) << shift) & even_fields(shift);
    }
}

SIMD_INLINE void sample_densities(const Grid *grid, Rect cells, Sample *sample, int shift)
{
    const Rect blocks = blocks_of(cells);
    const int64_t side = 1 << shift, left = cells.left % BLOCK_SIDE;
    const int64_t first = left >> shift, last = (left + cells.right - cells.left - 1) >> shift;
    for (int64_t y = cells.top; y < cells.bottom; y = (y | (side - 1)) + 1) {
        uint64_t lanes[2][COUNT_GROUP] = {{0}};
        for (int64_t i = 0; i < blocks.right - blocks.left; i += VECTOR_LANES) {
            Vector sums[2];
            count_dots(grid, blocks.left + i, y, MIN((y | (side - 1)) + 1, cells.bottom), shift,
                       sums);
            vector_store(lanes[0] + i, sums[0]);
            vector_store(lanes[1] + i, sums[1]);
        }
        uint8_t *dots = dot_at(grid, sample, cells.left, y);
        for (int64_t dot = first; dot <= last; dot++) {
            const uint64_t bit = (uint64_t)(dot & ~1) << shift;
            const uint64_t population = lanes[dot & 1][bit / 64] >> bit % 64 & low_bits(2 * side);
            /* This computes sample_density(), which is too slow to call for every dot. */
            dots[dot - first] = (uint8_t)CLAMP(population << 8 >> 2 * shift, population != 0, 255);
        }
    }
}

static void sample_cells(const Grid *grid, Rect cells, Sample *sample)
{
    switch (sample->window.shift) {
    case 0:
        sample_states(grid, cells, sample);
        break;
    case 1:
        sample_densities(grid, cells, sample, 1);
        break;
    case 2:
        sample_densities(grid, cells, sample, 2);
        break;
    case 3:
        sample_densities(grid, cells, sample, 3);
        break;
    case 4:
        sample_densities(grid, cells, sample, 4);
        break;
    default:
        sample_densities(grid, cells, sample, 5);
        break;
    }
}

const CountLoops SIMD_NAME(count_loops) = {count_blocks, sample_cells};
