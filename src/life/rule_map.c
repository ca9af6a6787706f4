/* Golly's MAP notation: the whole table of a rule, in base 64. */
#include "notation.h"

#include <stdio.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static size_t digit_count(Neighbourhood neighbourhood)
{
    const size_t entries = (size_t)2 << __builtin_popcount(neighbourhood_mask(neighbourhood));
    return (entries + 5) / 6;
}

/* The cells that matter, in reading order, are the bits of the index from the highest down. */
static unsigned entry_of(const Rule3x3 *rule, unsigned block)
{
    unsigned entry = 0;
    for (int cell = 0; cell < 9; cell++)
        if ((rule3x3_neighbour_mask(rule) | BLOCK_CENTRE) >> cell & 1)
            entry = entry << 1 | (block >> cell & 1);
    return entry;
}

static void fill_table(const char *text, Rule3x3 *rule)
{
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const unsigned entry = entry_of(rule, block);
        if ((strchr(digits, text[entry / 6]) - digits) >> (5 - entry % 6) & 1)
            rule3x3_set_lives(rule, block);
    }
    rule3x3_summarise(rule);
}

const char *rule3x3_map_read(const char *text, Rule3x3 *rule)
{
    /* A slash is a digit too, so only the length tells where the table ends. */
    for (Neighbourhood kind = NEIGHBOURS_MOORE; kind <= NEIGHBOURS_VON_NEUMANN; kind++) {
        if (strspn(text, digits) < digit_count(kind))
            continue;
        const char *end = text + digit_count(kind);
        end += strncmp(end, "==", 2) == 0 ? 2 : 0;
        if (*end != '\0' && *end != '/')
            return NULL;
        *rule = (Rule3x3){.neighbourhood = kind, .states = 2};
        fill_table(text, rule);
        return end;
    }
    return NULL;
}

Rule3x3Text rule3x3_map_text(const Rule3x3 *rule)
{
    uint8_t values[BLOCK_COUNT / 6 + 1] = {0};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const unsigned entry = entry_of(rule, block);
        values[entry / 6] |= (uint8_t)(rule3x3_lives(rule, block) << (5 - entry % 6));
    }
    Rule3x3Text result = {"MAP"};
    char *at = result.text + strlen(result.text);
    for (size_t i = 0; i < digit_count(rule->neighbourhood); i++)
        *at++ = digits[values[i]];
    if (rule->states > 2)
        snprintf(at, sizeof "/65535", "/%d", rule->states);
    return result;
}
