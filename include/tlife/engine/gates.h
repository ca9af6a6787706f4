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

#include "tlife/engine/circuit.h"
#include "tlife/engine/vector.h"

/* Calls function(kind, ...) with `kind` a constant. An expression, of the function's type. */
#define GATES_DISPATCH(kind, function, ...)                                       \
    ((kind) == CIRCUIT_LIFE          ? function(CIRCUIT_LIFE, __VA_ARGS__)        \
     : (kind) == CIRCUIT_MOORE       ? function(CIRCUIT_MOORE, __VA_ARGS__)       \
     : (kind) == CIRCUIT_HEXAGONAL   ? function(CIRCUIT_HEXAGONAL, __VA_ARGS__)   \
     : (kind) == CIRCUIT_VON_NEUMANN ? function(CIRCUIT_VON_NEUMANN, __VA_ARGS__) \
                                     : function(CIRCUIT_TABLE, __VA_ARGS__))

/* A circuit with its constants spread over vectors. Keep it in a local, made outside the loop. */
typedef struct {
    CircuitKind kind;
    const Circuit *circuit;
    Vector terms[CIRCUIT_TERMS];
} Gates;

/* Three cells in a row, and their sum, which serves the row above and the row below. */
typedef struct {
    Vector west, centre, east;
    Vector ones, twos;
} Trio;

SIMD_INLINE Gates gates_prepare(CircuitKind kind, const Circuit *circuit)
{
    Gates gates;
    gates.kind = kind;
    gates.circuit = circuit;
#pragma GCC unroll 18
    for (int term = 0; term < CIRCUIT_TERMS; term++)
        gates.terms[term] = vector_of(0 - (uint64_t)(circuit->terms >> term & 1));
    return gates;
}

SIMD_INLINE Trio gates_trio(Vector west, Vector centre, Vector east)
{
    return (Trio){west, centre, east, vector_xor3(west, east, centre),
                  vector_majority(west, east, centre)};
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

/* Four terms of the polynomial: any function of the centre and the count's lowest bit. */
SIMD_INLINE Vector gates_quartet(const Vector *terms, Vector centre, Vector ones)
{
    return vector_xor_and(vector_xor_and(terms[0], terms[1], centre),
                          vector_xor_and(terms[2], terms[3], centre), ones);
}

/* The polynomial for counts below four. */
SIMD_INLINE Vector gates_octet(const Vector *terms, Vector centre, Vector ones, Vector twos)
{
    return vector_xor_and(gates_quartet(terms, centre, ones),
                          gates_quartet(terms + 4, centre, ones), twos);
}

/* The polynomial for counts below eight. */
SIMD_INLINE Vector gates_polynomial(const Vector *terms, Vector centre, Vector ones, Vector twos,
                                    Vector fours)
{
    return vector_xor_and(gates_octet(terms, centre, ones, twos),
                          gates_octet(terms + 8, centre, ones, twos), fours);
}

SIMD_INLINE Vector gates_moore(const Vector *terms, Trio above, Trio row, Trio below)
{
    const Vector side_ones = row.west ^ row.east, side_twos = row.west & row.east;
    const Vector ones = vector_xor3(above.ones, below.ones, side_ones);
    const Vector carry = vector_majority(above.ones, below.ones, side_ones);
    const Vector odd_twos = vector_xor3(above.twos, below.twos, side_twos);
    const Vector pair = vector_majority(above.twos, below.twos, side_twos);
    const Vector other_pair = odd_twos & carry;
    const Vector below_eight =
        gates_polynomial(terms, row.centre, ones, odd_twos ^ carry, pair ^ other_pair);
    return vector_xor_and(below_eight, vector_xor_and(terms[16], terms[17], row.centre),
                          pair & other_pair);
}

SIMD_INLINE Vector gates_hexagonal(const Vector *terms, Trio above, Trio row, Trio below)
{
    const Trio upper = gates_trio(above.west, row.west, above.centre);
    const Trio lower = gates_trio(below.centre, row.east, below.east);
    const Trio twos = gates_trio(upper.twos, upper.ones & lower.ones, lower.twos);
    return gates_polynomial(terms, row.centre, upper.ones ^ lower.ones, twos.ones, twos.twos);
}

SIMD_INLINE Vector gates_von_neumann(const Vector *terms, Trio above, Trio row, Trio below)
{
    const Trio three = gates_trio(row.west, above.centre, row.east);
    const Vector carry = three.ones & below.centre;
    const Vector below_four =
        gates_octet(terms, row.centre, three.ones ^ below.centre, three.twos ^ carry);
    return vector_xor_and(below_four, vector_xor_and(terms[8], terms[9], row.centre),
                          three.twos & carry);
}

/* Too long to gain from being inlined. */
static __attribute__((noinline, unused)) Vector gates_decide(const Diagram *diagram,
                                                             const Vector cells[CIRCUIT_CELLS])
{
    Vector values[CIRCUIT_NODES];
    values[0] = VECTOR_ZERO;
    values[1] = ~VECTOR_ZERO;
    size_t node = 2;
    for (int level = 0; level < CIRCUIT_CELLS; level++) {
        const Vector cell = cells[diagram->cells[level]];
        for (const size_t end = diagram->ends[level]; node < end; node++)
            values[node] = vector_select(cell, values[diagram->nodes[node].if_alive],
                                         values[diagram->nodes[node].if_dead]);
    }
    return values[diagram->root];
}

/* Where the centre of `row` lives next, as far as two states go. */
SIMD_INLINE Vector gates_next(const Gates *gates, Trio above, Trio row, Trio below)
{
    switch (gates->kind) {
    case CIRCUIT_LIFE:
        return gates_life(above, row, below);
    case CIRCUIT_MOORE:
        return gates_moore(gates->terms, above, row, below);
    case CIRCUIT_HEXAGONAL:
        return gates_hexagonal(gates->terms, above, row, below);
    case CIRCUIT_VON_NEUMANN:
        return gates_von_neumann(gates->terms, above, row, below);
    default:
        return gates_decide(&gates->circuit->diagram,
                            (const Vector[]){above.west, above.centre, above.east, row.west,
                                             row.centre, row.east, below.west, below.centre,
                                             below.east});
    }
}

/* Where the state is 1. `state` has its bits, lowest first, on circuit->planes vectors. */
SIMD_INLINE Vector gates_alive(const Circuit *circuit, const Vector *state)
{
    Vector alive = state[0];
    for (int plane = 1; plane < circuit->planes; plane++)
        alive &= ~state[plane];
    return alive;
}

/* Takes `state` to the next generation, given gates_next(). Returns the new gates_alive(). */
SIMD_INLINE Vector gates_age(const Circuit *circuit, Vector *state, Vector lives)
{
    const int planes = circuit->planes;
    Vector dying = VECTOR_ZERO;
    for (int plane = 1; plane < planes; plane++)
        dying |= state[plane];

    /* Count up where a cell is born, fails to survive or is dying, and wrap after the last. */
    Vector carry = dying | (state[0] ^ lives), in_range = VECTOR_ZERO;
    for (int plane = 0; plane < planes; plane++) {
        const Vector bit = state[plane];
        state[plane] = bit ^ carry;
        carry &= bit;
        in_range |= circuit->states >> plane & 1 ? ~state[plane] : state[plane];
    }
    for (int plane = 0; plane < planes; plane++)
        state[plane] &= in_range;
    return lives & ~dying;
}
