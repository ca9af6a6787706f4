/* The state of a HashLife engine. hashlife.c explains the method. */
#pragma once

#include "leap.h"

#include "../backend.h"

typedef struct {
    Backend backend;
    uint64_t memory;
    Store store;
    LeafStepper stepper;
    /* Always counted, and `box` is its box, so that reading them takes no memory. */
    Tree tree;
    Rect box;

    /* The leap under way. It began `crawled` generations before `tree`. */
    Leap leap;
    uint64_t crawled;
    /* A single generation, taken when a call would otherwise end with no progress. */
    Leap crawl;
    /* The length of a leap under a deadline: a power of two. */
    uint64_t stride;
    /* The work of the last crawl, and the last leap's work that no other length could use. */
    uint64_t crawl_work, overhead;
    /* The work of all leaps since the last collection. */
    uint64_t full_work, partial_work;
} Hashlife;

/* Makes `tree` the engine's own, if it can be measured. On OUTCOME_FULL, collect and call again. */
Outcome hashlife_adopt(Hashlife *life, Tree tree, const CancelFlag *cancel);
/* Collects garbage, keeping the tree and the leaps under way. */
Outcome hashlife_collect(Hashlife *life, bool generous, const CancelFlag *cancel);
bool hashlife_no_memory(const Hashlife *life, Error *error);
bool hashlife_step(Backend *backend, uint64_t *generation, uint64_t target, const StepLimit *limit,
                   Error *error);
