/* Measures the peak, pitch and smoothness of rendered sound. */
#include "waveform.h"

#include <math.h>
#include <stdlib.h>

#define FULL_SCALE 32768.0

double peak_of(const AudioFrame *frames, size_t count)
{
    int peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = MAX(peak, abs(frames[i].left));
    return peak / FULL_SCALE;
}

/* This is the Goertzel algorithm, with a parabolic window. */
double strength_at(const AudioFrame *frames, size_t count, double frequency)
{
    const double twice_cosine = 2 * cos(2 * M_PI * frequency / FRAMES_PER_SECOND);
    double last = 0, before = 0;
    for (size_t i = 0; i < count; i++) {
        const double along = (double)i / (double)count;
        const double next = 6 * along * (1 - along) * frames[i].left + twice_cosine * last - before;
        before = last;
        last = next;
    }
    const double power = last * last + before * before - twice_cosine * last * before;
    return 2 * sqrt(MAX(power, 0)) / (double)count / FULL_SCALE;
}

double pitch_near(const AudioFrame *frames, size_t count, double guess)
{
    double pitch = 0, strongest = 0;
    for (int cents = -100; cents <= 100; cents += 2) {
        const double frequency = guess * exp2(cents / 1200.0);
        const double strength = strength_at(frames, count, frequency);
        pitch = strength > strongest ? frequency : pitch;
        strongest = MAX(strongest, strength);
    }
    return pitch;
}

double roughness_of(const AudioFrame *frames, size_t count)
{
    int most = 0;
    for (size_t i = 2; i < count; i++)
        most = MAX(most, abs(frames[i].left - 2 * frames[i - 1].left + frames[i - 2].left));
    return most / FULL_SCALE;
}
