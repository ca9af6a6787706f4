/*
 * The dense kernel: takes a patch of the grid many generations on without leaving the cache.
 *
 * Every bit of a vector is a cell, and gates.h turns nine vectors of neighbours into the next
 * generation. For Life that is so few operations that two other things would cost more: memory,
 * and the shifts that line each cell up with those to its left and right.
 *
 * Memory is met by depth. A patch is copied out with a halo as wide as the number of generations
 * to run. What lies beyond the halo is unknown, and nonsense creeps in from there at a cell a
 * generation, so it has just reached the patch when the patch is copied back. The grid is read
 * and written once a pass, patches need nothing of each other, and a torus of any size is only a
 * matter of where the halo is copied from. A dead edge is a line of cells killed every generation.
 *
 * Shifts are met by folding. A chunk, one vector wide, is cut into 8 bands of equally many rows.
 * Take the same row of each band, 8 vectors, and transpose the 8x8 bits at each byte. Now
 *
 *     bit i of byte b of vector r of column j  is the cell  x = 8 b + j,  y = i * band_rows + r
 *
 * and a cell's neighbours are the same bit of the next vectors up and down, in its own column and
 * those on either side. Only the rims differ. Above a column's first vector is its last, moved by
 * a bit. West of column 0 is column 7, moved by a byte, which is an unaligned load. Folding and
 * unfolding cost about one generation of Life a pass, and in return the grid itself stays in plain
 * rows for all else that reads it.
 *
 * The inner loop runs down a column with the sums of the two rows before in registers: three
 * loads, the gates and a store. Each chunk is written over the one that was read just before it,
 * so the slab needs no second copy, and stores go to lines that are in the cache already.
 */
#include "slab.h"
#include "tlife/engine/gates.h"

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

static void fold(const Slab *slab)
{
    for (int64_t chunk = 0; chunk < slab->chunks; chunk++) {
        for (int plane = 0; plane < slab->grid->planes; plane++)
            fold_chunk(slab_plane(slab, chunk, plane), slab->band_rows * VECTOR_LANES);
    }
}

typedef enum {
    SEAM_NONE,
    SEAM_WEST,
    SEAM_EAST,
} Seam;

/* A column and those beside it. At a seam, one byte comes from a column of the next chunk. */
typedef struct {
    const uint64_t *west, *centre, *east, *beyond;
} Columns;

/* The last byte of `before`, then all but the last of `vector`. */
SIMD_INLINE Vector moved_east(const uint64_t *before, const uint64_t *vector)
{
#if VECTOR_LANES == 1
    return *before >> 56 | *vector << 8;
#else
    return vector_select((Vector){0xFF}, vector_load((const char *)before + VECTOR_BYTES - 1),
                         vector_load((const char *)vector - 1));
#endif
}

SIMD_INLINE Vector moved_west(const uint64_t *vector, const uint64_t *after)
{
#if VECTOR_LANES == 1
    return *vector >> 8 | *after << 56;
#else
    Vector last_byte = VECTOR_ZERO;
    last_byte[VECTOR_LANES - 1] = UINT64_C(0xFF) << 56;
    return vector_select(last_byte, vector_load((const char *)after - (VECTOR_BYTES - 1)),
                         vector_load((const char *)vector + 1));
#endif
}

SIMD_INLINE Trio trio_at(Columns in, Seam seam, int64_t at)
{
    return gates_trio(
        seam == SEAM_WEST ? moved_east(in.beyond + at, in.west + at) : vector_load(in.west + at),
        vector_load(in.centre + at),
        seam == SEAM_EAST ? moved_west(in.east + at, in.beyond + at) : vector_load(in.east + at));
}

/* The bit that strays in from the next byte stands for a row outside the slab. */
SIMD_INLINE Trio band_above(Trio trio)
{
    return (Trio){trio.west << 1, trio.centre << 1, trio.east << 1, trio.ones << 1, trio.twos << 1};
}

SIMD_INLINE Trio band_below(Trio trio)
{
    return (Trio){trio.west >> 1, trio.centre >> 1, trio.east >> 1, trio.ones >> 1, trio.twos >> 1};
}

SIMD_INLINE void step_column(const Gates *gates, Columns in, Seam seam, uint64_t *out,
                             int64_t words)
{
    const int64_t last = words - VECTOR_LANES;
    Trio above = band_above(trio_at(in, seam, last)), row = trio_at(in, seam, 0);
    const Trio end = band_below(row);
#pragma GCC unroll 2
    for (int64_t at = 0; at < last; at += VECTOR_LANES) {
        const Trio below = trio_at(in, seam, at + VECTOR_LANES);
        vector_store(out + at, gates_next(gates, above, row, below));
        above = row;
        row = below;
    }
    vector_store(out + last, gates_next(gates, above, row, end));
}

