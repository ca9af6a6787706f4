/*
 * Random cells. Each result is a pure function of its arguments, the same on any machine and in
 * any release. Keys come from random_cells_key(). An engine keeps what a failed call had done so
 * far.
 */
#pragma once

#include "tlife/engine/engine.h"

/* These numbers decide the cells, so they never change. */
typedef enum {
    RANDOM_FOR_FILL = 0,
    RANDOM_FOR_INIT = 1,
    RANDOM_FOR_RAIN = 2,
} RandomUse;

/* `occasion` is the generation for rain; otherwise it counts the uses, the command line's as 0. */
uint64_t random_cells_key(uint64_t seed, RandomUse use, uint64_t occasion);

/*
 * Replaces `area` by cells alive with probability `density`, by bands, so in little memory.
 * Whether a cell is alive depends on its position, not on the area around it.
 */
bool random_cells_fill(Engine *engine, Rect area, double density, uint64_t key,
                       const CancelFlag *cancel, Error *error);
/* The same cells as a pattern. Both refuse at once an area too large for memory. */
Pattern *random_cells_pattern(Rect area, double density, uint64_t key, const CancelFlag *cancel,
                              Error *error);
/* Brings `count` dead cells of `area`, which is inside the universe, to life; or all there are. */
bool random_cells_add(Engine *engine, Rect area, uint64_t count, uint64_t key,
                      const CancelFlag *cancel, Error *error);
