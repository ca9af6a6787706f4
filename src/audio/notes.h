/* Turns the change from one generation to the next into a chord. */
#pragma once

#include "tlife/world/snapshot.h"

enum { CHORD_MAX_TONES = 3 };

typedef struct {
    /* In hertz. */
    double frequency;
    /* The peak amplitude, where 1 is full scale. */
    double loudness;
    /* The stereo position, from -1 for left to 1 for right. */
    double pan;
} Tone;

/* The tones are in the order bass, middle voice, melody. */
typedef struct {
    Tone tones[CHORD_MAX_TONES];
    int count;
} Chord;

/*
 * The chord for the step from `before` to `after`. It has no tones if nothing changed or no cells
 * are left. It does not depend on the generation's number, nor on where the pattern is, as long as
 * the samples include it.
 */
Chord notes_between(const Snapshot *before, const Snapshot *after);
