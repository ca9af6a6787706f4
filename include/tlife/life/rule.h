/*
 * Rules. State 0 is dead and state 1 alive. Under a Generations rule a live cell that does not
 * survive passes through states 2 to `states` - 1, in which it is no neighbour and cannot be born.
 */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Hexagonal is Moore without the north-east and south-west cells. */
typedef enum { NEIGHBOURS_MOORE, NEIGHBOURS_HEXAGONAL, NEIGHBOURS_VON_NEUMANN } Neighbourhood;

/* A 3x3 block is 9 bits: bit 3 * row + column is set where the cell is alive. */
enum { BLOCK_CENTRE = 1 << 4, BLOCK_COUNT = 512, RULE_MAX_STATES = 256 };

typedef struct {
    /* The whole truth, for every family: bit b says whether the centre of block b lives next. */
    uint64_t table[BLOCK_COUNT / 64];
    Neighbourhood neighbourhood;
    /* Whether only the number of neighbours matters. */
    bool totalistic;
    /* Bit n: some arrangement of n neighbours (if totalistic, any) gives birth or survival. */
    uint16_t birth, survival;
    uint16_t states;
} Rule;

typedef struct {
    char text[160];
} RuleText;

typedef struct {
    const char *name, *rule, *summary;
} NamedRule;

Rule rule_life(void);
Rule rule_totalistic(Neighbourhood neighbourhood, uint16_t birth, uint16_t survival,
                     uint16_t states);

static inline bool rule_lives(const Rule *rule, unsigned block)
{
    return rule->table[block / 64] >> (block % 64) & 1;
}

/* B0: whether cells are born with no neighbours. */
static inline bool rule_fills_void(const Rule *rule)
{
    return rule_lives(rule, 0);
}

/* B0 without its highest S: whether empty space is alive at every other generation. */
bool rule_strobes(const Rule *rule);

/* The bits of a block that are neighbours, and how many they are. */
unsigned rule_neighbour_mask(const Rule *rule);
int rule_neighbour_count(const Rule *rule);
/* The state that follows `state` at the centre of `block`, whose centre bit is ignored. */
uint8_t rule_next_state(const Rule *rule, uint8_t state, unsigned block);
bool rule_equal(const Rule *a, const Rule *b);

/*
 * The two-state rule that takes the stored cells from `generation` to the next on an unbounded
 * universe. It never has B0: a live background is stored inverted, as Golly does. Without B0 it
 * is `rule` itself.
 */
Rule rule_on_plane(const Rule *rule, uint64_t generation);

/* Reads any spelling or well-known name, without a boundary suffix. The error quotes the text. */
bool rule_parse(const char *text, Rule *rule, Error *error);
/* As Golly writes it: "B3/S23", "345/2/4". */
RuleText rule_text(const Rule *rule);
/* Survival first: "23/3", "345/2/4". */
RuleText rule_text_survival_first(const Rule *rule);
/* With letters: "B3/S23", "B2/S345/C4". */
RuleText rule_text_lettered(const Rule *rule);

/* The well-known rules, Life first. */
const NamedRule *rule_catalogue(size_t *count);
/* Its entry in the catalogue, or NULL. */
const NamedRule *rule_lookup(const Rule *rule);
