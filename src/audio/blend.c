/* Faders and a limiter. */
#include "blend.h"

#include <math.h>
#include <stdlib.h>

#define FULL_SCALE 32768.0
/* Louder than this is bent towards the ceiling, rather than cut off. */
#define KNEE 0.8
#define CEILING 0.99

enum {
    GLIDE = FRAMES_PER_SECOND * 10 / 1000,
    /* A MIDI synthesiser's silence has this much noise. */
    DITHER = 2
};

static double glide(Fader *fader)
{
    fader->level = CLAMP(fader->goal, fader->level - 1.0 / GLIDE, fader->level + 1.0 / GLIDE);
    return fader->level;
}

static int16_t limited(double value)
{
    const double excess = fabs(value) - KNEE, room = CEILING - KNEE;
    if (excess > 0)
        value = copysign(KNEE + room * tanh(excess / room), value);
    return (int16_t)lround(value * FULL_SCALE);
}

void blend_render(Blend *blend, Frame *frames, size_t count)
{
    for (Frame *frame = frames; frame < frames + count; frame++) {
        const double song = glide(&blend->song) / FULL_SCALE, master = glide(&blend->master);
        const Stereo notes = synth_next(&blend->synth);
        blend->has_heard_song |= abs(frame->left) > DITHER || abs(frame->right) > DITHER;
        *frame = (Frame){limited(master * (song * frame->left + notes.left)),
                         limited(master * (song * frame->right + notes.right))};
    }
}
