/* Tests the synthesiser and the mixer, without a device. */
#include "waveform.h"

#include "support/harness.h"

#include <math.h>

/* A limit for roughness_of(). A 1 kHz sine of amplitude 0.1 has 0.002, and a click up to 0.1. */
#define SMOOTH 0.006

static const Chord concert_a = {{{440, 0.1, 0}}, 1};
static const Chord loudest = {{{130.81, 0.07, 0}, {261.63, 0.06, 0}, {1046.5, 0.11, 0}}, 3};
static AudioFrame frames[FRAMES_PER_SECOND];

static Mixer full_volume_mixer(void)
{
    return (Mixer){.song = {1, 1}, .master = {1, 1}};
}

TEST(a_tone_has_its_frequency_and_ends_in_silence)
{
    Mixer mixer = full_volume_mixer();
    ck_assert(synth_is_silent(&mixer.synth) && synth_play(&mixer.synth, &concert_a, 100));
    ck_assert(!synth_is_silent(&mixer.synth));
    mixer_render(&mixer, frames, FRAMES_PER_SECOND);
    ck_assert_double_eq_tol(pitch_near(frames, TONE_LENGTH, 450), 440, 0.5);
    ck_assert_double_eq_tol(peak_of(frames, TONE_LENGTH), 0.095, 0.005);
    ck_assert(peak_of(frames, 100) == 0 && peak_of(frames + TONE_LENGTH + 100, 1000) == 0);
    ck_assert(synth_is_silent(&mixer.synth));
}

TEST(a_tone_to_the_right_is_not_heard_on_the_left)
{
    Synth synth = {0};
    synth_play(&synth, &(Chord){{{440, 0.1, 1}}, 1}, 0);
    Stereo sum = {0, 0};
    for (int i = 0; i < TONE_LENGTH; i++) {
        const Stereo next = synth_next(&synth);
        sum = (Stereo){sum.left + fabs(next.left), sum.right + fabs(next.right)};
    }
    ck_assert(sum.left == 0 && sum.right > 1);
}

TEST_EACH(at_any_speed_nothing_clicks_or_piles_up, 4)
{
    static const size_t per_second[] = {2, 10, 50, 900}, expected[] = {2, 10, 13, 15};
    const size_t between = FRAMES_PER_SECOND / per_second[_i];
    Mixer mixer = full_volume_mixer();
    size_t played = 0;
    for (size_t at = 0; at < FRAMES_PER_SECOND; at += between) {
        played += synth_play(&mixer.synth, &loudest, 0);
        mixer_render(&mixer, frames + at, between);
    }
    ck_assert_uint_eq(played, expected[_i]);
    ck_assert_double_lt(peak_of(frames, FRAMES_PER_SECOND), 0.5);
    ck_assert_double_lt(roughness_of(frames, FRAMES_PER_SECOND), SMOOTH);
}

TEST(a_change_of_volume_does_not_click)
{
    Mixer mixer = full_volume_mixer();
    for (size_t i = 0; i < 4000; i++)
        frames[i].left = 10000;
    mixer_render(&mixer, frames, 1000);
    mixer.master.target = 0;
    mixer_render(&mixer, frames + 1000, 3000);
    ck_assert(frames[999].left == 10000 && frames[3999].left == 0);
    ck_assert_double_lt(roughness_of(frames, 4000), SMOOTH);
}

TEST(notes_over_the_loudest_song_neither_wrap_nor_clip)
{
    Mixer mixer = full_volume_mixer();
    for (size_t i = 0; i < TONE_LENGTH; i++)
        frames[i].left = INT16_MAX;
    synth_play(&mixer.synth, &loudest, 0);
    mixer_render(&mixer, frames, TONE_LENGTH);
    int least = INT16_MAX;
    for (size_t i = 0; i < TONE_LENGTH; i++)
        least = MIN(least, frames[i].left);
    ck_assert_int_gt(least, INT16_MAX / 2);
    ck_assert_double_lt(peak_of(frames, TONE_LENGTH), 0.99);
}
