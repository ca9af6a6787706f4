/*
 * Allocates and grows HashLife's store of squares, and maintains the hash index that finds a square
 * by its contents.
 */
#include "store.h"

#include "tlife/base/memory.h"

_Static_assert(sizeof(HashNode) == sizeof(LeafBitmap),
               "a leaf's bitmaps must lie in consecutive slots");

enum {
    FIRST_CAPACITY = 2 * HEADROOM,
    /* At this capacity, an index entry still has one bit for LEAF_TAG and one bit of the hash. */
    MAX_CAPACITY = 1 << 30,
    /*
     * Below this capacity the store grows by a factor of four, which saves time and wastes little.
     */
    SMALL_CAPACITY = 1 << 21,
    ENTRIES_PER_SLOT = 2,
    /*
     * The memory for each slot: the slot itself, its index entries, and a byte for its bits and
     * rank.
     */
    BYTES_PER_SLOT = sizeof(StoreSlot) + ENTRIES_PER_SLOT * sizeof(uint32_t) + 1,
    INDEX_BATCH = 64,
};

/*
 * Returns the size of the one mapping that holds the index, the leaf bits, the marks and the ranks.
 */
static size_t tables_size(size_t capacity)
{
    return capacity * ENTRIES_PER_SLOT * sizeof(uint32_t) +
           capacity / 64 * (2 * sizeof(uint64_t) + sizeof(uint32_t));
}

static void replace_tables(SquareStore *store, uint32_t *tables, uint32_t capacity)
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
    store->usable_capacity = 0;
    store->indexed = (uint32_t)store->planes;
}

/* Grows the store to `capacity`, which must be a multiple of 64. The index is then empty. */
static bool grow_to(SquareStore *store, uint32_t capacity)
{
    uint32_t *tables = memory_map(tables_size(capacity));
    StoreSlot *slots = tables ? memory_remap(store->slots, store->capacity * sizeof(StoreSlot),
                                             capacity * sizeof(StoreSlot))
                              : NULL;
    if (!slots) {
        memory_unmap(tables, tables_size(capacity));
        return false;
    }
    memory_prefer_huge_pages(slots, capacity * sizeof(StoreSlot));
    memory_prefer_huge_pages(tables, tables_size(capacity));
    store->slots = slots;
    replace_tables(store, tables, capacity);
    return true;
}

bool store_init(SquareStore *store, int planes, uint64_t memory)
{
    const uint64_t max_capacity =
        CLAMP(memory / BYTES_PER_SLOT / 64 * 64, FIRST_CAPACITY, MAX_CAPACITY);
    *store = (SquareStore){
        .planes = planes, .used = (uint32_t)planes, .max_capacity = (uint32_t)max_capacity};
    return grow_to(store, FIRST_CAPACITY);
}

void store_free(SquareStore *store)
{
    memory_unmap(store->slots, store->capacity * sizeof(StoreSlot));
    memory_unmap(store->index, tables_size(store->capacity));
}

void store_clear_index(SquareStore *store)
{
    if (store->usable_capacity || store->indexed > (uint32_t)store->planes)
        memset(store->index, 0, store->index_size * sizeof *store->index);
    store->usable_capacity = 0;
    store->indexed = (uint32_t)store->planes;
}

static IndexProbe leaf_probe(const SquareStore *store, const LeafBitmap *bitmaps)
{
    uint64_t hash = 0;
    for (int plane = 0; plane < store->planes; plane++) {
        uint64_t words[4];
        memcpy(words, &bitmaps[plane], sizeof words);
        hash = hash_pair(hash_pair(words[0] ^ hash, words[1]), hash_pair(words[2], words[3]));
    }
    return store_probe(store, hash, LEAF_TAG);
}

static bool leaf_is(const SquareStore *store, SquareId leaf, const LeafBitmap *bitmaps)
{
    for (int plane = 0; plane < store->planes; plane++)
        if (memcmp(store_bitmaps(store, leaf) + plane, &bitmaps[plane], sizeof *bitmaps) != 0)
            return false;
    return true;
}

SquareId store_leaf(SquareStore *store, const LeafBitmap *bitmaps)
{
    if (leaf_is(store, EMPTY, bitmaps))
        return EMPTY;
    const IndexProbe probe = leaf_probe(store, bitmaps);
    uint32_t position = probe.position;
    for (uint32_t entry; (entry = store->index[position]);
         position = store_next_position(store, position)) {
        const SquareId leaf = entry ^ probe.tag;
        if (leaf <= store->square_mask && leaf_is(store, leaf, bitmaps))
            return leaf;
    }
    const SquareId leaf = store->used;
    store->index[position] = leaf | probe.tag;
    for (int plane = 0; plane < store->planes; plane++) {
        set_bit_at(store->leaf_bits, store->used);
        store->slots[store->used++].bitmap = bitmaps[plane];
    }
    return leaf;
}

/* Adds the next squares to the index, several at a time so that their cache misses overlap. */
static void index_batch(SquareStore *store)
{
    IndexProbe probes[INDEX_BATCH];
    int count = 0;
    SquareId square = store->indexed;
    for (; count < INDEX_BATCH && square < store->used; count++) {
        const bool leaf = bit_at(store->leaf_bits, square);
        probes[count] = leaf ? leaf_probe(store, store_bitmaps(store, square))
                             : store_node_probe(store, store_node(store, square)->children);
        probes[count].tag |= square;
        __builtin_prefetch(&store->index[probes[count].position], 1);
        square += leaf ? (uint32_t)store->planes : 1;
    }
    store->indexed = square;
    for (int i = 0; i < count; i++) {
        uint32_t position = probes[i].position;
        while (store->index[position])
            position = store_next_position(store, position);
        store->index[position] = probes[i].tag;
    }
}

static bool grow(SquareStore *store)
{
    const uint64_t factor = store->capacity < SMALL_CAPACITY ? 4 : 2;
    return store->capacity < store->max_capacity &&
           grow_to(store, (uint32_t)MIN(store->capacity * factor, store->max_capacity));
}

StoreOutcome store_make_room(SquareStore *store, uint32_t slots, const CancelFlag *cancel)
{
    while (store->used + slots > store->capacity)
        if (!grow(store))
            return OUTCOME_FULL;
    while (!store->usable_capacity && store->indexed < store->used) {
        if (cancel_requested(cancel))
            return OUTCOME_STOPPED;
        index_batch(store);
    }
    store->usable_capacity = store->capacity;
    return OUTCOME_DONE;
}
