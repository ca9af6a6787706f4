/*
 * A leap advances a HashLife tree by many generations at once. It can be stopped at any point and
 * continued later.
 */
#pragma once

#include "leaf.h"
#include "tree.h"

#include "tlife/engine/engine.h"

enum {
    /*
     * A leap's length has at most this many significant bits, followed by any number of zeros, so
     * that it fits in a node's `step_tag`.
     */
    LEAP_PRECISION = STEP_TAG_BITS - 6,
    /* A node's result is computed from the results of nine squares, and then of four. */
    FRAME_RESULTS = 9 + 4,
    /* The most roots that leap_roots() lists. */
    LEAP_ROOTS = 1 + (TOP_LEVEL + 1) * (1 + FRAME_RESULTS),
};

/*
 * The intermediate results for the node in progress at one level. Those not yet known are UNKNOWN.
 */
typedef struct {
    SquareId node;
    uint64_t generations;
    SquareId results[FRAME_RESULTS];
} LeapFrame;

typedef struct {
    /*
     * The tree that the leap starts from or, once `is_finished` is set, the tree that it ends with.
     */
    HashTree tree;
    bool is_finished;
    /* The length of the leap, or 0 if no leap is in progress. */
    uint64_t generations;
    /* The level to which the tree is padded, so that its cells have space to spread. */
    int level;
    /*
     * The numbers of results computed: full ones, which any longer leap can reuse, and partial
     * ones, which suit only this length.
     */
    uint64_t full_work, partial_work;
    /* The most generations that any non-empty result computed so far covers. */
    uint64_t longest_result;
    /* The number of garbage collections during this leap. */
    uint64_t collections;
    LeapFrame frames[TOP_LEVEL + 1];
} Leap;

/* Returns the longest possible length of a leap that is not more than `generations`. */
uint64_t leap_length(uint64_t generations);
/*
 * Starts a leap. `box` must contain the tree's cells. `generations` must come from leap_length().
 */
void leap_begin(Leap *leap, HashTree tree, Rect box, uint64_t generations);
/*
 * Works on the leap until it finishes, the store is full, or `limit` stops it. The deadline is
 * ignored until leap_work() has reached `min_work`. The final tree has its empty margins removed,
 * but may still extend past the coordinate limit.
 */
StoreOutcome leap_run(Leap *leap, SquareStore *store, const LeafStepper *stepper,
                      const StepLimit *limit, uint64_t min_work);
/* Lists the squares that a garbage collection must keep for this leap, and returns their number. */
size_t leap_roots(Leap *leap, SquareId *roots[LEAP_ROOTS]);

static inline uint64_t leap_work(const Leap *leap)
{
    return leap->full_work + leap->partial_work;
}
