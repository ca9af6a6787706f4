/* Measurements of rendered sound. They use the left channel, and count full scale as 1. */
#pragma once

#include "audio/mixer.h"

double peak_of(const AudioFrame *frames, size_t count);
/* The amplitude of the sine wave at `frequency`. */
double strength_at(const AudioFrame *frames, size_t count, double frequency);
/* The strongest frequency within a semitone of `guess`. */
double pitch_near(const AudioFrame *frames, size_t count, double guess);
/* The largest second difference, which is tiny for a low sine wave and large at a click. */
double roughness_of(const AudioFrame *frames, size_t count);
