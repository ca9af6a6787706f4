/*
 * A rule of many states has far too many possible blocks of 3x3 cells to work out in advance, but a
 * pattern meets few of them. So each result is worked out when it is first needed, and then kept.
 *
 * Most rules tell only a few classes of states apart in each neighbour. If the combinations of
 * classes are few enough, each has a byte of its own in a direct table. Otherwise the results go
 * into a hash table, where an entry is one word that holds both its key and its result. Either way
 * an entry is read and written at once, so threads need no lock.
 */
#include "cache.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    /* A word has room for three indexes into the direct table. */
    INDEX_BITS = 21,
    /* A bucket has two entries. Its index is part of the key, so that the rest fits in an entry. */
    BUCKET_BITS = 17,
    HASHED_BYTES = 2 * sizeof(uint64_t) << BUCKET_BITS,
};

struct TransitionCache {
    const Evaluator *evaluator;
    StateClasses classes;
    void *pages;
    size_t bytes;
    /* One of these points to `pages`. A byte of `direct` is 1 more than the result, or 0. */
    _Atomic uint8_t *direct;
    _Atomic uint64_t *hashed;
    /*
     * What a state in the row above, the same row and the row below adds to three cells' indexes in
     * `direct`. From the low bits up, those cells are left of it, in its column, and right of it.
     */
    uint64_t index_parts[3][RULE_MAX_STATES];
    /* In a word that holds the eight cells around a cell, each input's place, and all of those. */
    uint8_t shifts[MAX_INPUTS];
    uint64_t neighbour_mask;
};

/* The bytes of such a word are the row above, the row below, and the cells left and right. */
static uint8_t shift_of(int dx, int dy)
{
    return (uint8_t)(8 * (dy < 0 ? 1 + dx : dy > 0 ? 4 + dx : dx < 0 ? 6 : 7));
}

/* Where a result is kept. An entry is the tag with the result in its low byte. */
typedef struct {
    _Atomic uint64_t *bucket;
    uint64_t tag;
} CachePlace;

static inline CachePlace place_of(const TransitionCache *cache, uint8_t centre, uint64_t around)
{
    /* For one centre, no two words have the same hash. */
    const uint64_t hash =
        (around ^ around >> 29 ^ (uint64_t)centre << 20) * UINT64_C(0x9E3779B97F4A7C15);
    return (CachePlace){.bucket = cache->hashed + 2 * (hash >> (64 - BUCKET_BITS)),
                        .tag = hash << BUCKET_BITS | 1U << 16 | (uint64_t)centre << 8};
}

/* Returns a number above UINT8_MAX unless the entry holds the result. */
static inline uint64_t read_entry(CachePlace place, int entry)
{
    return atomic_load_explicit(&place.bucket[entry], memory_order_relaxed) ^ place.tag;
}

static void sort_neighbours(uint8_t *inputs, int count)
{
    for (int i = 2; i <= count; i++) {
        const uint8_t state = inputs[i];
        int at = i;
        for (; at > 1 && inputs[at - 1] > state; at--)
            inputs[at] = inputs[at - 1];
        inputs[at] = state;
    }
}

static uint8_t find_hashed(const TransitionCache *cache, uint8_t centre, uint64_t around);

/* Of all the neighbours that must give the same result, only one set reaches the evaluator. */
static uint8_t evaluate_hashed(const TransitionCache *cache, uint8_t centre, uint64_t around)
{
    const Evaluator *evaluator = cache->evaluator;
    const int count = evaluator->neighbourhood->neighbours;
    uint8_t inputs[MAX_INPUTS] = {cache->classes.lowest[0][centre]};
    for (int i = 1; i <= count; i++)
        inputs[i] = cache->classes.lowest[i][(uint8_t)(around >> cache->shifts[i])];
    if (evaluator->is_totalistic)
        sort_neighbours(inputs, count);
    uint64_t simplest = 0;
    for (int i = 1; i <= count; i++)
        simplest |= (uint64_t)inputs[i] << cache->shifts[i];
    return simplest == around ? evaluator->next(evaluator, inputs)
                              : find_hashed(cache, centre, simplest);
}

__attribute__((noinline)) static uint8_t find_hashed(const TransitionCache *cache, uint8_t centre,
                                                     uint64_t around)
{
    const CachePlace place = place_of(cache, centre, around);
    const uint64_t newer = read_entry(place, 0), older = read_entry(place, 1);
    if (newer <= UINT8_MAX || older <= UINT8_MAX)
        return (uint8_t)(newer <= UINT8_MAX ? newer : older);
    const uint8_t next = evaluate_hashed(cache, centre, around);
    atomic_store_explicit(&place.bucket[1], newer ^ place.tag, memory_order_relaxed);
    atomic_store_explicit(&place.bucket[0], place.tag | next, memory_order_relaxed);
    return next;
}

static void next_states_hashed(const TransitionCache *cache, CellRow row, uint8_t *restrict next)
{
    const uint8_t *up = row.first - row.stride, *down = row.first + row.stride;
    /* The three cells above and the three below, as they are before sliding one to the right. */
    uint64_t rows = (uint64_t)up[-1] << 8 | (uint64_t)up[0] << 16 | (uint64_t)down[-1] << 32 |
                    (uint64_t)down[0] << 40;
    for (int i = 0; i < row.count; i++) {
        rows = (rows >> 8 & UINT64_C(0xFFFF00FFFF)) | (uint64_t)up[i + 1] << 16 |
               (uint64_t)down[i + 1] << 40;
        const uint64_t around =
            (rows | (uint64_t)row.first[i - 1] << 48 | (uint64_t)row.first[i + 1] << 56) &
            cache->neighbour_mask;
        const uint64_t known = read_entry(place_of(cache, row.first[i], around), 0);
        next[i] = known <= UINT8_MAX ? (uint8_t)known : find_hashed(cache, row.first[i], around);
    }
}

