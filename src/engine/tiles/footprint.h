/* Estimates the memory that a pattern would need as tiles, without expanding its shared parts. */
#pragma once

#include "tlife/life/pattern.h"

typedef struct {
    /*
     * The number of 64x64 blocks that have cells, and the number that the pattern stores. A block
     * that is shared is stored once.
     */
    double blocks, distinct;
    /* An estimate of the memory for the tiles, and a lower bound on it. */
    double bytes, min_bytes;
} TilesFootprint;

/* Measures `cells` for a rule with this many states. Returns false if memory runs out. */
bool tiles_footprint(const Pattern *cells, int states, TilesFootprint *footprint);
