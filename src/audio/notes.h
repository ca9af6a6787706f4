/* What a generation sounds like. */
#pragma once

#include "tlife/world/snapshot.h"

enum { CHORD_MOST_TONES = 3 };

typedef struct {
    /* In hertz. */
    double frequency;
    /* The peak, where 1 is the most that a device can play. */
    double loudness;
    /* From -1, the left, to 1. */
    double pan;
} Tone;

/* From the bass upwards. */
typedef struct {
    Tone tones[CHORD_MOST_TONES];
    int count;
} Chord;

/*
 * The chord for the step from one picture to the next: no tones if nothing has changed. It owes
 * nothing to the generation's number, or to where the cells lie as long as they are in sight.
 */
Chord notes_between(const Snapshot *before, const Snapshot *after);
