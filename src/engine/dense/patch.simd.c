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
 * unfolding cost one or two generations of Life a pass, and in return the grid itself stays in
 * plain rows for all else that reads it.
 *
 * The inner loop runs down a column, two rows at a time, with the sums of the two rows before in
 * registers: for each vector three loads, the gates and a store. It writes over the column to its
 * west, which it is the last to read. So the slab needs no second copy, only room to move a column
 * each generation, and every store goes to a line that has just been loaded.
 */
#include "../simd/gates.h"
#include "slab.h"

typedef enum {
    SEAM_NONE,
    SEAM_WEST,
    SEAM_EAST,
} Seam;

/* A column and those beside it. At a seam, one byte comes from a column of the next chunk. */
typedef struct {
    const uint64_t *west, *centre, *east, *beyond;
    /* At the western seam: where to keep the centre, for when the eastern one is reached. */
    uint64_t *copy;
} Columns;

/* The last byte of `before`, then all but the last of `vector`. */
SIMD_INLINE Vector moved_east(const uint64_t *before, const uint64_t *vector)
{
#if VECTOR_LANES == 1
    return *before >> 56 | *vector << 8;
#else
    return vector_select_bytes((Vector){0xFF}, vector_load((const char *)before + VECTOR_BYTES - 1),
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
    return vector_select_bytes(last_byte, vector_load((const char *)after - (VECTOR_BYTES - 1)),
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

/* The two rows that the loop has read last. */
typedef struct {
    Trio above, upper;
} Recent;

/* Writes the row at `at` and the next, given the row after those. */
SIMD_INLINE Recent step_two(const Gates *gates, Columns in, Seam seam, Recent recent, Trio below,
                            uint64_t *out, int64_t at)
{
    const Trio lower = trio_at(in, seam, at + VECTOR_LANES);
    /* Reading it again is free, and keeping it would take a register. */
    recent.upper.centre = vector_load(in.centre + at);
    if (seam == SEAM_WEST) {
        vector_store(in.copy + at, recent.upper.centre);
        vector_store(in.copy + at + VECTOR_LANES, lower.centre);
    }
    const TwoRows next = gates_next_two(gates, recent.above, recent.upper, lower, below);
    vector_store(out + at, next.upper);
    vector_store(out + at + VECTOR_LANES, next.lower);
    return (Recent){lower, below};
}

SIMD_INLINE void step_column(const Gates *gates, Columns in, Seam seam, uint64_t *out,
                             int64_t words)
{
    const int64_t two = 2 * (int64_t)VECTOR_LANES, last = words - two;
    Recent recent = {band_above(trio_at(in, seam, words - VECTOR_LANES)), trio_at(in, seam, 0)};
    /* By the end, the column to the west will have been written over. */
    const Vector first_west = recent.upper.west;
    int64_t at = 0;
    /* Unrolled by hand, the registers swap roles and need no copying. Only Life is short enough to
     * tell. */
    for (; gates->kind == CIRCUIT_LIFE && at + two < last; at += 2 * two) {
        recent = step_two(gates, in, seam, recent, trio_at(in, seam, at + two), out, at);
        recent = step_two(gates, in, seam, recent, trio_at(in, seam, at + 2 * two), out, at + two);
    }
    for (; at < last; at += two)
        recent = step_two(gates, in, seam, recent, trio_at(in, seam, at + two), out, at);
    const Trio top = trio_at(in, seam, 0);
    step_two(gates, in, seam, recent, band_below(gates_trio(first_west, top.centre, top.east)), out,
             last);
}

/* A chunk, and the nearest column of the chunk on either side. A column is `words` long. */
typedef struct {
    const uint64_t *west, *first, *east;
    /* Gets the first column as it was. */
    uint64_t *first_copy;
    int64_t words;
} Chunk;

/* One row of all the columns, and of the two beside them. */
static void read_across(Chunk in, int64_t at, Vector row[FOLD + 2])
{
    row[0] = moved_east(in.west + at, in.first + (FOLD - 1) * in.words + at);
#pragma GCC unroll 8
    for (int i = 0; i < FOLD; i++)
        row[i + 1] = vector_load(in.first + i * in.words + at);
    row[FOLD + 1] = moved_west(in.first + at, in.east + at);
}

/* A table has no sums to carry down a column. It wants batches, and gets columns abreast. */
static void step_chunk_by_table(const Diagram *diagram, Chunk in, uint64_t *out)
{
    Vector rows[3][FOLD + 2], *above = rows[0], *row = rows[1], *below = rows[2], end[FOLD + 2];
    memcpy(in.first_copy, in.first, (size_t)in.words * sizeof *in.first);
    read_across(in, in.words - VECTOR_LANES, above);
    read_across(in, 0, row);
    for (int i = 0; i < FOLD + 2; i++) {
        above[i] <<= 1;
        end[i] = row[i] >> 1;
    }
    for (int64_t at = 0; at < in.words; at += VECTOR_LANES) {
        if (at + VECTOR_LANES < in.words)
            read_across(in, at + VECTOR_LANES, below);
        else
            below = end;
        Vector lives[FOLD], *const unused = above;
        for (int i = 0; i < FOLD; i += GATES_BATCH) {
            const Vector *const cells[] = {above + i, above + i + 1, above + i + 2,
                                           row + i,   row + i + 1,   row + i + 2,
                                           below + i, below + i + 1, below + i + 2};
            gates_decide_batch(diagram, cells, lives + i);
        }
        for (int i = 0; i < FOLD; i++)
            vector_store(out + i * in.words + at, lives[i]);
        above = row;
        row = below;
        below = unused;
    }
}

SIMD_INLINE void step_chunk(CircuitKind kind, const Circuit *circuit, Chunk in, uint64_t *out)
{
    if (kind == CIRCUIT_TABLE) {
        step_chunk_by_table(&circuit->diagram, in, out);
        return;
    }
    const Gates gates = gates_prepare(kind, circuit);
    const int64_t words = in.words;
    const uint64_t *first = in.first, *last = first + (FOLD - 1) * words;
    step_column(&gates, (Columns){last, first, first + words, in.west, in.first_copy}, SEAM_WEST,
                out, words);
    for (const uint64_t *column = first + words; column < last; column += words) {
        out += words;
        step_column(&gates, (Columns){column - words, column, column + words, NULL, NULL},
                    SEAM_NONE, out, words);
    }
    step_column(&gates, (Columns){last - words, last, in.first_copy, in.east, NULL}, SEAM_EAST,
                out + words, words);
}

static void step_slab(Slab *slab, const Circuit *circuit)
{
    const int64_t words = slab->column_size, last = slab->chunks - 1;
    const uint64_t *far_west = slab->is_ring ? slab_alive(slab, last + 1) - words : slab->blank;
    const uint64_t *far_east = slab->is_ring ? slab->spare[0] : slab->blank;
    slab->alive -= words;
    for (int64_t chunk = 0; chunk <= last; chunk++) {
        uint64_t *out = slab_alive(slab, chunk);
        const uint64_t *first = out + words;
        const Chunk in = {
            .west = chunk ? out : far_west,
            .first = first,
            .east = chunk < last ? first + slab->chunk_size : far_east,
            .first_copy = slab->spare[chunk > 0],
            .words = words,
        };
        GATES_DISPATCH(circuit->kind, step_chunk, circuit, in, out);
        if (circuit->planes > 1)
            SIMD_NAME(slab_age)(slab, circuit, chunk);
    }
}

void SIMD_NAME(patch_advance)(const Patch *patch, PatchReport *report)
{
    Slab slab;
    SIMD_NAME(slab_load)(&slab, patch);
    SIMD_NAME(slab_fold)(&slab);
    if (patch->circuit->planes > 1)
        SIMD_NAME(slab_find_alive)(&slab, patch->circuit);
    for (int generation = 0; generation < patch->depth; generation++) {
        if (generation && patch->grid->boundary.kind == BOUNDARY_DEAD)
            SIMD_NAME(slab_kill_rim)(&slab);
        step_slab(&slab, patch->circuit);
    }
    SIMD_NAME(slab_fold)(&slab);
    SIMD_NAME(slab_store)(&slab, report);
}
