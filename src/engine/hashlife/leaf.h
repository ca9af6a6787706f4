/* Stepping the smallest squares, cell by cell. */
#pragma once

#include "store.h"

#include "../circuit.h"
#include "../simd/kernel_table.h"

/* Gives the bitmaps at the centre of four leaves, 1 to LEAF_SIDE / 2 generations later. */
typedef void LeafStep(const Circuit *circuit, const Bitmap *const leaves[4], int generations,
                      Bitmap *centre);

KERNEL_DECLARE(LeafStep, leaf_step);

typedef struct {
    Circuit circuit;
    LeafStep *step;
} LeafStepper;
