/*
 * Runs a Circuit on a vector of cells at a time. Only for *.simd.c files.
 *
 * Each bit is a cell of its own, so an engine may lay cells out as it likes, provided that it can
 * line a vector up with its eight neighbours. It writes one loop, and has it built for each kind:
 *
 *     SIMD_INLINE void step_as(CircuitKind kind, const Circuit *circuit, Tile *tile)
 *     {
 *         const Gates gates = gates_prepare(kind, circuit);
 *         Trio above = ..., row = ...;
 *         for (each row) {
 *             const Trio below = gates_trio(west, centre, east);
 *             store(gates_next(&gates, above, row, below));
 *             above = row, row = below;
 *         }
 *     }
 *
 *     GATES_DISPATCH(circuit->kind, step_as, circuit, tile);
 *
 * With `kind` a constant, the compiler drops whatever that kind does not use. Under a Generations
 * rule the trios are made of gates_alive(), and gates_age() takes the result to the state's bits.
 */
#pragma once

#include "../circuit.h"
#include "vector.h"

/* Calls function(kind, ...) with `kind` a constant. An expression, of the function's type. */
#define GATES_DISPATCH(kind, function, ...)                                       \
    ((kind) == CIRCUIT_LIFE          ? function(CIRCUIT_LIFE, __VA_ARGS__)        \
     : (kind) == CIRCUIT_MOORE       ? function(CIRCUIT_MOORE, __VA_ARGS__)       \
     : (kind) == CIRCUIT_HEXAGONAL   ? function(CIRCUIT_HEXAGONAL, __VA_ARGS__)   \
     : (kind) == CIRCUIT_VON_NEUMANN ? function(CIRCUIT_VON_NEUMANN, __VA_ARGS__) \
                                     : function(CIRCUIT_TABLE, __VA_ARGS__))

/*
 * A circuit made ready, outside the loop. There are just four functions of one cell, so rather
 * than compute a coefficient for each term, the loop stores those four and each term loads its own.
 */
typedef struct {
    CircuitKind kind;
    const Circuit *circuit;
    Vector *functions;
    const Vector *terms[CIRCUIT_TERMS];
} Gates;

/* Three cells in a row, and their sum, which serves the row above and the row below. */
typedef struct {
    Vector west, centre, east;
    Vector ones, twos;
} Trio;

SIMD_INLINE Gates gates_prepare_in(CircuitKind kind, const Circuit *circuit, Vector functions[4])
{
    Gates gates = {.kind = kind, .circuit = circuit};
    gates.functions = functions;
#pragma GCC unroll 9
    for (int term = 0; term < CIRCUIT_TERMS; term++)
        gates.terms[term] = functions + circuit->terms[term];
    return gates;
}

/* The result is good until the end of the enclosing block. */
#define gates_prepare(kind, circuit) \
    gates_prepare_in(kind, circuit,  \
                     (Vector[4]){VECTOR_ZERO, VECTOR_ZERO, VECTOR_ZERO, ~VECTOR_ZERO})

SIMD_INLINE Trio gates_trio(Vector west, Vector centre, Vector east)
{
    /* A three-input operation overwrites its first input. This way none has to be copied. */
    const Vector ones = vector_xor3(west, east, centre);
    const Vector twos =
        VECTOR_TERNARY(0xD4, east, centre, ones, vector_majority(west, east, centre));
    return (Trio){west, centre, east, ones, twos};
}

/* With the two of a trio, 8 three-input operations; or with its five, 19 two-input ones. */
SIMD_INLINE Vector gates_life(Trio above, Trio row, Trio below)
{
#if VECTOR_HAS_TERNARY
    const Vector ones = vector_xor3(row.west, row.east, above.ones);
    const Vector twos = vector_majority(row.west, row.east, above.ones);
    /* Found by a search over truth tables: the steps have no meaning of their own. */
    const Vector first = VECTOR_TERNARY(0x3E, ones, below.ones, row.centre, );
    const Vector second = VECTOR_TERNARY(0x98, row.centre, above.twos, first, );
    const Vector third = VECTOR_TERNARY(0x16, twos, below.twos, second, );
    return VECTOR_TERNARY(0xE0, third, first, second, );
#else
    const Vector side_ones = row.west ^ row.east, side_twos = row.west & row.east;
    const Vector odd = vector_xor3(above.ones, below.ones, side_ones);
    const Vector carry = vector_majority(above.ones, below.ones, side_ones);
    /* Of the four twos exactly one is set: an odd number, and all in one of the pairs. */
    const Vector odd_twos = (above.twos ^ below.twos) ^ (carry ^ side_twos);
    const Vector one_pair = (above.twos | below.twos) ^ (carry | side_twos);
    return odd_twos & one_pair & (odd | row.centre);
#endif
}

