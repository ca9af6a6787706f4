/* One in every FRAME_INTERVAL generations of a pattern, each kept once it is computed. */
#pragma once

#include "evolution.h"

/* Successive frames show well-spread phases of the common periods, such as 30, 43, 46 and 60. */
enum { FRAME_INTERVAL = 37, MAX_FRAMES = 96 };

/* Start it zeroed but for items[0], which it owns, and `count`, which is then 1. */
typedef struct {
    Pattern *items[MAX_FRAMES];
    size_t count;
} Frames;

/* Returns frame `index`, which is below MAX_FRAMES. The result is borrowed. `scratch` must have the
 * pattern's boundary, and may be restarted. */
const Pattern *frames_get(Frames *frames, size_t index, Evolution *scratch);
void frames_free(Frames *frames);
