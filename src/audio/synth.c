/* Produces the samples of the chords that are playing, as sine waves under an envelope. */
#include "synth.h"

#include <math.h>

enum { ATTACK = FRAMES_PER_SECOND * 12 / 1000 };

/* The gain of a tone `age` frames old. It rises and falls smoothly, as a corner would click. */
static double envelope(int64_t age)
{
    const double risen = MIN((double)age / ATTACK, 1), left = 1 - (double)age / TONE_LENGTH;
    return risen * risen * (3 - 2 * risen) * left * left * left;
}

static bool follows_within(const Synth *synth, int64_t moment, int64_t frames)
{
    return synth->playing[synth->latest].chord.count > 0 &&
           moment - synth->playing[synth->latest].onset < frames;
}

bool synth_play(Synth *synth, const Chord *chord, int64_t delay)
{
    const int64_t onset = synth->clock + CLAMP(delay, 0, CHORD_GAP - 1);
    if (chord->count == 0 || follows_within(synth, onset, CHORD_GAP))
        return false;
    synth->latest = (synth->latest + 1) % SYNTH_CHORDS;
    synth->playing[synth->latest].chord = *chord;
    synth->playing[synth->latest].onset = onset;
    return true;
}

bool synth_is_silent(const Synth *synth)
{
    return !follows_within(synth, synth->clock, TONE_LENGTH);
}

/* The phase comes from the shared clock, so a repeated note adds to itself and never cancels. */
static void add_tone(Stereo *sum, const Tone *tone, int64_t clock, double level)
{
    const double turns = tone->frequency * (double)clock / FRAMES_PER_SECOND;
    const double value = level * tone->loudness * sin(2 * M_PI * (turns - floor(turns)));
    sum->left += value * MIN(1 - tone->pan, 1);
    sum->right += value * MIN(1 + tone->pan, 1);
}

Stereo synth_next(Synth *synth)
{
    Stereo sum = {0, 0};
    for (size_t i = 0; i < SYNTH_CHORDS; i++) {
        const Chord *chord = &synth->playing[i].chord;
        const int64_t age = synth->clock - synth->playing[i].onset;
        for (int tone = 0; age >= 0 && age < TONE_LENGTH && tone < chord->count; tone++)
            add_tone(&sum, &chord->tones[tone], synth->clock, envelope(age));
    }
    synth->clock++;
    return sum;
}
