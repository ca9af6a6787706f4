/* The last stage before the device: the song and the notes together, at the volume. */
#pragma once

#include "synth.h"

typedef struct {
    int16_t left, right;
} Frame;

/* From 0 to 1. It glides to its goal, since a jump would click. */
typedef struct {
    double level, goal;
} Fader;

/* Start it zeroed. */
typedef struct {
    Synth synth;
    Fader song, master;
    /* Set by any of the song that is not silence, however the faders stand. */
    bool has_heard_song;
} Blend;

/* `frames` come holding the song. */
void blend_render(Blend *blend, Frame *frames, size_t count);
