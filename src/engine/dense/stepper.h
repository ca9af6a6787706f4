/* Advances the dense grid in passes. Each pass computes several generations of the awake blocks. */
#pragma once

#include "activity.h"
#include "plan.h"
#include "tlife/base/workers.h"
#include "tlife/engine/engine.h"

typedef struct {
    Grid *grid;
    const Circuit *circuit;
    PatchAdvance *advance;
    PassPlan plan;
    BlockActivity activity;
    Workers *workers;
    char *scratch;
    /* Whether the rule has B0, under which even empty blocks change. */
    bool has_b0;

    /*
     * The state of the latest pass, whose `depth` is the number of generations that it advances. A
     * pass that was cancelled stays open, and is resumed if the next pass has the same depth and no
     * edit comes first.
     */
    int depth;
    bool is_open;
    uint64_t awake_count;
    atomic_int_fast64_t next_tile;
    const CancelFlag *cancel;
} GridStepper;

uint128 stepper_bytes(const Grid *grid, const PassPlan *plan);
/*
 * Sets up a stepper for an empty grid. Returns false if memory runs out. Call stepper_free() even
 * then.
 */
bool stepper_init(GridStepper *stepper, Grid *grid, const Circuit *circuit, const PassPlan *plan,
                  Kernel kernel, bool has_b0);
void stepper_free(GridStepper *stepper);

/* Tells the stepper that an edit replaces cells of the front buffer in `blocks`. */
void stepper_note_edit(GridStepper *stepper, Rect blocks);
/*
 * Advances the grid by `generations`, or fewer if `limit` ends the step. Returns the number done.
 */
uint64_t stepper_run(GridStepper *stepper, uint64_t generations, const StepLimit *limit);
