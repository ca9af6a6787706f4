/* Keeps track of which soups a census covers, and merges one census into another. */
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

static void join_adjacent_ranges(Census *census)
{
    size_t kept = 0;
    for (size_t i = 1; i < census->range_count; i++) {
        if (census->ranges[kept].end == census->ranges[i].first)
            census->ranges[kept].end = census->ranges[i].end;
        else
            census->ranges[++kept] = census->ranges[i];
    }
    census->range_count = kept + 1;
}

bool census_add_range(Census *census, SoupRange range, Error *error)
{
    if (range.first == range.end)
        return true;
    size_t index = 0;
    while (index < census->range_count && census->ranges[index].end <= range.first)
        index++;
    if (index < census->range_count && census->ranges[index].first < range.end)
        return error_set(error, "soups %" PRIu64 "-%" PRIu64 " would be counted twice",
                         MAX(range.first, census->ranges[index].first),
                         MIN(range.end, census->ranges[index].end) - 1);

    SoupRange *ranges =
        memory_grow(census->ranges, &census->range_capacity, census->range_count + 1, sizeof range);
    if (!ranges)
        return error_no_memory(error);
    memmove(ranges + index + 1, ranges + index, (census->range_count++ - index) * sizeof range);
    ranges[index] = range;
    census->ranges = ranges;
    join_adjacent_ranges(census);
    return true;
}

uint64_t census_soups(const Census *census)
{
    uint64_t soups = 0;
    for (size_t i = 0; i < census->range_count; i++)
        soups += census->ranges[i].end - census->ranges[i].first;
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
    for (size_t i = 0; i < other->range_count; i++)
        if (!census_add_range(census, other->ranges[i], error))
            return false;
    return object_counts_merge(&census->counts, &other->counts) || error_no_memory(error);
}

void census_free(Census *census)
{
    rule_replace(&census->rule, NULL);
    object_counts_free(&census->counts);
    free(census->ranges);
    census->ranges = NULL;
    census->range_count = census->range_capacity = 0;
}
