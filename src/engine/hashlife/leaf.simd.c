/*
 * Steps 32x32 cells without leaving the vector registers.
 *
 * The rows are dealt out like cards: lane k of vector j, 32 bits wide, is row k * STRIPS + j. So
 * the rows above and below a vector's are the vectors before and after it, and only the first and
 * the last need their lanes moved. The edges take in nonsense, one cell a generation, which never
 * reaches the centre.
 */
#include "leaf.h"

#include "../simd/gates.h"

enum {
    SIDE = 2 * LEAF_SIDE,
    ROWS_PER_VECTOR = VECTOR_BITS / SIDE,
    STRIPS = SIDE / ROWS_PER_VECTOR,
};

/* Built once, however many callers it has: this file is slow to compile. */
#define OUT_OF_LINE static __attribute__((noinline))

typedef uint32_t Rows __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t HalfRows __attribute__((vector_size(VECTOR_BYTES / 2)));

/* The rows of `a` and then `b` that are numbered first, first + stride and so on. */
#define PICK(a, b, first, stride) \
    ((Vector)__builtin_shufflevector((Rows)(a), (Rows)(b), SERIES(first, stride)))

#define SERIES_2(n, stride) (n), (n) + (stride)
#define SERIES_4(n, stride) SERIES_2(n, stride), SERIES_2((n) + 2 * (stride), stride)
#define SERIES_8(n, stride) SERIES_4(n, stride), SERIES_4((n) + 4 * (stride), stride)
#if VECTOR_LANES == 1
#define SERIES SERIES_2
#elif VECTOR_LANES == 2
#define SERIES SERIES_4
#elif VECTOR_LANES == 4
#define SERIES SERIES_8
#else
#define SERIES(n, stride) SERIES_8(n, stride), SERIES_8((n) + 8 * (stride), stride)
#endif

/* Moves each row one lane up or down, going round. */
SIMD_INLINE Vector rotated(Vector rows, bool up)
{
    return up ? PICK(rows, rows, 1, 1) : PICK(rows, rows, ROWS_PER_VECTOR - 1, 1);
}

SIMD_INLINE Trio rotated_trio(Trio trio, bool up)
{
    return (Trio){rotated(trio.west, up), rotated(trio.centre, up), rotated(trio.east, up),
                  rotated(trio.ones, up), rotated(trio.twos, up)};
}

SIMD_INLINE Trio trio_of(Vector cells)
{
    return gates_trio(cells << 1, cells, cells >> 1);
}

/*
 * Deals the rows into `hands`, a power of two, by putting the even ones before the odd ones again
 * and again. Dealing into STRIPS and then into ROWS_PER_VECTOR brings them back in order.
 */
SIMD_INLINE void deal(Vector strips[STRIPS], int hands)
{
#pragma GCC unroll 4
    for (int round = 0; round < __builtin_ctz((unsigned)hands); round++) {
        Vector before[STRIPS];
#pragma GCC unroll 16
        for (int strip = 0; strip < STRIPS; strip++)
            before[strip] = strips[strip];
#pragma GCC unroll 8
        for (size_t pair = 0; pair < STRIPS / 2; pair++) {
            strips[pair] = PICK(before[2 * pair], before[2 * pair + 1], 0, 2);
            strips[pair + STRIPS / 2] = PICK(before[2 * pair], before[2 * pair + 1], 1, 2);
        }
    }
}

OUT_OF_LINE void read_leaves(const Bitmap *const leaves[4], int plane, Vector strips[STRIPS])
{
#pragma GCC unroll 16
    for (int strip = 0; strip < STRIPS; strip++) {
        const int y = strip * ROWS_PER_VECTOR;
        const Bitmap *const *pair = leaves + (y < LEAF_SIDE ? QUAD_NW : QUAD_SW);
        HalfRows west, east;
        memcpy(&west, &pair[0][plane].rows[y % LEAF_SIDE], sizeof west);
        memcpy(&east, &pair[1][plane].rows[y % LEAF_SIDE], sizeof east);
        strips[strip] = (Vector)(__builtin_convertvector(west, Rows) |
                                 __builtin_convertvector(east, Rows) << LEAF_SIDE);
    }
    deal(strips, STRIPS);
}

OUT_OF_LINE void write_centre(Vector strips[STRIPS], Bitmap *centre)
{
    deal(strips, ROWS_PER_VECTOR);
    HalfRows middles[STRIPS];
#pragma GCC unroll 16
    for (int strip = 0; strip < STRIPS; strip++)
        middles[strip] = __builtin_convertvector((Rows)strips[strip] >> LEAF_SIDE / 2, HalfRows);
    memcpy(centre, (const char *)middles + sizeof middles / 4, sizeof *centre);
}

SIMD_INLINE void step_as(CircuitKind kind, const Circuit *restrict circuit,
                         Vector strips[restrict STRIPS], int generations)
{
    const Gates gates = gates_prepare(kind, circuit);
    for (int generation = 0; generation < generations; generation++) {
        const Trio first = trio_of(strips[0]);
        const Trio after_last = rotated_trio(first, true);
        Trio above = rotated_trio(trio_of(strips[STRIPS - 1]), false), row = first;
#if VECTOR_LANES >= 4
#pragma GCC unroll 4
#endif
        for (int strip = 0; strip < STRIPS; strip++) {
            const Trio below = strip + 1 < STRIPS ? trio_of(strips[strip + 1]) : after_last;
            strips[strip] = gates_next(&gates, above, row, below);
            above = row;
            row = below;
        }
    }
}

/* Applies the rule as far as two states go. */
OUT_OF_LINE void step_strips(const Circuit *restrict circuit, Vector strips[restrict STRIPS],
                             int generations)
{
    GATES_DISPATCH(circuit->kind, step_as, circuit, strips, generations);
}

static void step_many_states(const Circuit *circuit, const Bitmap *const leaves[4], int generations,
                             Bitmap *centre)
{
    Vector states[STRIPS][MAX_PLANES] = {0}, strips[STRIPS];
    for (int plane = 0; plane < circuit->planes; plane++) {
        read_leaves(leaves, plane, strips);
        for (int strip = 0; strip < STRIPS; strip++)
            states[strip][plane] = strips[strip];
    }
    for (int strip = 0; strip < STRIPS; strip++)
        strips[strip] = gates_alive(circuit, states[strip]);
    for (int generation = 0; generation < generations; generation++) {
        step_strips(circuit, strips, 1);
        for (int strip = 0; strip < STRIPS; strip++)
            strips[strip] = gates_age(circuit, states[strip], strips[strip]);
    }
    for (int plane = 0; plane < circuit->planes; plane++) {
        for (int strip = 0; strip < STRIPS; strip++)
            strips[strip] = states[strip][plane];
        write_centre(strips, &centre[plane]);
    }
}

void SIMD_NAME(leaf_step)(const Circuit *circuit, const Bitmap *const leaves[4], int generations,
                          Bitmap *centre)
{
    if (circuit->planes > 1) {
        step_many_states(circuit, leaves, generations, centre);
        return;
    }
    Vector strips[STRIPS];
    read_leaves(leaves, 0, strips);
    step_strips(circuit, strips, generations);
    write_centre(strips, centre);
}
