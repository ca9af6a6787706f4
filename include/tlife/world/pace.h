/* How fast play goes: a ladder from one generation in two seconds up to flat out. */
#pragma once

#include "tlife/base/clock.h"

enum { PACE_MAX_DOUBLINGS = 40 };

/* 2^doublings generations every `delay` milliseconds. With no delay it is flat out. */
typedef struct {
    uint32_t delay;
    int doublings;
} Pace;

typedef struct {
    char text[24];
} PaceText;

#define PACE_DEFAULT ((Pace){100, 0})
/* The time from one picture to the next when generations come faster than that. */
#define FRAME_TIME (20 * MILLISECOND)

/* One generation every `delay` milliseconds, or for 0 flat out. */
Pace pace_of_delay(uint32_t delay);
/* At the ends of the ladder these return `pace`. */
Pace pace_faster(Pace pace);
/* `achieved` is the generations that a frame really got, or 0: the result is slower than that. */
Pace pace_slower(Pace pace, uint64_t achieved);
/* "10/s", "1 in 2s", "64/frame", "2^30/frame" or "flat out". */
PaceText pace_text(Pace pace);
