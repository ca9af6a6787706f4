/* Garbage collection: mark what stays, then slide it, in order, to the front of the store. */
#include "store.h"

enum {
    /* With less than this fraction free, nearly all the time would go into collecting. */
    LEAST_FREE_SHARE = 16,
};

typedef struct {
    Store *store;
    const CancelFlag *cancel;
    uint32_t marked, quota;
} Marker;

/* False at the quota or a cancel. Children come first, so whatever is marked is whole. */
static bool mark(Marker *marker, Square square)
{
    Store *store = marker->store;
    if (square == UNKNOWN || bit_at(store->marks, square))
        return true;
    uint32_t slots = (uint32_t)store->planes;
    if (square != EMPTY && !bit_at(store->leaf_bits, square)) {
        const Node *node = store_node(store, square);
        for (int quadrant = 0; quadrant < 4; quadrant++)
            if (!mark(marker, node->children.at[quadrant]))
                return false;
        if (node->populous && !mark(marker, node->population))
            return false;
        slots = 1;
    }
    if (marker->marked + slots > marker->quota || cancel_requested(marker->cancel))
        return false;
    for (uint32_t slot = 0; slot < slots; slot++)
        set_bit_at(store->marks, square + slot);
    marker->marked += slots;
    return true;
}

/* Marks nodes together with their results, newest first. */
static bool mark_results(Marker *marker, bool reused)
{
    const Store *store = marker->store;
    for (Square square = store->used - 1; square >= (uint32_t)store->planes; square--) {
        const Node *node = store_node(store, square);
        if (cancel_requested(marker->cancel))
            return false;
        if (bit_at(store->leaf_bits, square) || node->reused != reused ||
            (node->full == UNKNOWN && !node->step_tag))
            continue;
        if (!mark(marker, square) || !mark(marker, node->full) || !mark(marker, node->partial))
            return false;
    }
    return true;
}

static void rank_marks(Store *store)
{
    uint32_t rank = 0;
    for (uint32_t word = 0; word < store->capacity / 64; word++) {
        store->ranks[word] = rank;
        rank += (uint32_t)__builtin_popcountll(store->marks[word]);
    }
}

/* A square's next number is the count of marked slots before it. */
static Square renumbered(const Store *store, Square square)
{
    if (square == UNKNOWN || !bit_at(store->marks, square))
        return UNKNOWN;
    const uint64_t before = store->marks[square / 64] & ((UINT64_C(1) << (square % 64)) - 1);
    return store->ranks[square / 64] + (uint32_t)__builtin_popcountll(before);
}

static void renumber_node(const Store *store, Node *node)
{
    for (int quadrant = 0; quadrant < 4; quadrant++)
        node->children.at[quadrant] = renumbered(store, node->children.at[quadrant]);
    if (node->populous)
        node->population = renumbered(store, node->population);
    node->full = renumbered(store, node->full);
    node->partial = renumbered(store, node->partial);
    if (node->partial == UNKNOWN)
        node->step_tag = 0;
    node->reused = false;
}

static void compact(Store *store)
{
    uint32_t kept = 0;
    for (uint32_t word = 0; word < store->capacity / 64; word++) {
        const uint64_t leaves = store->leaf_bits[word];
        store->leaf_bits[word] = 0;
        for (uint64_t marks = store->marks[word]; marks; marks &= marks - 1, kept++) {
            const uint32_t bit = (uint32_t)__builtin_ctzll(marks);
            store->slots[kept] = store->slots[word * 64 + bit];
            if (leaves >> bit & 1)
                set_bit_at(store->leaf_bits, kept);
            else
                renumber_node(store, store_node(store, kept));
        }
    }
    store->used = kept;
}

Outcome store_collect(Store *store, Square *const roots[], size_t count, bool generous,
                      const CancelFlag *cancel)
{
    Marker marker = {store, cancel, 0, store->capacity};
    memset(store->marks, 0, store->capacity / 8);
    mark(&marker, EMPTY);
    for (size_t i = 0; i < count; i++)
        mark(&marker, *roots[i]);
    const uint32_t spare = store->capacity - MIN(marker.marked + HEADROOM, store->capacity);
    marker.quota = marker.marked + spare / 4 * 3;
    if (generous && mark_results(&marker, true))
        mark_results(&marker, false);
    if (cancel_requested(cancel))
        return OUTCOME_STOPPED;

    rank_marks(store);
    compact(store);
    for (size_t i = 0; i < count; i++)
        *roots[i] = renumbered(store, *roots[i]);
    store_forget_index(store);
    return spare < store->capacity / LEAST_FREE_SHARE ? OUTCOME_NO_MEMORY : OUTCOME_DONE;
}
