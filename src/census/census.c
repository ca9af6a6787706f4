/* Which soups a census covers, and adding one census to another. */
#include "tlife/census/census.h"

#include "tlife/base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

SoupRange census_shard(uint64_t soups, uint64_t index, uint64_t count)
{
    return (SoupRange){(uint64_t)((uint128)soups * (index - 1) / count),
                       (uint64_t)((uint128)soups * index / count)};
}

static void join_neighbours(Census *census)
{
    size_t kept = 0;
    for (size_t i = 1; i < census->span_count; i++) {
        if (census->spans[kept].end == census->spans[i].first)
            census->spans[kept].end = census->spans[i].end;
        else
            census->spans[++kept] = census->spans[i];
    }
    census->span_count = kept + 1;
}

bool census_add_range(Census *census, SoupRange span, Error *error)
{
    if (span.first == span.end)
        return true;
    size_t place = 0;
    while (place < census->span_count && census->spans[place].end <= span.first)
        place++;
    if (place < census->span_count && census->spans[place].first < span.end)
        return error_set(error, "soups %" PRIu64 "-%" PRIu64 " would be counted twice",
                         MAX(span.first, census->spans[place].first),
                         MIN(span.end, census->spans[place].end) - 1);

    SoupRange *spans =
        memory_grow(census->spans, &census->span_capacity, census->span_count + 1, sizeof span);
    if (!spans)
        return error_no_memory(error);
    memmove(spans + place + 1, spans + place, (census->span_count++ - place) * sizeof span);
    spans[place] = span;
    census->spans = spans;
    join_neighbours(census);
    return true;
}

uint64_t census_soups(const Census *census)
{
    uint64_t soups = 0;
    for (size_t i = 0; i < census->span_count; i++)
        soups += census->spans[i].end - census->spans[i].first;
    return soups;
}

bool census_merge(Census *census, const Census *other, Error *error)
{
    if (!rule_equal(census->rule, other->rule))
        return error_set(error, "its rule is %s, not %s", rule_text(other->rule),
                         rule_text(census->rule));
    if (strcmp(census->root, other->root) != 0)
        return error_set(error, "its root is '%.100s', not '%.100s', so its soups are other soups",
                         other->root, census->root);
    if (object_counts_total(&other->counts) > UINT64_MAX - object_counts_total(&census->counts))
        return error_set(error, "that makes more objects than can be counted");
    for (size_t i = 0; i < other->span_count; i++)
        if (!census_add_range(census, other->spans[i], error))
            return false;
    return object_counts_merge(&census->counts, &other->counts) || error_no_memory(error);
}

void census_free(Census *census)
{
    rule_replace(&census->rule, NULL);
    object_counts_free(&census->counts);
    free(census->spans);
    census->spans = NULL;
    census->span_count = census->span_capacity = 0;
}
