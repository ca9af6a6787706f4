/* Builds and compares the transition tables of 3x3 rules, and derives the tables for B0 rules. */
#include "internal.h"

#include <string.h>

enum { BLOCK_ALL = BLOCK_COUNT - 1 };

unsigned neighbourhood_mask(Neighbourhood neighbourhood)
{
    /* Each octal digit is a row of the block, and the last digit is the top row. */
    static const unsigned masks[] = {
        [NEIGHBOURS_MOORE] = 0757, [NEIGHBOURS_HEXAGONAL] = 0653, [NEIGHBOURS_VON_NEUMANN] = 0252};
    return masks[neighbourhood];
}

unsigned rule3x3_neighbour_mask(const Rule3x3 *rule)
{
    return neighbourhood_mask(rule->neighbourhood);
}

int rule3x3_neighbour_count(const Rule3x3 *rule)
{
    return __builtin_popcount(rule3x3_neighbour_mask(rule));
}

void rule3x3_set_lives(Rule3x3 *rule, unsigned block)
{
    rule->table[block / 64] |= UINT64_C(1) << (block % 64);
}

void rule3x3_summarise(Rule3x3 *rule)
{
    /* counts[now][next] has bit n set if n neighbours can take the centre from `now` to `next`. */
    unsigned counts[2][2] = {{0}};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        counts[(block & BLOCK_CENTRE) != 0][rule3x3_lives(rule, block)] |=
            1U << __builtin_popcount(block & rule3x3_neighbour_mask(rule));
    rule->birth = (uint16_t)counts[0][1];
    rule->survival = (uint16_t)counts[1][1];
    rule->totalistic = !(counts[0][0] & counts[0][1]) && !(counts[1][0] & counts[1][1]);
}

Rule3x3 rule3x3_totalistic(Neighbourhood neighbourhood, uint16_t birth, uint16_t survival,
                           uint16_t states)
{
    Rule3x3 rule = {.neighbourhood = neighbourhood, .states = states};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const int count = __builtin_popcount(block & rule3x3_neighbour_mask(&rule));
        if ((block & BLOCK_CENTRE ? survival : birth) >> count & 1)
            rule3x3_set_lives(&rule, block);
    }
    rule3x3_summarise(&rule);
    return rule;
}

bool rule3x3_equal(const Rule3x3 *a, const Rule3x3 *b)
{
    return a->neighbourhood == b->neighbourhood && a->states == b->states &&
           memcmp(a->table, b->table, sizeof a->table) == 0;
}

bool rule3x3_background_alternates(const Rule3x3 *rule)
{
    return rule3x3_has_b0(rule) && !rule3x3_lives(rule, BLOCK_ALL);
}

Rule3x3 rule3x3_on_plane(const Rule3x3 *rule, uint64_t generation)
{
    if (!rule3x3_has_b0(rule))
        return *rule;
    const bool inverted_now = !rule3x3_background_alternates(rule) || generation % 2 == 1;
    const bool inverted_next = !rule3x3_background_alternates(rule) || generation % 2 == 0;
    Rule3x3 stored = {.neighbourhood = rule->neighbourhood, .states = 2};
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if (rule3x3_lives(rule, inverted_now ? block ^ BLOCK_ALL : block) != inverted_next)
            rule3x3_set_lives(&stored, block);
    rule3x3_summarise(&stored);
    return stored;
}
