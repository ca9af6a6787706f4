/*
 * Every distinct square of cells, stored once and known by its number.
 *
 * A square of level n has 2^n cells a side. At LEAF_LEVEL it is a bitmap for each plane of the
 * state, and above that a node of four squares. Both live in one array of 32-byte slots, in the
 * order they were made. Numbers change only in store_collect(), addresses also in store_reserve().
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/life/quad.h"

#include <string.h>

typedef uint32_t Square;

/* The empty square of every level. Its slot is all zeros, so it reads as a node and as a leaf. */
#define EMPTY ((Square)0)
#define UNKNOWN ((Square)UINT32_MAX)

enum {
    LEAF_LEVEL = 4,
    LEAF_SIDE = 1 << LEAF_LEVEL,
    /* The universe, and two levels of margin to step it in. */
    TOP_LEVEL = QUAD_MAX_LEVEL + 2,
    STEP_TAG_BITS = 28,
    /* The slots that a collection frees at the least: enough for any work to resume and advance. */
    HEADROOM = 1024,
};

/* In the order of QUAD_NW to QUAD_SE. */
typedef struct {
    Square at[4];
} Quartet;

typedef struct {
    Quartet children;
    /* Its centre after the most generations that it determines, and after `step_tag`'s. */
    Square full, partial;
    /* 0 until counted. If `populous`, this is a leaf whose bits are the number. */
    uint32_t population;
    uint32_t step_tag : STEP_TAG_BITS;
    uint32_t populous : 1;
    /* Whether it has been looked up since the last collection. */
    uint32_t reused : 1;
    /* Clear, except during a walk that must meet each node once. */
    uint32_t listed : 1;
} Node;

/* Bit x of rows[y] is the cell (x, y). */
typedef struct {
    uint16_t rows[LEAF_SIDE];
} Bitmap;

typedef union {
    Node node;
    Bitmap bitmap;
} Slot;

/* How work that makes squares ended. */
typedef enum {
    OUTCOME_DONE,
    OUTCOME_STOPPED,
    /* It may succeed after a collection. */
    OUTCOME_FULL,
    OUTCOME_NO_MEMORY,
} Outcome;

typedef struct {
    Slot *slots;
    uint32_t used, capacity, most;
    /* `capacity`, or 0 while the index lacks the slots from `indexed` on. */
    uint32_t ready, indexed;
    /* Open addressing. An entry is 0, or a square in `square_mask` and a tag in the other bits. */
    uint32_t *index;
    uint32_t index_size, square_mask;
    /* A bit for each slot, and the collector's count of marks before each word of them. */
    uint64_t *leaf_bits, *marks;
    uint32_t *ranks;
    int planes;
} Store;

/* Takes no more than `memory` bytes, and those as needed. False when out of memory. */
bool store_init(Store *store, int planes, uint64_t memory);
void store_free(Store *store);

/* The slow half of store_reserve(). */
Outcome store_make_room(Store *store, uint32_t slots, const CancelFlag *cancel);

/* Makes sure of room for `slots` more. Whatever makes a square needs this first. */
static inline Outcome store_reserve(Store *store, uint32_t slots, const CancelFlag *cancel)
{
    return store->used + slots <= store->ready ? OUTCOME_DONE
                                               : store_make_room(store, slots, cancel);
}

/* Empties the index, for the next store_reserve() to fill again. */
void store_forget_index(Store *store);

/*
 * Keeps the squares that `roots` point to, which may be UNKNOWN, and renumbers them. If `generous`,
 * the most useful of the rest stay too. OUTCOME_NO_MEMORY if too little came free to be worth
 * using.
 */
Outcome store_collect(Store *store, Square *const roots[], size_t count, bool generous,
                      const CancelFlag *cancel);

static inline Node *store_node(const Store *store, Square square)
{
    return &store->slots[square].node;
}

/* One bitmap for each plane. */
static inline const Bitmap *store_bitmaps(const Store *store, Square leaf)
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

static inline bool quartet_is_empty(Quartet quartet)
{
    return !(quartet.at[0] | quartet.at[1] | quartet.at[2] | quartet.at[3]);
}

/* Where in the index a search starts, and the tag that it looks for. */
typedef struct {
    uint32_t place, tag;
} Probe;

/* The tag's top bit tells leaves from nodes. */
#define LEAF_TAG (UINT32_C(1) << 31)

static inline uint64_t hash_pair(uint64_t a, uint64_t b)
{
    const uint128 product = (uint128)(a ^ 0x9E3779B97F4A7C15U) * (b ^ 0xBF58476D1CE4E5B9U);
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) * 0x94D049BB133111EBU;
}

static inline Probe store_probe(const Store *store, uint64_t hash, uint32_t kind)
{
    return (Probe){(uint32_t)((hash >> 32) * store->index_size >> 32),
                   ((uint32_t)hash & ~store->square_mask & ~LEAF_TAG) | kind};
}

static inline Probe store_node_probe(const Store *store, Quartet children)
{
    const Square *at = children.at;
    const uint64_t hash = hash_pair(at[0] | (uint64_t)at[1] << 32, at[2] | (uint64_t)at[3] << 32);
    return store_probe(store, hash, 0);
}

static inline uint32_t store_next_place(const Store *store, uint32_t place)
{
    return place + 1 == store->index_size ? 0 : place + 1;
}

/* store_join(), for a caller that has the probe already. */
static inline Square store_join_at(Store *store, Quartet children, Probe probe)
{
    if (quartet_is_empty(children))
        return EMPTY;
    uint32_t place = probe.place;
    for (uint32_t entry; (entry = store->index[place]); place = store_next_place(store, place)) {
        const Square square = entry ^ probe.tag;
        if (square > store->square_mask)
            continue;
        Node *node = store_node(store, square);
        if (memcmp(&node->children, &children, sizeof children) == 0) {
            node->reused = true;
            return square;
        }
    }
    const Square square = store->used++;
    *store_node(store, square) = (Node){.children = children, .full = UNKNOWN};
    store->index[place] = square | probe.tag;
    return square;
}

/* The node with these children. Takes up to one slot. */
static inline Square store_join(Store *store, Quartet children)
{
    return store_join_at(store, children, store_node_probe(store, children));
}

/* The leaf with these bitmaps, one for each plane. Takes up to a slot for each. */
Square store_leaf(Store *store, const Bitmap *bitmaps);
