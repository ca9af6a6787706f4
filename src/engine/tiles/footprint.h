/*
 * Estimates the memory that the tiles engine would need for a pattern, without expanding the
 * pattern's shared parts. The engine's tiles are not the same shape as the pattern's blocks.
 */
#pragma once

#include "tlife/life/pattern.h"

typedef struct {
    /*
     * How many of the pattern's 64x64 blocks have cells, and how many of those it stores. A block
     * that is shared is stored once.
     */
    double blocks, distinct;
    /* An estimate of the memory for the tiles, and a lower bound on it. */
    double bytes, min_bytes;
} TilesFootprint;

/* Measures `cells` for a rule with this many states. Returns false if memory runs out. */
bool tiles_footprint(const Pattern *cells, int states, TilesFootprint *footprint);
