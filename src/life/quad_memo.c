/* Implements QuadMemo, a hash table with linear probing that maps a few words to one word. */
#include "tlife/life/quad.h"

#include "tlife/base/memory.h"
#include "tlife/base/random.h"

#include <stdlib.h>
#include <string.h>

typedef struct QuadMemoEntry {
    QuadKey key;
    uintptr_t value;
    bool used;
} QuadMemoEntry;

/* Returns the entry that holds `key`, or else the unused entry where it belongs. */
static QuadMemoEntry *slot_for(const QuadMemo *memo, QuadKey key)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < LENGTH(key.words); i++)
        hash = (hash + key.words[i]) * 0x9E3779B97F4A7C15U;
    for (size_t index = (size_t)random_mix(hash);; index++) {
        QuadMemoEntry *entry = &memo->entries[index & (memo->capacity - 1)];
        if (!entry->used || memcmp(&entry->key, &key, sizeof key) == 0)
            return entry;
    }
}

static bool grow(QuadMemo *memo)
{
    QuadMemo grown = {.count = memo->count, .capacity = MAX(memo->capacity * 2, 16)};
    grown.entries = memory_zeroed(grown.capacity, sizeof(QuadMemoEntry));
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < memo->capacity; i++)
        if (memo->entries[i].used)
            *slot_for(&grown, memo->entries[i].key) = memo->entries[i];
    free(memo->entries);
    *memo = grown;
    return true;
}

bool quad_memo_find(const QuadMemo *memo, QuadKey key, uintptr_t *value)
{
    const QuadMemoEntry *entry = memo->count ? slot_for(memo, key) : NULL;
    if (!entry || !entry->used)
        return false;
    *value = entry->value;
    return true;
}

bool quad_memo_add(QuadMemo *memo, QuadKey key, uintptr_t value)
{
    if (memo->count >= memo->capacity / 4 * 3 && !grow(memo))
        return false;
    QuadMemoEntry *entry = slot_for(memo, key);
    memo->count += !entry->used;
    *entry = (QuadMemoEntry){key, value, true};
    return true;
}

void quad_memo_free(QuadMemo *memo)
{
    free(memo->entries);
    *memo = (QuadMemo){0};
}

bool quad_memo_find_quad(const QuadMemo *memo, QuadKey key, Quad **quad)
{
    uintptr_t value;
    if (!quad_memo_find(memo, key, &value))
        return false;
    *quad = quad_retain((const Quad *)value);
    return true;
}

Quad *quad_memo_keep(QuadMemo *memo, QuadKey key, Quad *quad, bool *failed)
{
    if (quad_memo_add(memo, key, (uintptr_t)quad))
        quad_retain(quad);
    else
        *failed = true;
    return quad;
}

void quad_memo_free_quads(QuadMemo *memo)
{
    for (size_t i = 0; i < memo->capacity; i++)
        quad_release((Quad *)memo->entries[i].value);
    quad_memo_free(memo);
}
