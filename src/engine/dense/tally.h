/* Population, box and samples of a dense grid, from counts redone only where it changed. */
#pragma once

#include "../simd/kernel_table.h"
#include "grid.h"

enum {
    /* A district is 16x16 blocks, and like them starts at a multiple of its side. */
    DISTRICT_LEVEL = BLOCK_LEVEL + 4,
    /* Blocks are counted this many abreast: a cache line. */
    COUNT_GROUP = 8,
};

/* The inner loops, which each kernel has its own build of. */
typedef struct {
    /* The populations of COUNT_GROUP blocks from `first` on; past the grid's edge, nonsense. */
    void (*count_blocks)(const Grid *grid, Point first, uint16_t counts[COUNT_GROUP]);
    /* Draws `cells`, within COUNT_GROUP blocks abreast, on a sample with dots smaller than one. */
    void (*sample_cells)(const Grid *grid, Rect cells, Sample *sample);
} TallyLoops;

KERNEL_DECLARE(const TallyLoops, tally_loops);

typedef struct {
    Grid *grid;
    const TallyLoops *loops;
    /* In districts, from the universe's own origin. */
    Rect districts;
    /* For each page of the grid. */
    struct {
        uint16_t *blocks;
        uint32_t *districts;
        uint64_t total;
    } counts[2];
} Tally;

uint128 tally_bytes(const Grid *grid);
/* For an empty grid. tally_free() follows, even if this fails. */
bool tally_init(Tally *tally, Grid *grid, Kernel kernel);
void tally_free(Tally *tally);

/* As their engine_ namesakes. */
Population tally_population(Tally *tally);
Rect tally_box(Tally *tally);
void tally_sample(Tally *tally, Sample *sample);
