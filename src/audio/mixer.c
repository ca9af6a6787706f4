/* Mixes the song with the notes, applies the faders, and limits the peaks. */
#include "mixer.h"

#include <math.h>
#include <stdlib.h>

#define FULL_SCALE 32768.0
/* Samples louder than KNEE are compressed smoothly towards CEILING, instead of being clipped. */
#define KNEE 0.8
#define CEILING 0.99

enum {
    /* The number of frames that a fader takes to go from 0 to 1. */
    FADE_FRAMES = FRAMES_PER_SECOND * 10 / 1000,
    /* The silence of a MIDI synthesiser has noise of up to this amplitude. */
    MAX_SILENT_AMPLITUDE = 2
};

static double advance_fader(Fader *fader)
{
    fader->level =
        CLAMP(fader->target, fader->level - 1.0 / FADE_FRAMES, fader->level + 1.0 / FADE_FRAMES);
    return fader->level;
}

static int16_t limited(double value)
{
    const double excess = fabs(value) - KNEE, headroom = CEILING - KNEE;
    if (excess > 0)
        value = copysign(KNEE + headroom * tanh(excess / headroom), value);
    return (int16_t)lround(value * FULL_SCALE);
}

void mixer_render(Mixer *mixer, AudioFrame *frames, size_t count)
{
    for (AudioFrame *frame = frames; frame < frames + count; frame++) {
        const double song = advance_fader(&mixer->song) / FULL_SCALE,
                     master = advance_fader(&mixer->master);
        const Stereo notes = synth_next(&mixer->synth);
        mixer->song_was_audible |=
            abs(frame->left) > MAX_SILENT_AMPLITUDE || abs(frame->right) > MAX_SILENT_AMPLITUDE;
        *frame = (AudioFrame){limited(master * (song * frame->left + notes.left)),
                              limited(master * (song * frame->right + notes.right))};
    }
}
