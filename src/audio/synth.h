/* Turns chords into sine waves that swell and die away. Time is counted in frames. */
#pragma once

#include "notes.h"

enum {
    FRAMES_PER_SECOND = 44100,
    /* Chords that came closer than this would blur into a noise. */
    CHORD_GAP = FRAMES_PER_SECOND * 70 / 1000,
    TONE_LENGTH = FRAMES_PER_SECOND * 450 / 1000,
    /* Enough that no tone is ever cut off for another. */
    SYNTH_CHORDS = TONE_LENGTH / CHORD_GAP + 2
};

typedef struct {
    double left, right;
} Stereo;

/* Start it zeroed. */
typedef struct {
    int64_t clock;
    struct {
        Chord chord;
        int64_t onset;
    } struck[SYNTH_CHORDS];
    size_t latest;
} Synth;

/* Starts the chord `delay` frames from now, up to CHORD_GAP; false if that is too soon. */
bool synth_strike(Synth *synth, const Chord *chord, int64_t delay);
bool synth_is_silent(const Synth *synth);
Stereo synth_next(Synth *synth);
