/*
 * JvN29, from John von Neumann's "Theory of Self-Reproducing Automata" (1966), and Nobili32, which
 * is Renato Nobili's extension of it (1994).
 */
#include "von_neumann.h"

/* What each sensitised state becomes on reading a 0 and a 1. */
static const uint8_t after_bit[ORDINARY][2] = {
    [GROUND] = {GROUND, SENSITISED},
    [SENSITISED] = {SENSITISED_0, SENSITISED_1},
    [SENSITISED_0] = {SENSITISED_00, SENSITISED_01},
    [SENSITISED_1] = {SENSITISED_10, SENSITISED_11},
    [SENSITISED_00] = {SENSITISED_000, ORDINARY + WEST},
    [SENSITISED_01] = {ORDINARY + SOUTH, SPECIAL + EAST},
    [SENSITISED_10] = {SPECIAL + NORTH, SPECIAL + WEST},
    [SENSITISED_11] = {SPECIAL + SOUTH, CONFLUENT},
    [SENSITISED_000] = {ORDINARY + EAST, ORDINARY + NORTH},
};

/* The sides on which a cell in this state sends a pulse, if it is confluent. */
static Sides sending_sides(uint8_t state)
{
    switch (state) {
    case CONFLUENT_SENDING:
    case CONFLUENT_HOLDING_AND_SENDING:
    case CROSSING_BOTH:
        return SIDES_HORIZONTAL | SIDES_VERTICAL;
    case CROSSING_HORIZONTAL:
        return SIDES_HORIZONTAL;
    case CROSSING_VERTICAL:
        return SIDES_VERTICAL;
    default:
        return 0;
    }
}

Connections von_neumann_connections(const uint8_t around[DIRECTIONS])
{
    Connections connections = {0};
    for (Heading direction = 0; direction < DIRECTIONS; direction++) {
        const uint8_t state = around[direction];
        const Sides side = 1U << direction;
        if (!is_arrow(state))
            connections.sending |= sending_sides(state) & side;
        else if (arrow_direction(state) != opposite(direction))
            connections.outputs |= side;
        else if (is_kind(state, ORDINARY))
            connections.ordinary_quiet |= side;
        else if (is_kind(state, ORDINARY_EXCITED))
            connections.ordinary_excited |= side;
        else if (is_kind(state, SPECIAL))
            connections.special_quiet |= side;
        else
            connections.special_excited |= side;
    }
    return connections;
}

Sides von_neumann_arrow_inputs(uint8_t state, Sides sides)
{
    return sides & ~(1U << arrow_direction(state));
}

/* Whether the cell has ordinary inputs, and all of them are excited. */
static bool all_excited(const Connections *connections)
{
    return connections->ordinary_excited && !connections->ordinary_quiet;
}

uint8_t von_neumann_crossing(Sides pulses)
{
    if (pulses & SIDES_HORIZONTAL)
        return pulses & SIDES_VERTICAL ? CROSSING_BOTH : CROSSING_HORIZONTAL;
    return pulses ? CROSSING_VERTICAL : CONFLUENT;
}

/* An arrow is an OR gate with a delay of one generation. */
static uint8_t next_arrow(uint8_t state, const Connections *connections)
{
    const bool special = state >= SPECIAL;
    const Sides own = special ? connections->special_excited : connections->ordinary_excited;
    const Sides other = special ? connections->ordinary_excited : connections->special_excited;
    if (other)
        return GROUND;
    if (von_neumann_arrow_inputs(state, own | connections->sending))
        return arrow(special ? SPECIAL_EXCITED : ORDINARY_EXCITED, arrow_direction(state));
    return arrow(special ? SPECIAL : ORDINARY, arrow_direction(state));
}

/* A confluent cell is an AND gate with a delay of two generations. */
static uint8_t next_confluent(uint8_t state, const Connections *connections)
{
    if (connections->special_excited)
        return GROUND;
    const bool sends = state == CONFLUENT_HOLDING || state == CONFLUENT_HOLDING_AND_SENDING;
    if (all_excited(connections))
        return sends ? CONFLUENT_HOLDING_AND_SENDING : CONFLUENT_HOLDING;
    return sends ? CONFLUENT_SENDING : CONFLUENT;
}

uint8_t von_neumann_next(uint8_t state, const Connections *connections)
{
    if (state < ORDINARY)
        return after_bit[state][connections->ordinary_excited || connections->special_excited];
    return is_arrow(state) ? next_arrow(state, connections) : next_confluent(state, connections);
}

uint8_t jvn29_next(uint8_t state, uint8_t north, uint8_t east, uint8_t south, uint8_t west)
{
    const uint8_t around[DIRECTIONS] = {east, north, west, south};
    const Connections connections = von_neumann_connections(around);
    return von_neumann_next(state, &connections);
}

/* Whether one ordinary line enters along each axis, and leaves on the far side. */
static bool lines_cross(const Connections *connections)
{
    const Sides inputs = connections->ordinary_quiet | connections->ordinary_excited;
    return __builtin_popcount(connections->outputs) == 2 && inputs & SIDES_HORIZONTAL &&
           inputs & SIDES_VERTICAL;
}

/* Only confluent cells differ from von Neumann's: they let lines cross, and they store a bit. */
uint8_t nobili32_next(uint8_t state, uint8_t north, uint8_t east, uint8_t south, uint8_t west)
{
    const uint8_t around[DIRECTIONS] = {east, north, west, south};
    const Connections connections = von_neumann_connections(around);
    if (state >= CONFLUENT && !connections.special_excited) {
        if (lines_cross(&connections))
            return von_neumann_crossing(connections.ordinary_excited);
        /* A pulse that has nowhere to go is kept. */
        if (state < CROSSING_HORIZONTAL && !connections.outputs && !all_excited(&connections))
            return state;
    }
    return von_neumann_next(state, &connections);
}
