/* Pictures to play, and measures of what is heard. */
#pragma once

#include "audio/blend.h"

/* Rows of '.' and 'o', each ending in '/', on the plane with the first at `corner`. */
Snapshot snapshot_of(const char *picture, Point corner, uint64_t generation);

/* These listen to the left channel, and count full scale as 1. */
double peak_of(const Frame *frames, size_t count);
double strength_at(const Frame *frames, size_t count, double frequency);
/* The strongest frequency within a semitone of `guess`. */
double pitch_near(const Frame *frames, size_t count, double guess);
/* The greatest second difference: tiny in a low sine, and large at a click. */
double roughness_of(const Frame *frames, size_t count);
