/* The memory behind the squares: how it grows, and the index that finds a square by its content. */
#include "store.h"

#include "tlife/base/memory.h"

_Static_assert(sizeof(Node) == sizeof(Bitmap), "a leaf's bitmaps must lie in consecutive slots");

enum {
    FIRST_CAPACITY = 2 * HEADROOM,
    /* Leaves one bit of an index entry for its kind and one for a tag. */
    MAX_CAPACITY = 1 << 30,
    /* Below this, growing by four saves time and wastes little. */
    SMALL_CAPACITY = 1 << 21,
    ENTRIES_PER_SLOT = 2,
    /* The slot, its share of the index, and a byte for its bits and its rank. */
    BYTES_PER_SLOT = sizeof(Slot) + ENTRIES_PER_SLOT * sizeof(uint32_t) + 1,
    INDEX_BATCH = 64,
};

/* One mapping holds the index, the leaf bits, the marks and the ranks. */
static size_t tables_size(size_t capacity)
{
    return capacity * ENTRIES_PER_SLOT * sizeof(uint32_t) +
           capacity / 64 * (2 * sizeof(uint64_t) + sizeof(uint32_t));
}

static void adopt_tables(Store *store, uint32_t *tables, uint32_t capacity)
{
    const uint32_t index_size = capacity * ENTRIES_PER_SLOT;
    uint64_t *leaf_bits = (uint64_t *)(tables + index_size);
    if (store->index)
        memcpy(leaf_bits, store->leaf_bits, store->capacity / 8);
    memory_unmap(store->index, tables_size(store->capacity));
    store->index = tables;
    store->index_size = index_size;
    store->square_mask = UINT32_MAX >> __builtin_clz(capacity - 1);
    store->leaf_bits = leaf_bits;
    store->marks = leaf_bits + capacity / 64;
    store->ranks = (uint32_t *)(store->marks + capacity / 64);
    store->capacity = capacity;
    store->ready = 0;
    store->indexed = (uint32_t)store->planes;
}

/* `capacity` is a multiple of 64. */
static bool grow_to(Store *store, uint32_t capacity)
{
    uint32_t *tables = memory_map(tables_size(capacity));
    Slot *slots =
        tables ? memory_remap(store->slots, store->capacity * sizeof(Slot), capacity * sizeof(Slot))
               : NULL;
    if (!slots) {
        memory_unmap(tables, tables_size(capacity));
        return false;
    }
    memory_prefer_huge_pages(slots, capacity * sizeof(Slot));
    memory_prefer_huge_pages(tables, tables_size(capacity));
    store->slots = slots;
    adopt_tables(store, tables, capacity);
    return true;
}

bool store_init(Store *store, int planes, uint64_t memory)
{
    const uint64_t most = CLAMP(memory / BYTES_PER_SLOT / 64 * 64, FIRST_CAPACITY, MAX_CAPACITY);
    *store = (Store){.planes = planes, .used = (uint32_t)planes, .most = (uint32_t)most};
    return grow_to(store, FIRST_CAPACITY);
}

void store_free(Store *store)
{
    memory_unmap(store->slots, store->capacity * sizeof(Slot));
    memory_unmap(store->index, tables_size(store->capacity));
}

void store_forget_index(Store *store)
{
    if (store->ready || store->indexed > (uint32_t)store->planes)
        memset(store->index, 0, store->index_size * sizeof *store->index);
    store->ready = 0;
    store->indexed = (uint32_t)store->planes;
}

static Probe leaf_probe(const Store *store, const Bitmap *bitmaps)
{
    uint64_t hash = 0;
    for (int plane = 0; plane < store->planes; plane++) {
        uint64_t words[4];
        memcpy(words, &bitmaps[plane], sizeof words);
        hash = hash_pair(hash_pair(words[0] ^ hash, words[1]), hash_pair(words[2], words[3]));
    }
    return store_probe(store, hash, LEAF_TAG);
}

static bool leaf_is(const Store *store, Square leaf, const Bitmap *bitmaps)
{
    for (int plane = 0; plane < store->planes; plane++)
        if (memcmp(store_bitmaps(store, leaf) + plane, &bitmaps[plane], sizeof *bitmaps) != 0)
            return false;
    return true;
}

Square store_leaf(Store *store, const Bitmap *bitmaps)
{
    if (leaf_is(store, EMPTY, bitmaps))
        return EMPTY;
    const Probe probe = leaf_probe(store, bitmaps);
    uint32_t place = probe.place;
    for (uint32_t entry; (entry = store->index[place]); place = store_next_place(store, place)) {
        const Square leaf = entry ^ probe.tag;
        if (leaf <= store->square_mask && leaf_is(store, leaf, bitmaps))
            return leaf;
    }
    const Square leaf = store->used;
    store->index[place] = leaf | probe.tag;
    for (int plane = 0; plane < store->planes; plane++) {
        set_bit_at(store->leaf_bits, store->used);
        store->slots[store->used++].bitmap = bitmaps[plane];
    }
    return leaf;
}

/* Several at a time, so that their cache misses overlap. */
static void index_batch(Store *store)
{
    Probe probes[INDEX_BATCH];
    int count = 0;
    Square square = store->indexed;
    for (; count < INDEX_BATCH && square < store->used; count++) {
        const bool leaf = bit_at(store->leaf_bits, square);
        probes[count] = leaf ? leaf_probe(store, store_bitmaps(store, square))
                             : store_node_probe(store, store_node(store, square)->children);
        probes[count].tag |= square;
        __builtin_prefetch(&store->index[probes[count].place], 1);
        square += leaf ? (uint32_t)store->planes : 1;
    }
    store->indexed = square;
    for (int i = 0; i < count; i++) {
        uint32_t place = probes[i].place;
        while (store->index[place])
            place = store_next_place(store, place);
        store->index[place] = probes[i].tag;
    }
}

static bool grow(Store *store)
{
    const uint64_t factor = store->capacity < SMALL_CAPACITY ? 4 : 2;
    return store->capacity < store->most &&
           grow_to(store, (uint32_t)MIN(store->capacity * factor, store->most));
}

Outcome store_make_room(Store *store, uint32_t slots, const CancelFlag *cancel)
{
    while (store->used + slots > store->capacity)
        if (!grow(store))
            return OUTCOME_FULL;
    while (!store->ready && store->indexed < store->used) {
        if (cancel_requested(cancel))
            return OUTCOME_STOPPED;
        index_batch(store);
    }
    store->ready = store->capacity;
    return OUTCOME_DONE;
}
