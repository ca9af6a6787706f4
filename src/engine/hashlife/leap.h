/* A leap takes a tree forward by many generations at once. It can stop anywhere and go on later. */
#pragma once

#include "leaf.h"
#include "tree.h"

#include "tlife/engine/engine.h"

enum {
    /* A leap's length must fit a step tag: this many bits, shifted by any amount. */
    LEAP_PRECISION = STEP_TAG_BITS - 6,
    /* A node's result comes from those of nine squares, and then of four. */
    FRAME_RESULTS = 9 + 4,
    /* The most that leap_roots() gives. */
    LEAP_ROOTS = 1 + (TOP_LEVEL + 1) * (1 + FRAME_RESULTS),
};

/* What was known about a node when its leap stopped. */
typedef struct {
    Square node;
    uint64_t generations;
    Square results[FRAME_RESULTS];
} Frame;

typedef struct {
    /* Where it starts, and once `landed` where it ends. */
    Tree tree;
    bool landed;
    /* 0 if there is no leap. */
    uint64_t generations;
    /* The level that gives the cells room to spread. */
    int level;
    /* Results computed: those that serve any longer leap too, and those that serve this length. */
    uint64_t full_work, partial_work;
    /* The most generations in any one result computed. */
    uint64_t reach;
    /* The collections that it has needed. */
    uint64_t collections;
    Frame frames[TOP_LEVEL + 1];
} Leap;

/* The longest leap of up to `generations`. */
uint64_t leap_length(uint64_t generations);
/* `box` holds the tree's cells, and `generations` is from leap_length(). */
void leap_begin(Leap *leap, Tree tree, Rect box, uint64_t generations);
/*
 * Works until it has landed or `limit` ends it; the deadline counts once leap_work() has reached
 * `least_work`. The tree that it lands on is trimmed, but may be larger than the universe.
 */
Outcome leap_run(Leap *leap, Store *store, const LeafStepper *stepper, const StepLimit *limit,
                 uint64_t least_work);
/* Lists the squares that a collection must keep for it, and returns how many. */
size_t leap_roots(Leap *leap, Square *roots[LEAP_ROOTS]);

static inline uint64_t leap_work(const Leap *leap)
{
    return leap->full_work + leap->partial_work;
}
