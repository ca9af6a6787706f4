/* The kernel's unit of work: a rectangle of blocks, taken several generations on at once. */
#pragma once

#include "../circuit.h"
#include "../simd/kernel_table.h"
#include "grid.h"

enum {
    /* In blocks. A row of them fits a word, and a column of vectors the first-level cache. */
    PATCH_MAX_WIDTH = 64,
    PATCH_MAX_HEIGHT = 16,
    /* No further than the next block. */
    PATCH_MAX_DEPTH = BLOCK_SIDE,
};

typedef struct {
    const Grid *grid;
    const Circuit *circuit;
    Rect blocks;
    /* In generations. Only 1 if the grid is twisted. */
    int depth;
    /* Aligned for any kernel, and of at least patch_scratch_bytes(). */
    uint64_t *scratch;
} Patch;

/* For each row of a patch's blocks, a bit for each. */
typedef struct {
    uint64_t changed[PATCH_MAX_HEIGHT], occupied[PATCH_MAX_HEIGHT];
} PatchReport;

/* Reads the front page and writes the patch's cells on the back one. `report` starts zeroed. */
typedef void PatchAdvance(const Patch *patch, PatchReport *report);
KERNEL_DECLARE(PatchAdvance, patch_advance);

/* Enough under any kernel for `width` by `height` blocks. */
static inline size_t patch_scratch_bytes(int64_t width, int64_t height, int planes)
{
    /* With the halo, rounded up to whole vectors and whole bands, and one vector more. */
    const int64_t lanes = KERNEL_ALIGNMENT / 8, words = width + 2 + lanes;
    const int64_t rows = height * BLOCK_SIDE + 2 * (int64_t)PATCH_MAX_DEPTH + 16;
    /* The living have a plane beside those of the states, and room to move in: see slab.h. */
    const int64_t copies = planes > 1 ? planes + 1 : 1, room = (PATCH_MAX_DEPTH / 8 + 1) * lanes;
    return (size_t)((copies * words + room) * rows) * sizeof(uint64_t);
}