/* `west` and `east` are the nearest columns of the chunks on either side. */
SIMD_INLINE void step_chunk(CircuitKind kind, const Circuit *circuit, Columns in, uint64_t *out,
                            int64_t words)
{
    const Gates gates = gates_prepare(kind, circuit);
    const uint64_t *first = in.centre, *last = in.centre + (FOLD - 1) * words;
    step_column(&gates, (Columns){last, first, first + words, in.west}, SEAM_WEST, out, words);
    for (const uint64_t *column = first + words; column < last; column += words) {
        out += words;
        step_column(&gates, (Columns){column - words, column, column + words, NULL}, SEAM_NONE, out,
                    words);
    }
    step_column(&gates, (Columns){last - words, last, first, in.east}, SEAM_EAST, out + words,
                words);
}

/* Under a Generations rule: fills in a chunk's live cells, or with `ages` moves its states on. */
SIMD_INLINE void update_states(const Slab *slab, const Circuit *circuit, int64_t chunk, bool ages)
{
    uint64_t *alive = slab->alive[chunk], *states = slab_plane(slab, chunk, 0);
    const int64_t words = FOLD * slab->band_rows * VECTOR_LANES, stride = slab->chunk_stride;
    for (int64_t at = 0; at < words; at += VECTOR_LANES) {
        Vector state[MAX_PLANES];
        state[0] = vector_load(states + at);
        for (int plane = 1; plane < circuit->planes; plane++)
            state[plane] = vector_load(states + plane * stride + at);
        if (!ages) {
            vector_store(alive + at, gates_alive(circuit, state));
            continue;
        }
        vector_store(alive + at, gates_age(circuit, state, vector_load(alive + at)));
        for (int plane = 0; plane < circuit->planes; plane++)
            vector_store(states + plane * stride + at, state[plane]);
    }
}

/* The first chunk is kept to the end, since in a ring it is the last one's neighbour. */
static void step_slab(Slab *slab, const Circuit *circuit)
{
    const int64_t words = slab->band_rows * VECTOR_LANES, last = slab->chunks - 1;
    const int64_t last_column = (FOLD - 1) * words;
    uint64_t *const first_chunk = slab->alive[0];
    const uint64_t *west = slab->is_ring ? slab->alive[last] + last_column : slab->blank;
    const uint64_t *far_east = slab->is_ring ? first_chunk : slab->blank;
    uint64_t *out = slab->spare[0];
    for (int64_t chunk = 0; chunk <= last; chunk++) {
        uint64_t *in = slab->alive[chunk];
        const Columns columns = {west, in, chunk < last ? slab->alive[chunk + 1] : far_east, NULL};
        GATES_DISPATCH(circuit->kind, step_chunk, circuit, columns, out, words);
        slab->alive[chunk] = out;
        if (circuit->planes > 1)
            update_states(slab, circuit, chunk, true);
        west = in + last_column;
        out = chunk ? in : slab->spare[1];
    }
    slab->spare[0] = out;
    slab->spare[1] = first_chunk;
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
        mask_vectors(slab->alive[chunk] + row % rows * VECTOR_LANES, FOLD, rows * VECTOR_LANES,
                     kept);
}

static void kill_column(const Slab *slab, int64_t x)
{
    x -= 64 * slab->first_word;
    if (x < 0 || x >= slab->chunks * VECTOR_BITS)
        return;
    uint64_t kept[VECTOR_LANES];
    for (int lane = 0; lane < VECTOR_LANES; lane++)
        kept[lane] = ~(lane == x / 64 % VECTOR_LANES ? UINT64_C(0xFF) << (x % 64 - x % FOLD) : 0);
    uint64_t *column = slab->alive[x / VECTOR_BITS] + x % FOLD * slab->band_rows * VECTOR_LANES;
    mask_vectors(column, slab->band_rows, VECTOR_LANES, vector_load(kept));
}

/* Whatever goes on beyond this line cannot cross it. */
static void kill_rim(const Slab *slab)
{
    const Rect all = slab->grid->cells;
    kill_row(slab, all.top - 1);
    kill_row(slab, all.bottom);
    kill_column(slab, all.left - 1);
    kill_column(slab, all.right);
}

void SIMD_NAME(patch_advance)(const Patch *patch, PatchReport *report)
{
    Slab slab;
    SIMD_NAME(slab_load)(&slab, patch);
    fold(&slab);
    for (int64_t chunk = 0; patch->circuit->planes > 1 && chunk < slab.chunks; chunk++)
        update_states(&slab, patch->circuit, chunk, false);
    for (int generation = 0; generation < patch->depth; generation++) {
        if (generation && patch->grid->boundary.kind == BOUNDARY_DEAD)
            kill_rim(&slab);
        step_slab(&slab, patch->circuit);
    }
    fold(&slab);
    SIMD_NAME(slab_store)(&slab, report);
}
