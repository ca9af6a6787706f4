/*
 * Steps 32x32 cells without leaving the vector registers.
 *
 * The rows are dealt out like cards: lane k of vector j, 32 bits wide, is row k * STRIPS + j. So
 * the rows above and below a vector's are the vectors before and after it, and only the first and
 * the last need their lanes moved. The edges take in nonsense, one cell a generation, which never
 * reaches the centre.
 */
#include "leaf.h"

#include "tlife/engine/gates.h"

enum {
    SIDE = 2 * LEAF_SIDE,
    ROWS_PER_VECTOR = VECTOR_BITS / SIDE,
    STRIPS = SIDE / ROWS_PER_VECTOR,
};

typedef uint32_t Rows __attribute__((vector_size(VECTOR_BYTES)));

/* Lane k becomes what lane k + `by` was, going round. */
SIMD_INLINE Vector rotated(Vector vector, int by)
{
    const Rows from = (Rows)vector;
    Rows to;
#pragma GCC unroll 16
    for (int lane = 0; lane < ROWS_PER_VECTOR; lane++)
        to[lane] = from[(lane + by + ROWS_PER_VECTOR) % ROWS_PER_VECTOR];
    return (Vector)to;
}

SIMD_INLINE Trio rotated_trio(Trio trio, int by)
{
    return (Trio){rotated(trio.west, by), rotated(trio.centre, by), rotated(trio.east, by),
                  rotated(trio.ones, by), rotated(trio.twos, by)};
}

SIMD_INLINE Trio trio_of(Vector cells)
{
    return gates_trio(cells << 1, cells, cells >> 1);
}

SIMD_INLINE void deal(const Bitmap *const leaves[4], int plane, Vector strips[STRIPS])
{
#pragma GCC unroll 16
    for (int strip = 0; strip < STRIPS; strip++) {
        Rows rows;
#pragma GCC unroll 16
        for (int lane = 0; lane < ROWS_PER_VECTOR; lane++) {
            const int y = lane * STRIPS + strip;
            const Bitmap *const *pair = leaves + (y < LEAF_SIDE ? QUAD_NW : QUAD_SW);
            rows[lane] = pair[0][plane].rows[y % LEAF_SIDE] |
                         (uint32_t)pair[1][plane].rows[y % LEAF_SIDE] << LEAF_SIDE;
        }
        strips[strip] = (Vector)rows;
    }
}

SIMD_INLINE void gather_centre(const Vector strips[STRIPS], Bitmap *centre)
{
#pragma GCC unroll 16
    for (int row = 0; row < LEAF_SIDE; row++) {
        const int y = row + LEAF_SIDE / 2;
        centre->rows[row] = (uint16_t)(((Rows)strips[y % STRIPS])[y / STRIPS] >> LEAF_SIDE / 2);
    }
}

/* One generation of the two-state rule. */
SIMD_INLINE void step_strips(const Gates *gates, Vector strips[STRIPS])
{
    const Trio first = trio_of(strips[0]), last = trio_of(strips[STRIPS - 1]);
    Trio above = rotated_trio(last, -1), row = first;
#pragma GCC unroll 4
    for (int strip = 0; strip < STRIPS; strip++) {
        const Trio below = strip + 1 < STRIPS ? trio_of(strips[strip + 1]) : rotated_trio(first, 1);
        strips[strip] = gates_next(gates, above, row, below);
        above = row;
        row = below;
    }
}

SIMD_INLINE void step_two_states(CircuitKind kind, const Circuit *circuit,
                                 const Bitmap *const leaves[4], int generations, Bitmap *centre)
{
    const Gates gates = gates_prepare(kind, circuit);
    Vector strips[STRIPS];
    deal(leaves, 0, strips);
    for (int generation = 0; generation < generations; generation++)
        step_strips(&gates, strips);
    gather_centre(strips, centre);
}

SIMD_INLINE void step_many_states(CircuitKind kind, const Circuit *circuit,
                                  const Bitmap *const leaves[4], int generations, Bitmap *centre)
{
    const Gates gates = gates_prepare(kind, circuit);
    Vector states[STRIPS][MAX_PLANES] = {0}, strips[STRIPS];
    for (int plane = 0; plane < circuit->planes; plane++) {
        deal(leaves, plane, strips);
        for (int strip = 0; strip < STRIPS; strip++)
            states[strip][plane] = strips[strip];
    }
    for (int strip = 0; strip < STRIPS; strip++)
        strips[strip] = gates_alive(circuit, states[strip]);
    for (int generation = 0; generation < generations; generation++) {
        step_strips(&gates, strips);
        for (int strip = 0; strip < STRIPS; strip++)
            strips[strip] = gates_age(circuit, states[strip], strips[strip]);
    }
    for (int plane = 0; plane < circuit->planes; plane++) {
        for (int strip = 0; strip < STRIPS; strip++)
            strips[strip] = states[strip][plane];
        gather_centre(strips, &centre[plane]);
    }
}

void SIMD_NAME(leaf_step)(const Circuit *circuit, const Bitmap *const leaves[4], int generations,
                          Bitmap *centre)
{
    if (circuit->planes == 1)
        GATES_DISPATCH(circuit->kind, step_two_states, circuit, leaves, generations, centre);
    else
        GATES_DISPATCH(circuit->kind, step_many_states, circuit, leaves, generations, centre);
}
