/*
 * HashLife's memory. It stores every distinct square of cells once, and identifies it by a number.
 *
 * A square of level n has 2^n cells a side. A square of LEAF_LEVEL is a leaf, which is one bitmap
 * for each bit plane of the state. A larger square is a node, which refers to four squares of the
 * level below. Both are kept in one array of 32-byte slots, in the order in which they were made,
 * and a square's number is the index of its first slot.
 *
 * Numbers change only in store_collect(). Addresses may also change in store_reserve().
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/life/quad.h"

#include <string.h>

typedef uint32_t SquareId;

/* The empty square of every level. Its slot is all zeros, so it reads as a node and as a leaf. */
#define EMPTY ((SquareId)0)
/* Stands for a result that has not been computed. */
#define UNKNOWN ((SquareId)UINT32_MAX)

enum {
    LEAF_LEVEL = 4,
    LEAF_SIDE = 1 << LEAF_LEVEL,
    /* The level of the whole plane, plus the two levels of padding that stepping it needs. */
    TOP_LEVEL = QUAD_MAX_LEVEL + 2,
    STEP_TAG_BITS = 28,
    /* The fewest free slots after a successful collection: enough for any work to make progress. */
    HEADROOM = 1024,
};

/* The four children of a node, indexed by QUAD_NW to QUAD_SE. */
typedef struct {
    SquareId at[4];
} Quadrants;

typedef struct {
    Quadrants children;
    /*
     * The cached results. `full` is the node's centre after the most generations that the node
     * determines, or UNKNOWN. `partial` is its centre after the step that `step_tag` encodes, and
     * is valid only if `step_tag` is not 0.
     */
    SquareId full, partial;
    /*
     * The population, or 0 until it is counted. If `has_large_population` is set, this is instead
     * the number of a leaf whose bits hold the 128-bit population.
     */
    uint32_t population;
    uint32_t step_tag : STEP_TAG_BITS;
    uint32_t has_large_population : 1;
    /* Whether a search has found this node since the last collection. */
    uint32_t reused : 1;
    /* A temporary mark for a traversal that must list each node once. It is otherwise 0. */
    uint32_t listed : 1;
} HashNode;

/* Bit x of rows[y] is the cell (x, y). */
typedef struct {
    uint16_t rows[LEAF_SIDE];
} LeafBitmap;

typedef union {
    HashNode node;
    LeafBitmap bitmap;
} StoreSlot;

/* How an operation that creates squares ended. */
typedef enum {
    OUTCOME_DONE,
    /* It was cancelled, or its deadline passed. */
    OUTCOME_STOPPED,
    /* The store cannot grow. The operation may succeed after a garbage collection. */
    OUTCOME_FULL,
    OUTCOME_NO_MEMORY,
} StoreOutcome;

typedef struct {
    StoreSlot *slots;
    /* The numbers of slots in use, allocated, and allowed by the memory limit. */
    uint32_t used, capacity, max_capacity;
    /*
     * `usable_capacity` equals `capacity` when the index is complete. While the index is being
     * rebuilt it is 0, and the slots from `indexed` on are not in the index yet.
     */
    uint32_t usable_capacity, indexed;
    /*
     * A hash table with linear probing. An entry is 0 if it is free. Otherwise the bits of
     * `square_mask` hold a square's number, and the other bits hold a tag from its hash.
     */
    uint32_t *index;
    uint32_t index_size, square_mask;
    /*
     * For each slot, one bit says whether it belongs to a leaf, and one is the collector's mark.
     * ranks[i] is the number of marks in the words before marks[i].
     */
    uint64_t *leaf_bits, *marks;
    uint32_t *ranks;
    int planes;
} SquareStore;

/*
 * Makes an empty store that grows as needed, up to `memory` bytes. Returns false if memory runs
 * out.
 */
bool store_init(SquareStore *store, int planes, uint64_t memory);
void store_free(SquareStore *store);

/* Grows the store and completes its index. Only store_reserve() should call this. */
StoreOutcome store_make_room(SquareStore *store, uint32_t slots, const CancelFlag *cancel);