/* Gives the terms their coefficients. */
SIMD_INLINE void gates_set_centre(const Gates *gates, Vector centre)
{
    gates->functions[1] = ~centre;
    gates->functions[2] = centre;
}

/* The polynomial for counts below four. */
SIMD_INLINE Vector gates_quartet(const Vector *const *terms, Vector ones, Vector twos)
{
    return vector_xor_and(vector_xor_and(*terms[0], *terms[1], ones),
                          vector_xor_and(*terms[2], *terms[3], ones), twos);
}

/* The polynomial for counts below eight. */
SIMD_INLINE Vector gates_octet(const Vector *const *terms, Vector ones, Vector twos, Vector fours)
{
    return vector_xor_and(gates_quartet(terms, ones, twos), gates_quartet(terms + 4, ones, twos),
                          fours);
}

SIMD_INLINE Vector gates_moore(const Gates *gates, Trio above, Trio row, Trio below)
{
    gates_set_centre(gates, row.centre);
    const Vector side_ones = row.west ^ row.east, side_twos = row.west & row.east;
    const Trio ones = gates_trio(above.ones, below.ones, side_ones);
    const Trio twos = gates_trio(above.twos, below.twos, side_twos);
    const Vector fours = twos.ones & ones.twos;
    const Vector below_eight =
        gates_octet(gates->terms, ones.ones, twos.ones ^ ones.twos, twos.twos ^ fours);
    return vector_xor_and(below_eight, *gates->terms[8], twos.twos & fours);
}

SIMD_INLINE Vector gates_hexagonal(const Gates *gates, Trio above, Trio row, Trio below)
{
    gates_set_centre(gates, row.centre);
    const Trio upper = gates_trio(above.west, row.west, above.centre);
    const Trio lower = gates_trio(below.centre, row.east, below.east);
    const Trio twos = gates_trio(upper.twos, upper.ones & lower.ones, lower.twos);
    return gates_octet(gates->terms, upper.ones ^ lower.ones, twos.ones, twos.twos);
}

SIMD_INLINE Vector gates_von_neumann(const Gates *gates, Trio above, Trio row, Trio below)
{
    gates_set_centre(gates, row.centre);
    const Trio three = gates_trio(row.west, above.centre, row.east);
    const Vector carry = three.ones & below.centre;
    const Vector below_four =
        gates_quartet(gates->terms, three.ones ^ below.centre, three.twos ^ carry);
    return vector_xor_and(below_four, *gates->terms[4], three.twos & carry);
}

enum { GATES_BATCH = 4 };

/* Walks the diagram for `count` consecutive vectors of each of the nine cells. */
SIMD_INLINE void gates_walk(const Diagram *diagram, const Vector *const cells[CIRCUIT_CELLS],
                            Vector *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = VECTOR_ZERO;
        values[count + i] = ~VECTOR_ZERO;
    }
    size_t node = 2;
    for (int level = 0; level < CIRCUIT_CELLS; level++) {
        Vector cell[GATES_BATCH];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            cell[i] = cells[diagram->cells[level]][i];
        for (const size_t end = diagram->ends[level]; node < end; node++) {
            const Vector *if_alive = values + count * diagram->nodes[node].if_alive;
            const Vector *if_dead = values + count * diagram->nodes[node].if_dead;
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++)
                values[count * node + i] = vector_select(cell[i], if_alive[i], if_dead[i]);
        }
    }
}

/* Too long to gain from being inlined. */
static __attribute__((noinline, unused)) Vector gates_decide(const Diagram *diagram,
                                                             const Vector cells[CIRCUIT_CELLS])
{
    Vector values[CIRCUIT_NODES];
    const Vector *each[CIRCUIT_CELLS];
    for (int i = 0; i < CIRCUIT_CELLS; i++)
        each[i] = &cells[i];
    gates_walk(diagram, each, values, 1);
    return values[diagram->root];
}

/*
 * A table runs several times faster on GATES_BATCH vectors at once than through gates_next().
 * cells[3 * row + column] points to that many vectors of that cell of the 3x3 block.
 */
static __attribute__((noinline, unused)) void
gates_decide_batch(const Diagram *diagram, const Vector *const cells[CIRCUIT_CELLS],
                   Vector lives[GATES_BATCH])
{
    Vector values[CIRCUIT_NODES * GATES_BATCH];
    gates_walk(diagram, cells, values, GATES_BATCH);
    for (size_t i = 0; i < GATES_BATCH; i++)
        lives[i] = values[GATES_BATCH * (size_t)diagram->root + i];
}

