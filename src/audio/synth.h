/* A synthesiser that plays chords as sine waves that fade in and out. It counts time in frames. */
#pragma once

#include "notes.h"

enum {
    FRAMES_PER_SECOND = 44100,
    /* The least time between two chords. Any closer, and they would blur into noise. */
    CHORD_GAP = FRAMES_PER_SECOND * 70 / 1000,
    TONE_LENGTH = FRAMES_PER_SECOND * 450 / 1000,
    /* Enough chords can play at once that none is ever cut off by a new one. */
    SYNTH_CHORDS = TONE_LENGTH / CHORD_GAP + 2
};

typedef struct {
    double left, right;
} Stereo;

/* A zeroed Synth is silent. */
typedef struct {
    /* The number of frames produced so far. */
    int64_t clock;
    struct {
        Chord chord;
        int64_t onset;
    } playing[SYNTH_CHORDS];
    /* The index of the newest chord in the ring buffer `playing`. */
    size_t latest;
} Synth;

/*
 * Starts `chord` after `delay` frames, which is limited to less than CHORD_GAP. Returns false, and
 * plays nothing, if the chord is empty or would start within CHORD_GAP of the previous one.
 */
bool synth_play(Synth *synth, const Chord *chord, int64_t delay);
bool synth_is_silent(const Synth *synth);
/* Produces the next frame. */
Stereo synth_next(Synth *synth);
