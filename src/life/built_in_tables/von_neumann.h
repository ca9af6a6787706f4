/*
 * The states of von Neumann's automaton and of its two descendants, numbered as in Golly, and the
 * parts of their transitions that they share.
 *
 * A transmission state is an arrow, which is ordinary or special, and quiet or excited. An excited
 * arrow sends a pulse to the cell that it points at. Each kind of arrow passes on pulses of its own
 * kind, and is destroyed by the other kind. A confluent cell takes pulses from ordinary arrows, and
 * gives them to every arrow that does not point at it. A pulse into empty space makes a sensitised
 * cell, which reads the pulses that follow as the bits of an instruction for what to become.
 */
#pragma once

#include "transitions.h"

#include <stdbool.h>

enum {
    GROUND,
    /* The digits are the bits that have been read. */
    SENSITISED,
    SENSITISED_0,
    SENSITISED_1,
    SENSITISED_00,
    SENSITISED_01,
    SENSITISED_10,
    SENSITISED_11,
    SENSITISED_000,
    /* Adding a Heading to one of these four gives an arrow. */
    ORDINARY,
    ORDINARY_EXCITED = ORDINARY + DIRECTIONS,
    SPECIAL = ORDINARY_EXCITED + DIRECTIONS,
    SPECIAL_EXCITED = SPECIAL + DIRECTIONS,
    /* A confluent cell holds a pulse for one generation, and sends it in the next. */
    CONFLUENT = SPECIAL_EXCITED + DIRECTIONS,
    CONFLUENT_HOLDING,
    CONFLUENT_SENDING,
    CONFLUENT_HOLDING_AND_SENDING,
    /* Nobili's states: a confluent cell that is sending along one axis, or along both. */
    CROSSING_HORIZONTAL,
    CROSSING_VERTICAL,
    CROSSING_BOTH,
};

static inline bool is_sensitised(uint8_t state)
{
    return state >= SENSITISED && state < ORDINARY;
}

static inline bool is_arrow(uint8_t state)
{
    return state >= ORDINARY && state < CONFLUENT;
}

/* Whether the state is one of the four arrows that begin at `kind`, such as ORDINARY_EXCITED. */
static inline bool is_kind(uint8_t state, int kind)
{
    return state >= kind && state < kind + DIRECTIONS;
}

static inline uint8_t arrow(int kind, Heading direction)
{
    return (uint8_t)(kind + (int)direction);
}

static inline Heading arrow_direction(uint8_t state)
{
    return (Heading)((state - ORDINARY) % DIRECTIONS);
}

/* A set of a cell's neighbours, with a bit for each Heading in which one lies. */
typedef uint32_t Sides;

enum {
    SIDES_HORIZONTAL = 1 << EAST | 1 << WEST,
    SIDES_VERTICAL = 1 << NORTH | 1 << SOUTH,
};

/* What a cell's neighbours are to it. */
typedef struct {
    /* The arrows that point at the cell. */
    Sides ordinary_quiet, ordinary_excited, special_quiet, special_excited;
    /* The arrows that point anywhere else. */
    Sides outputs;
    /* The confluent cells that are sending a pulse this way. */
    Sides sending;
} Connections;

/* `around` holds the neighbour that lies in each Heading. */
Connections von_neumann_connections(const uint8_t around[DIRECTIONS]);
/* Leaves out the side that the arrow points to, from which it takes no pulse. */
Sides von_neumann_arrow_inputs(uint8_t state, Sides sides);
/* The state of a crossing that receives pulses from these sides. */
uint8_t von_neumann_crossing(Sides pulses);
/* The next state under von Neumann's own rule. It takes a crossing for a quiet confluent cell. */
uint8_t von_neumann_next(uint8_t state, const Connections *connections);