__attribute__((noinline)) static uint8_t
evaluate_direct(const TransitionCache *cache, const uint8_t *cell, ptrdiff_t stride, size_t index)
{
    const Evaluator *evaluator = cache->evaluator;
    const TableNeighbourhood *neighbourhood = evaluator->neighbourhood;
    uint8_t inputs[MAX_INPUTS] = {0};
    for (int i = 0; i <= neighbourhood->neighbours; i++) {
        const ptrdiff_t offset = neighbourhood->inputs[i].dy * stride + neighbourhood->inputs[i].dx;
        inputs[i] = cache->classes.lowest[i][cell[offset]];
    }
    const uint8_t next = evaluator->next(evaluator, inputs);
    atomic_store_explicit(&cache->direct[index], (uint8_t)(next + 1), memory_order_relaxed);
    return next;
}

static inline uint64_t column_parts(const TransitionCache *cache, const uint8_t *cell,
                                    ptrdiff_t stride)
{
    return cache->index_parts[0][cell[-stride]] + cache->index_parts[1][cell[0]] +
           cache->index_parts[2][cell[stride]];
}

static void next_states_direct(const TransitionCache *cache, CellRow row, uint8_t *restrict next)
{
    const _Atomic uint8_t *direct = cache->direct;
    uint64_t indexes = (column_parts(cache, row.first - 1, row.stride) >> INDEX_BITS) +
                       column_parts(cache, row.first, row.stride);
    for (int i = 0; i < row.count; i++) {
        indexes = (indexes >> INDEX_BITS) + column_parts(cache, row.first + i + 1, row.stride);
        const size_t index = indexes & ((1U << INDEX_BITS) - 1);
        const uint8_t known = atomic_load_explicit(&direct[index], memory_order_relaxed);
        next[i] = __builtin_expect(known, 1)
                      ? (uint8_t)(known - 1)
                      : evaluate_direct(cache, row.first + i, row.stride, index);
    }
}

void transition_cache_next_states(const TransitionCache *cache, CellRow row, uint8_t *next)
{
    if (cache->direct)
        next_states_direct(cache, row, next);
    else
        next_states_hashed(cache, row, next);
}

/* Fills in `index_parts`. Returns the size of the direct table, or 0 if it would be too large. */
static size_t plan_direct_table(TransitionCache *cache)
{
    const Evaluator *evaluator = cache->evaluator;
    size_t size = 1;
    for (int i = 0; i <= evaluator->neighbourhood->neighbours; i++) {
        const int shift = INDEX_BITS * (1 - evaluator->neighbourhood->inputs[i].dx);
        uint64_t *parts = cache->index_parts[1 + evaluator->neighbourhood->inputs[i].dy];
        uint64_t numbers[RULE_MAX_STATES] = {0}, count = 0;
        for (int state = 0; state < evaluator->states; state++) {
            const uint8_t lowest = cache->classes.lowest[i][state];
            numbers[state] = lowest == state ? count++ : numbers[lowest];
            parts[state] += numbers[state] * size << shift;
        }
        size *= count;
        if (size > 1U << INDEX_BITS)
            return 0;
    }
    return evaluator->states < RULE_MAX_STATES ? size : 0;
}

/* The cell itself has a class for each state, since a cell that matches nothing stays as it is. */
static void find_classes(TransitionCache *cache)
{
    const Evaluator *evaluator = cache->evaluator;
    if (evaluator->classify)
        evaluator->classify(evaluator, &cache->classes);
    for (int i = 0; i < (evaluator->classify ? 1 : MAX_INPUTS); i++)
        for (int state = 0; state < evaluator->states; state++)
            cache->classes.lowest[i][state] = (uint8_t)state;
}

void state_classes_split(uint8_t *lowest, const uint32_t *marks, int states)
{
    /* Going down leaves the classes of the lower states as they were until they are read. */
    for (int state = states - 1; state > 0; state--) {
        int first = lowest[state];
        while (lowest[first] != lowest[state] || marks[first] != marks[state])
            first++;
        lowest[state] = (uint8_t)first;
    }
}

TransitionCache *transition_cache_create(const Evaluator *evaluator)
{
    TransitionCache *cache = memory_zeroed(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->evaluator = evaluator;
    const TableNeighbourhood *neighbourhood = evaluator->neighbourhood;
    for (int i = 1; i <= neighbourhood->neighbours; i++) {
        cache->shifts[i] = shift_of(neighbourhood->inputs[i].dx, neighbourhood->inputs[i].dy);
        cache->neighbour_mask |= (uint64_t)UINT8_MAX << cache->shifts[i];
    }
    find_classes(cache);
    const size_t direct_bytes = plan_direct_table(cache);
    cache->bytes = direct_bytes ? direct_bytes : HASHED_BYTES;
    cache->pages = memory_map(cache->bytes);
    if (!cache->pages) {
        free(cache);
        return NULL;
    }
    memory_prefer_huge_pages(cache->pages, cache->bytes);
    if (direct_bytes)
        cache->direct = cache->pages;
    else
        cache->hashed = cache->pages;
    return cache;
}

void transition_cache_destroy(TransitionCache *cache)
{
    if (cache)
        memory_unmap(cache->pages, cache->bytes);
    free(cache);
}