/* Where the centre of `row` lives next, as far as two states go. */
SIMD_INLINE Vector gates_next(const Gates *gates, Trio above, Trio row, Trio below)
{
    switch (gates->kind) {
    case CIRCUIT_LIFE:
        return gates_life(above, row, below);
    case CIRCUIT_MOORE:
        return gates_moore(gates, above, row, below);
    case CIRCUIT_HEXAGONAL:
        return gates_hexagonal(gates, above, row, below);
    case CIRCUIT_VON_NEUMANN:
        return gates_von_neumann(gates, above, row, below);
    default:
        return gates_decide(&gates->circuit->diagram,
                            (const Vector[]){above.west, above.centre, above.east, row.west,
                                             row.centre, row.east, below.west, below.centre,
                                             below.east});
    }
}

typedef struct {
    Vector upper, lower;
} TwoRows;

/*
 * Life for two rows, which share all that is worked out from those two alone. With its trio a row
 * then takes 7.5 three-input operations or 17 two-input ones. Both circuits came from a search.
 */
SIMD_INLINE Vector gates_life_beside(Trio upper, Trio lower, Trio outer, Vector centre)
{
#if VECTOR_HAS_TERNARY
    const Vector a = vector_majority(lower.twos, upper.twos, upper.ones);
    const Vector b = VECTOR_TERNARY(0x29, upper.twos, lower.twos, a, );
    const Vector c = VECTOR_TERNARY(0x8E, b, lower.ones, upper.ones, );

    const Vector d = VECTOR_TERNARY(0x4D, c, b, outer.ones, );
    const Vector e = VECTOR_TERNARY(0x9E, d, a, outer.twos, );
    const Vector odd = vector_xor3(upper.ones, lower.ones, outer.ones);
    return VECTOR_TERNARY(0x0E, e, odd, centre, );
#else
    const Vector a = upper.ones ^ lower.ones, b = (a | lower.ones) ^ upper.twos;
    const Vector c = b ^ lower.twos, d = (c ^ upper.twos) | b;

    const Vector odd = a ^ outer.ones, e = vector_without(odd, a);
    return vector_without((odd | centre) & (vector_without(e, c) ^ d), e ^ c ^ outer.twos);
#endif
}

/* gates_next() of both middle rows, and for Life faster. */
SIMD_INLINE TwoRows gates_next_two(const Gates *gates, Trio above, Trio upper, Trio lower,
                                   Trio below)
{
    if (gates->kind == CIRCUIT_LIFE)
        return (TwoRows){gates_life_beside(upper, lower, above, upper.centre),
                         gates_life_beside(upper, lower, below, lower.centre)};
    const Vector first = gates_next(gates, above, upper, lower);
    return (TwoRows){first, gates_next(gates, upper, lower, below)};
}

/* Where the state is 1. `state` has its bits, lowest first, on circuit->planes vectors. */
SIMD_INLINE Vector gates_alive(const Circuit *circuit, const Vector *state)
{
    Vector alive = state[0];
    for (int plane = 1; plane < circuit->planes; plane++)
        alive &= ~state[plane];
    return alive;
}

/* gates_age(), much faster if `planes` is a constant. */
SIMD_INLINE Vector gates_age_planes(int planes, int states, Vector *state, Vector lives)
{
    Vector dying = VECTOR_ZERO;
#pragma GCC unroll 8
    for (int plane = 1; plane < planes; plane++)
        dying |= state[plane];

    /* Count up where a cell is born, fails to survive or is dying, and wrap after the last. */
    Vector carry = dying | (state[0] ^ lives), in_range = VECTOR_ZERO;
#pragma GCC unroll 8
    for (int plane = 0; plane < planes; plane++) {
        const Vector bit = state[plane];
        state[plane] = bit ^ carry;
        carry &= bit;
        in_range |= state[plane] ^ (0 - (uint64_t)(states >> plane & 1));
    }
#pragma GCC unroll 8
    for (int plane = 0; plane < planes; plane++)
        state[plane] &= in_range;
    return lives & ~dying;
}

/* Takes `state` to the next generation, given gates_next(). Returns the new gates_alive(). */
SIMD_INLINE Vector gates_age(const Circuit *circuit, Vector *state, Vector lives)
{
    return gates_age_planes(circuit->planes, circuit->states, state, lives);
}
