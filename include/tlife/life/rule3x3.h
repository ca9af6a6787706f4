/*
 * The transition table of a rule of the 3x3 family, which covers Life-like, isotropic, MAP and
 * Generations rules. It is for code that can work on nothing else, such as the circuit compiler.
 * Such code must refuse, or do without, a rule for which rule_as_3x3() returns NULL.
 *
 * State 0 is dead and state 1 is alive. A live cell that does not survive passes through the states
 * from 2 to `states` - 1, in which it does not count as a neighbour and cannot be born again.
 */
#pragma once

#include "tlife/life/rule.h"

/* Hexagonal is Moore without the north-east and south-west cells. */
typedef enum { NEIGHBOURS_MOORE, NEIGHBOURS_HEXAGONAL, NEIGHBOURS_VON_NEUMANN } Neighbourhood;

/* A 3x3 block is 9 bits: bit 3 * row + column is set where the cell is alive. */
enum { BLOCK_CENTRE = 1 << 4, BLOCK_COUNT = 512 };

/* This is plain data, which may be copied. */
typedef struct {
    /* Bit b says whether the centre of block b is alive in the next generation. */
    uint64_t table[BLOCK_COUNT / 64];
    Neighbourhood neighbourhood;
    /* Whether only the number of neighbours matters. */
    bool totalistic;
    /*
     * Bit n is set if at least one arrangement of n neighbours gives birth or survival. In a
     * totalistic rule, every arrangement then does.
     */
    uint16_t birth, survival;
    uint16_t states;
} Rule3x3;

typedef struct {
    char text[160];
} Rule3x3Text;

/* The rule's table, borrowed from it, or NULL if the rule is of another family. */
const Rule3x3 *rule_as_3x3(const Rule *rule);
/* Makes a rule with a copy of `table`. Returns NULL if memory runs out. */
Rule *rule_from_3x3(const Rule3x3 *table, Error *error);

/* Makes a totalistic table. Bit n of `birth` or `survival` is set if n neighbours give it. */
Rule3x3 rule3x3_totalistic(Neighbourhood neighbourhood, uint16_t birth, uint16_t survival,
                           uint16_t states);
/* Reads a spelling such as "B3/S23", but not a name. It allocates no memory. */
bool rule3x3_parse(const char *text, Rule3x3 *rule, Error *error);
bool rule3x3_equal(const Rule3x3 *a, const Rule3x3 *b);

/* Whether the centre of `block` is alive in the next generation, leaving dying states aside. */
static inline bool rule3x3_lives(const Rule3x3 *rule, unsigned block)
{
    return rule->table[block / 64] >> (block % 64) & 1;
}

/* Whether the rule has B0, so that cells are born with no neighbours. */
static inline bool rule3x3_has_b0(const Rule3x3 *rule)
{
    return rule3x3_lives(rule, 0);
}

/*
 * Returns the next state of a cell in `state` at the centre of `block`. The centre bit of `block`
 * is ignored.
 */
static inline uint8_t rule3x3_next_state(const Rule3x3 *rule, uint8_t state, unsigned block)
{
    if (state == 0)
        return rule3x3_lives(rule, block & ~(unsigned)BLOCK_CENTRE);
    if (state == 1 && rule3x3_lives(rule, block | BLOCK_CENTRE))
        return 1;
    return state + 1 < rule->states ? (uint8_t)(state + 1) : 0;
}

/* Returns the bits of a block that are neighbours of its centre. */
unsigned rule3x3_neighbour_mask(const Rule3x3 *rule);
int rule3x3_neighbour_count(const Rule3x3 *rule);

/*
 * Returns a hexagonal rule reflected top to bottom, so that its neighbours north-west and south
 * change places, as do north and south-east. A rule of another neighbourhood is returned as it is.
 * This is what a MAP rule becomes if its rows are read in the other order.
 */
Rule3x3 rule3x3_hex_reflected(const Rule3x3 *rule);

/* Spells the rule in MAP notation, which can express any table. */
Rule3x3Text rule3x3_map_text(const Rule3x3 *rule);
/* Spells the rule with survival first: "23/3", "345/2/4". */
Rule3x3Text rule3x3_text_survival_first(const Rule3x3 *rule);
/* Spells the rule with letters: "B3/S23", "B2/S345/C4". */
Rule3x3Text rule3x3_text_lettered(const Rule3x3 *rule);
