/* Reads and writes Golly's MAP notation, which is a 3x3 rule's whole table encoded in base 64. */
#include "internal.h"

#include "tlife/base/base64.h"

#include <stdio.h>
#include <string.h>

/* The table has a bit for each arrangement of the centre and its neighbours. */
static size_t table_bytes(Neighbourhood neighbourhood)
{
    return ((size_t)2 << __builtin_popcount(neighbourhood_mask(neighbourhood))) / 8;
}

/* Exchanges the top row of a hexagonal block (NW, N) with its bottom row (S, SE). */
static unsigned reflect_hex_block(unsigned block)
{
    return (block & 0003) << 7 | (block & 0070) | (block & 0600) >> 7;
}

Rule3x3 rule3x3_hex_reflected(const Rule3x3 *rule)
{
    Rule3x3 reflected = *rule;
    if (rule->neighbourhood != NEIGHBOURS_HEXAGONAL)
        return reflected;
    memset(reflected.table, 0, sizeof reflected.table);
    for (unsigned block = 0; block < BLOCK_COUNT; block++)
        if (rule3x3_lives(rule, reflect_hex_block(block)))
            rule3x3_set_lives(&reflected, block);
    return reflected;
}

/*
 * Returns the index of `block` in a MAP table. The bits of the index, from the highest down, are
 * the centre and its neighbours in reading order, except that a hexagonal table has the bottom row
 * first. Golly's help does not say so, but LifeViewer and Golly's two-state algorithms agree on it.
 */
static unsigned map_index(const Rule3x3 *rule, unsigned block)
{
    if (rule->neighbourhood == NEIGHBOURS_HEXAGONAL)
        block = reflect_hex_block(block);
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
        const unsigned entry = map_index(rule, block);
        if (bytes[entry / 8] >> (7 - entry % 8) & 1)
            rule3x3_set_lives(rule, block);
    }
    rule3x3_summarise(rule);
}

const char *rule3x3_map_read(const char *text, Rule3x3 *rule)
{
    /* A slash is also a base-64 digit, so only the table's length shows where it ends. */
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
        const unsigned entry = map_index(rule, block);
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
