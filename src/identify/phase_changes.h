/* The phases of an object that is being measured, and what changes between two of them. */
#pragma once

#include "measure_limit.h"

typedef struct {
    Point corner;
    Bitplanes cells;
} IndexedBlock;

/* The cells of one phase, with a hash table that finds a block far faster than the quadtree does.
 */
typedef struct {
    Pattern *cells;
    IndexedBlock *blocks;
    size_t count, capacity;
    /* Each is 0, or 1 + an index in `blocks`. Their number is a power of two. */
    uint32_t *slots;
    size_t slot_count;
} Phase;

/*
 * Makes `phase`, which starts zeroed, hold `cells` instead of what it held. It takes over the
 * reference. Returns false if the limit is reached, and the phase can then only be freed.
 */
bool phase_set(Phase *phase, Pattern *cells, MeasureLimit *limit);
/* Returns the block whose top-left cell is `corner`. An empty block has no planes. */
Bitplanes phase_block(const Phase *phase, Point corner);
void phase_free(Phase *phase);

/* A 64x64 block in which two phases differ. */
typedef struct {
    Point corner;
    /* The bits that differ in each plane, laid out as in Bitplanes. */
    int planes;
    uint64_t flipped[MAX_PLANES * BLOCK_SIDE];
    /* The cells whose states differ. */
    uint64_t cells[BLOCK_SIDE];
    /* The columns and the rows that have any such cell, as bits. */
    uint64_t columns, rows;
} BlockChange;

typedef bool ChangeVisitor(void *context, const BlockChange *change);

/* Visits each block that differs. Returns false as soon as `visit` does or `limit` is reached. */
bool each_block_change(const Phase *before, const Phase *after, MeasureLimit *limit,
                       ChangeVisitor *visit, void *context);
