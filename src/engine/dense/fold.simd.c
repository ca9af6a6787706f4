/* Folds a slab, and finds the edges of the grid in a folded one. */
#include "slab.h"

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Exchanges the upper `distance` bits of each field of *low with the lower ones of *high. */
SIMD_INLINE void exchange(Vector *low, Vector *high, int distance)
{
    const Vector lower = vector_of(EVERY_BYTE(distance == 1 ? 0x55 : distance == 2 ? 0x33 : 0x0F));
#if VECTOR_HAS_TERNARY
    const Vector down = *low >> distance;
    *low = vector_select(lower, *low, *high << distance);
    *high = vector_select(lower, down, *high);
#else
    const Vector differences = (*low >> distance ^ *high) & lower;
    *low ^= differences << distance;
    *high ^= differences;
#endif
}

/* Its own inverse. */
static void fold_chunk(uint64_t *chunk, int64_t column_words)
{
    for (uint64_t *row = chunk; row < chunk + column_words; row += VECTOR_LANES) {
        Vector bands[FOLD];
#pragma GCC unroll 8
        for (int i = 0; i < FOLD; i++)
            bands[i] = vector_load(row + i * column_words);
#pragma GCC unroll 3
        for (int stage = 0; stage < 3; stage++) {
#pragma GCC unroll 8
            for (int i = 0; i < FOLD; i++) {
                if (!(i >> stage & 1))
                    exchange(&bands[i], &bands[i | 1 << stage], 1 << stage);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < FOLD; i++)
            vector_store(row + i * column_words, bands[i]);
    }
}

void SIMD_NAME(slab_fold)(const Slab *slab)
{
    for (int64_t chunk = 0; chunk < slab->chunks; chunk++) {
        for (int plane = 0; plane < slab->grid->planes; plane++)
            fold_chunk(slab_plane(slab, chunk, plane), slab->column_size);
    }
}

static void mask_vectors(uint64_t *first, int64_t count, int64_t step, Vector kept)
{
    for (int64_t i = 0; i < count; i++)
        vector_store(first + i * step, vector_load(first + i * step) & kept);
}

static void kill_row(const Slab *slab, int64_t y)
{
    if (y < slab->reach.top || y >= slab->reach.bottom)
        return;
    const int64_t rows = slab->band_rows, row = y - slab->reach.top;
    const Vector kept = vector_of(~(EVERY_BYTE(1) << row / rows));
    for (int64_t chunk = 0; chunk < slab->chunks; chunk++)
        mask_vectors(slab_alive(slab, chunk) + row % rows * VECTOR_LANES, FOLD, rows * VECTOR_LANES,
                     kept);
}

static void kill_column(const Slab *slab, int64_t x)
{
    x -= 64 * slab->first_word;
    if (x < 0 || x >= slab->chunks * CHUNK_WIDTH)
        return;
    uint64_t kept[VECTOR_LANES];
    for (int lane = 0; lane < VECTOR_LANES; lane++)
        kept[lane] = ~(lane == x / 64 % VECTOR_LANES ? UINT64_C(0xFF) << (x % 64 - x % FOLD) : 0);
    uint64_t *column = slab_alive(slab, x / CHUNK_WIDTH) + x % FOLD * slab->column_size;
    mask_vectors(column, slab->band_rows, VECTOR_LANES, vector_load(kept));
}

void SIMD_NAME(slab_kill_rim)(const Slab *slab)
{
    const Rect all = slab->grid->cells;
    kill_row(slab, all.top - 1);
    kill_row(slab, all.bottom);
    kill_column(slab, all.left - 1);
    kill_column(slab, all.right);
}
