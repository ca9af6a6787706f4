/* A rule as a table of 3x3 blocks, and what follows from the table. */
#include "notation.h"

#include <string.h>

enum { BLOCK_ALL = BLOCK_COUNT - 1 };

unsigned neighbourhood_mask(Neighbourhood neighbourhood)
{
    /* Each octal digit is a row, the top one last. */
    static const unsigned masks[] = {
        [NEIGHBOURS_MOORE] = 0757, [NEIGHBOURS_HEXAGONAL] = 0653, [NEIGHBOURS_VON_NEUMANN] = 0252};
    return masks[neighbourhood];
}

unsigned rule_neighbour_mask(const Rule *rule)
{
    return neighbourhood_mask(rule->neighbourhood);
}

int rule_neighbour_count(const Rule *rule)
{
    return __builtin_popcount(rule_neighbour_mask(rule));
}

void rule_set_lives(Rule *rule, unsigned block)
{
    rule->table[block / 64] |= UINT64_C(1) << (block % 64);
}

void rule_summarise(Rule *rule)
{
    unsigned counts[2][2] = {{0}}; /* by the centre now, then by the centre next */
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        counts[(block & BLOCK_CENTRE) != 0][rule_lives(rule, block)] |=
            1U << __builtin_popcount(block & rule_neighbour_mask(rule));
    rule->birth = (uint16_t)counts[0][1];
    rule->survival = (uint16_t)counts[1][1];
    rule->totalistic = !(counts[0][0] & counts[0][1]) && !(counts[1][0] & counts[1][1]);
}

Rule rule_totalistic(Neighbourhood neighbourhood, uint16_t birth, uint16_t survival,
                     uint16_t states)
{
    Rule rule = {.neighbourhood = neighbourhood, .states = states};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const int count = __builtin_popcount(block & rule_neighbour_mask(&rule));
        if ((block & BLOCK_CENTRE ? survival : birth) >> count & 1)
            rule_set_lives(&rule, block);
    }
    rule_summarise(&rule);
    return rule;
}

Rule rule_life(void)
{
    return rule_totalistic(NEIGHBOURS_MOORE, 1 << 3, 1 << 2 | 1 << 3, 2);
}

uint8_t rule_next_state(const Rule *rule, uint8_t state, unsigned block)
{
    if (state == 0)
        return rule_lives(rule, block & ~(unsigned)BLOCK_CENTRE);
    if (state == 1 && rule_lives(rule, block | BLOCK_CENTRE))
        return 1;
    return state + 1 < rule->states ? (uint8_t)(state + 1) : 0;
}

bool rule_equal(const Rule *a, const Rule *b)
{
    return a->neighbourhood == b->neighbourhood && a->states == b->states &&
           memcmp(a->table, b->table, sizeof a->table) == 0;
}

bool rule_strobes(const Rule *rule)
{
    return rule_fills_void(rule) && !rule_lives(rule, BLOCK_ALL);
}

Rule rule_on_plane(const Rule *rule, uint64_t generation)
{
    if (!rule_fills_void(rule))
        return *rule;
    const bool inverted_now = !rule_strobes(rule) || generation % 2 == 1;
    const bool inverted_next = !rule_strobes(rule) || generation % 2 == 0;
    Rule stored = {.neighbourhood = rule->neighbourhood, .states = 2};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if (rule_lives(rule, inverted_now ? block ^ BLOCK_ALL : block) != inverted_next)
            rule_set_lives(&stored, block);
    rule_summarise(&stored);
    return stored;
}
