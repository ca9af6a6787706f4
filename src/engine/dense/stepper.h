/* Advances a dense grid in passes, each of several generations over the blocks that are awake. */
#pragma once

#include "activity.h"
#include "plan.h"
#include "tlife/base/workers.h"
#include "tlife/engine/engine.h"

typedef struct {
    Grid *grid;
    const Circuit *circuit;
    PatchAdvance *advance;
    Plan plan;
    Activity activity;
    Workers *workers;
    char *scratch;
    /* B0: not even empty space is at rest. */
    bool fills_void;

    /* The latest pass. One that was cancelled stays open, and goes on if the next is the same. */
    int depth;
    bool is_open;
    uint64_t awake_count;
    atomic_int_fast64_t next_tile;
    const CancelFlag *cancel;
} Stepper;

uint128 stepper_bytes(const Grid *grid, const Plan *plan);
/* For an empty grid. stepper_free() follows, even if this fails. */
bool stepper_init(Stepper *stepper, Grid *grid, const Circuit *circuit, const Plan *plan,
                  Kernel kernel, bool fills_void);
void stepper_free(Stepper *stepper);

/* Says that the front page's cells in `blocks` have been replaced. */
void stepper_disturb(Stepper *stepper, Rect blocks);
/* Returns the generations done: `generations`, unless `limit` ends it. */
uint64_t stepper_run(Stepper *stepper, uint64_t generations, const StepLimit *limit);
