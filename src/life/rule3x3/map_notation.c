/* Golly's MAP notation: the whole table of a rule, in base 64. */
#include "internal.h"

#include "tlife/base/base64.h"

#include <stdio.h>
#include <string.h>

/* The table has a bit for each arrangement of the centre and its neighbours. */
static size_t table_bytes(Neighbourhood neighbourhood)
{
    return ((size_t)2 << __builtin_popcount(neighbourhood_mask(neighbourhood))) / 8;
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
    uint8_t bytes[BLOCK_COUNT / 8];
    base64_decode(text, bytes, table_bytes(rule->neighbourhood));
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const unsigned entry = entry_of(rule, block);
        if (bytes[entry / 8] >> (7 - entry % 8) & 1)
            rule3x3_set_lives(rule, block);
    }
    rule3x3_summarise(rule);
}

const char *rule3x3_map_read(const char *text, Rule3x3 *rule)
{
    /* A slash is a digit too, so only the length tells where the table ends. */
    for (Neighbourhood kind = NEIGHBOURS_MOORE; kind <= NEIGHBOURS_VON_NEUMANN; kind++) {
        if (base64_span(text) < BASE64_DIGITS(table_bytes(kind)))
            continue;
        const char *end = text + BASE64_DIGITS(table_bytes(kind));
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
    uint8_t bytes[BLOCK_COUNT / 8] = {0};
    for (unsigned block = 0; block < BLOCK_COUNT; block++) {
        const unsigned entry = entry_of(rule, block);
        bytes[entry / 8] |= (uint8_t)(rule3x3_lives(rule, block) << (7 - entry % 8));
    }
    Rule3x3Text result = {"MAP"};
    base64_encode(bytes, table_bytes(rule->neighbourhood), result.text + strlen(result.text));
    /* Golly writes no padding. */
    char *at = strchr(result.text, '=');
    *at = '\0';
    if (rule->states > 2)
        snprintf(at, sizeof "/65535", "/%d", rule->states);
    return result;
}
