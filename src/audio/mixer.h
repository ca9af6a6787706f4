/* The last stage before the device: it adds the notes to the song, and applies the volume. */
#pragma once

#include "synth.h"

/* One sample for each channel. */
typedef struct {
    int16_t left, right;
} AudioFrame;

/* A gain from 0 to 1. `level` moves gradually to `target`, because a jump would click. */
typedef struct {
    double level, target;
} Fader;

/* A zeroed Mixer is silent, with both faders at 0. */
typedef struct {
    Synth synth;
    Fader song, master;
    /*
     * Set once the song has made any sound, whatever the levels of the faders. A song that ends
     * without setting it is reported as empty or damaged.
     */
    bool song_was_audible;
} Mixer;

/* `frames` holds the song's samples on entry, and the final output on return. */
void mixer_render(Mixer *mixer, AudioFrame *frames, size_t count);
