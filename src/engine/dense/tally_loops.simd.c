/* Counts cells by adding neighbouring bits in place, which needs no special instruction. */
#include "tally.h"
#include "tlife/engine/vector.h"

#define LOW_BYTES UINT64_C(0x00FF00FF00FF00FF)

/* These suit words and vectors alike. Each field of 2, 4 or 8 bits becomes its own count. */
#define COUNT_PAIRS(bits) ((bits) - ((bits) >> 1 & EVERY_BYTE(0x55)))
#define COUNT_NIBBLES(pairs) (((pairs)&EVERY_BYTE(0x33)) + ((pairs) >> 2 & EVERY_BYTE(0x33)))
#define COUNT_BYTES(nibbles) (((nibbles) + ((nibbles) >> 4)) & EVERY_BYTE(0x0F))

/* As many as a byte can add up without overflow. */
enum {
    ROWS_AT_ONCE = 16
};

/* Each byte counts the cells under it that are not dead, in up to ROWS_AT_ONCE rows. */
SIMD_INLINE Vector count_down(const Grid *grid, int64_t word, int64_t top, int64_t bottom)
{
    const uint64_t *row = grid_row(grid, grid->front, 0, top) + word;
    Vector sums = VECTOR_ZERO;
    for (int64_t y = top; y < bottom; y++, row += grid->stride) {
        Vector bits = vector_load(row);
        for (int plane = 1; plane < grid->planes; plane++)
            bits |= vector_load(row + plane * grid->plane_stride);
        const Vector pairs = COUNT_PAIRS(bits), nibbles = COUNT_NIBBLES(pairs);
        sums += COUNT_BYTES(nibbles);
    }
    return sums;
}

static void count_blocks(const Grid *grid, Point first, uint16_t counts[COUNT_GROUP])
{
    const Rect part = cells_of_block(first, grid->cells);
    uint64_t lanes[COUNT_GROUP] = {0};
    for (int i = 0; i < MIN(COUNT_GROUP, grid->blocks.right - first.x); i += VECTOR_LANES) {
        Vector sums = VECTOR_ZERO;
        for (int64_t y = part.top; y < part.bottom; y += ROWS_AT_ONCE) {
            const Vector bytes =
                count_down(grid, first.x + i, y, MIN(y + ROWS_AT_ONCE, part.bottom));
            sums += (bytes & LOW_BYTES) + (bytes >> 8 & LOW_BYTES);
        }
        sums += sums >> 32;
        vector_store(lanes + i, sums + (sums >> 16));
    }
    for (int i = 0; i < COUNT_GROUP; i++)
        counts[i] = (uint16_t)lanes[i];
}

/* The dot that covers a cell of the grid. */
SIMD_INLINE uint8_t *dot_at(const Grid *grid, const Sample *sample, int64_t x, int64_t y)
{
    const Window window = sample->window;
    return sample_row(sample, ((y + grid->origin.y) >> window.shift) - window.y) +
           (((x + grid->origin.x) >> window.shift) - window.x);
}

static void sample_states(const Grid *grid, Point block, Rect cells, Sample *sample)
{
    for (int64_t y = cells.top; y < cells.bottom; y++) {
        uint8_t *dots = dot_at(grid, sample, cells.left, y);
        for (int plane = 0; plane < grid->planes; plane++) {
            const uint64_t word = grid_row(grid, grid->front, plane, y)[block.x] & mask_of(cells);
            for (uint64_t bits = word >> cells.left % BLOCK_SIDE; bits; bits &= bits - 1)
                dots[__builtin_ctzll(bits)] |= (uint8_t)(1 << plane);
        }
    }
}

/* Each field of 2^shift bits becomes its own count. */
SIMD_INLINE uint64_t count_fields(uint64_t bits, int shift)
{
    const uint64_t pairs = COUNT_PAIRS(bits), nibbles = COUNT_NIBBLES(pairs);
    const uint64_t bytes = COUNT_BYTES(nibbles), shorts = (bytes + (bytes >> 8)) & LOW_BYTES;
    const uint64_t halves = (shorts + (shorts >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    return (const uint64_t[]){bits, pairs, nibbles, bytes, shorts, halves}[shift];
}

/* The even and the odd dots are summed apart, which gives each twice its width to count in. */
SIMD_INLINE void sample_densities(const Grid *grid, Point block, Rect cells, Sample *sample,
                                  int shift)
{
    const int side = 1 << shift;
    const uint64_t even = UINT64_MAX / (low_bits(side) + 2), field = low_bits(2 * (int64_t)side);
    const int64_t first = cells.left % BLOCK_SIDE >> shift;
    const int64_t last = (cells.right - 1) % BLOCK_SIDE >> shift;
    for (int64_t y = cells.top; y < cells.bottom;) {
        uint8_t *dots = dot_at(grid, sample, cells.left, y);
        uint64_t sums[2] = {0};
        for (const int64_t end = MIN((y | (side - 1)) + 1, cells.bottom); y < end; y++) {
            const uint64_t counts = count_fields(grid_occupancy(grid, block.x, y), shift);
            sums[0] += counts & even;
            sums[1] += counts >> side & even;
        }
        for (int64_t dot = first; (sums[0] | sums[1]) && dot <= last; dot++) {
            const uint64_t population = sums[dot & 1] >> ((dot & ~1) << shift) & field;
            const uint64_t share = population << 8 >> 2 * shift;
            dots[dot - first] = (uint8_t)CLAMP(share, population != 0, 255);
        }
    }
}

static void sample_block(const Grid *grid, Point block, Rect cells, Sample *sample)
{
    switch (sample->window.shift) {
    case 0:
        sample_states(grid, block, cells, sample);
        break;
    case 1:
        sample_densities(grid, block, cells, sample, 1);
        break;
    case 2:
        sample_densities(grid, block, cells, sample, 2);
        break;
    case 3:
        sample_densities(grid, block, cells, sample, 3);
        break;
    case 4:
        sample_densities(grid, block, cells, sample, 4);
        break;
    default:
        sample_densities(grid, block, cells, sample, 5);
    }
}

const TallyLoops SIMD_NAME(tally_loops) = {count_blocks, sample_block};