/*
 * Makes sure that `slots` more slots are free. Call this before any function that creates a square.
 */
static inline StoreOutcome store_reserve(SquareStore *store, uint32_t slots,
                                         const CancelFlag *cancel)
{
    return store->used + slots <= store->usable_capacity ? OUTCOME_DONE
                                                         : store_make_room(store, slots, cancel);
}

/* Empties the index. The next store_reserve() rebuilds it. */
void store_clear_index(SquareStore *store);

/*
 * Collects garbage. It keeps the squares that `roots` point to, which may be UNKNOWN, and updates
 * the roots with their new numbers. With `keep_results` it also keeps the most useful cached
 * results. Returns OUTCOME_NO_MEMORY if too little space became free to be worth continuing.
 */
StoreOutcome store_collect(SquareStore *store, SquareId *const roots[], size_t count,
                           bool keep_results, const CancelFlag *cancel);

static inline HashNode *store_node(const SquareStore *store, SquareId square)
{
    return &store->slots[square].node;
}

/* Returns a leaf's bitmaps, one for each plane. */
static inline const LeafBitmap *store_bitmaps(const SquareStore *store, SquareId leaf)
{
    return &store->slots[leaf].bitmap;
}

static inline bool bit_at(const uint64_t *bits, uint32_t position)
{
    return bits[position / 64] >> (position % 64) & 1;
}

static inline void set_bit_at(uint64_t *bits, uint32_t position)
{
    bits[position / 64] |= UINT64_C(1) << (position % 64);
}

static inline bool quadrants_are_empty(Quadrants quadrants)
{
    return !(quadrants.at[0] | quadrants.at[1] | quadrants.at[2] | quadrants.at[3]);
}

/* The position in the index at which a search starts, and the tag that it looks for. */
typedef struct {
    uint32_t position, tag;
} IndexProbe;

/* The top bit of a tag is set for a leaf and clear for a node. */
#define LEAF_TAG (UINT32_C(1) << 31)

static inline uint64_t hash_pair(uint64_t a, uint64_t b)
{
    const uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15U) * (b ^ 0xBF58476D1CE4E5B9U);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * 0x94D049BB133111EBU;
}

static inline IndexProbe store_probe(const SquareStore *store, uint64_t hash, uint32_t kind)
{
    return (IndexProbe){(uint32_t)((hash >> 32) * store->index_size >> 32),
                        ((uint32_t)hash & ~store->square_mask & ~LEAF_TAG) | kind};
}

static inline IndexProbe store_node_probe(const SquareStore *store, Quadrants children)
{
    const SquareId *at = children.at;
    const uint64_t hash = hash_pair(at[0] | (uint64_t)at[1] << 32, at[2] | (uint64_t)at[3] << 32);
    return store_probe(store, hash, 0);
}

static inline uint32_t store_next_position(const SquareStore *store, uint32_t position)
{
    return position + 1 == store->index_size ? 0 : position + 1;
}

/* Does the work of store_join() for a caller that has already computed the probe. */
static inline SquareId store_join_at(SquareStore *store, Quadrants children, IndexProbe probe)
{
    if (quadrants_are_empty(children))
        return EMPTY;
    uint32_t position = probe.position;
    for (uint32_t entry; (entry = store->index[position]);
         position = store_next_position(store, position)) {
        const SquareId square = entry ^ probe.tag;
        if (square > store->square_mask)
            continue;
        HashNode *node = store_node(store, square);
        if (memcmp(&node->children, &children, sizeof children) == 0) {
            node->reused = true;
            return square;
        }
    }
    const SquareId square = store->used++;
    *store_node(store, square) = (HashNode){.children = children, .full = UNKNOWN};
    store->index[position] = square | probe.tag;
    return square;
}

/* Finds or creates the node with these children. It may use one reserved slot. */
static inline SquareId store_join(SquareStore *store, Quadrants children)
{
    return store_join_at(store, children, store_node_probe(store, children));
}

/* Finds or creates the leaf with these bitmaps. It may use one reserved slot for each plane. */
SquareId store_leaf(SquareStore *store, const LeafBitmap *bitmaps);
