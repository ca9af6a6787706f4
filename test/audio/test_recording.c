/*
 * Tests the sound that comes out of SDL's disk driver. The driver writes to a pipe, so it plays
 * only as fast as the test reads.
 */
#include "snapshots.h"
#include "songs.h"
#include "waveform.h"

#include "support/harness.h"
#include "tlife/audio/audio.h"
#include "tlife/base/memory.h"

#if HAVE_SDL_MIXER

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define AUDIBLE 0.005

enum {
    /* The tests read and measure the sound in blocks of this many frames. */
    BLOCK = FRAMES_PER_SECOND / 10,
    /* This is more than the pipe and the buffers before it can hold. */
    BLOCKS_IN_FLIGHT = 5,
    TIMEOUT_MILLISECONDS = 60000
};

static Audio *audio;
static int output;
/* The last block that was read. */
static AudioFrame block[BLOCK];

static void start(void)
{
    Error error;
    ck_assert(mkfifo("output", 0600) == 0 && freopen("log", "w", stderr));
    output = open("output", O_RDONLY | O_NONBLOCK);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "output", 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1);
    audio = audio_create(AUDIO_DEFAULTS, &error);
    assert_ok(audio, error);
}

static void open_song(SongWriter *write_song)
{
    Error error;
    write_song("song", "Title");
    assert_ok(audio_open_song(audio, "song", &error), error);
}

static void finish(void)
{
    close(output);
    audio_destroy(audio);
}

/* Reads the next block, and returns its peak. */
static double read_block(void)
{
    for (size_t have = 0; have < sizeof block;) {
        struct pollfd descriptors[] = {{output, POLLIN, 0}, {audio_descriptor(audio), POLLIN, 0}};
        const int ready = poll(descriptors, LENGTH(descriptors), TIMEOUT_MILLISECONDS);
        const AudioEvents events = audio_collect(audio);
        if (ready == 0 || events.has_failure)
            ck_abort_msg("%s",
                         events.has_failure ? events.failure.message : "nothing was recorded");
        const ssize_t length = read(output, (char *)block + have, sizeof block - have);
        have += (size_t)MAX(length, 0);
    }
    return peak_of(block, BLOCK);
}

static double read_blocks(int blocks)
{
    double peak = 0;
    for (int i = 0; i < blocks; i++) {
        const double next = read_block();
        peak = MAX(peak, next);
    }
    return peak;
}

static bool block_has_note(double frequency)
{
    const double strength = strength_at(block, BLOCK, frequency);
    return strength > AUDIBLE && strength > peak_of(block, BLOCK) / 5;
}

static void await_note(double frequency)
{
    do
        read_block();
    while (!block_has_note(frequency));
}

static void await_sound(void)
{
    while (read_block() < AUDIBLE)
        continue;
}

/* Reads until a block is silent. Fails if that takes so long that the song may have ended. */
static void await_silence(void)
{
    for (int blocks = 0; read_block() > 0; blocks++)
        ck_assert_int_lt(blocks, 250);
}

static void show(const char *picture, uint64_t generation)
{
    Snapshot snapshot = snapshot_of(picture, (Point){0, 0}, generation);
    audio_observe(audio, &snapshot);
    snapshot_free(&snapshot);
}

/* Plays the chord of a blinker's step, which is E3 and G5. */
static void show_a_blinker_turning(void)
{
    show(".../ooo/", 0);
    show(".o./.o./.o./", 1);
}

TEST(a_note_has_the_intended_frequency_and_dies_away)
{
    Error error;
    start();
    assert_ok(audio_set_notes(audio, true, &error), error);
    show_a_blinker_turning();
    await_sound();
    read_block();
    ck_assert(block_has_note(164.81) && block_has_note(783.99));
    ck_assert_double_eq_tol(pitch_near(block, BLOCK, 170), 164.81, 0.5);
    ck_assert_double_eq_tol(pitch_near(block, BLOCK, 800), 783.99, 1);
    await_silence();
    finish();
}

TEST(a_still_board_an_edit_and_a_board_with_the_notes_off_are_silent)
{
    Error error;
    start();
    assert_ok(audio_set_notes(audio, true, &error), error);
    show("oo/oo/", 0);
    show("oo/oo/", 1);
    show("oo/ooo/", 1);
    assert_ok(audio_set_notes(audio, false, &error), error);
    show_a_blinker_turning();
    assert_ok(audio_set_notes(audio, true, &error), error);
    ck_assert(read_blocks(2 * BLOCKS_IN_FLIGHT) == 0);
    finish();
}

static SongWriter *const writers[] = {write_midi, write_mod, write_it, write_s3m, write_xm};

TEST_EACH(each_format_plays_its_note, LENGTH(writers))
{
    start();
    open_song(writers[_i]);
    await_sound();
    read_blocks(3);
    ck_assert(block_has_note(LOW_NOTE));
    ck_assert_double_eq_tol(pitch_near(block, BLOCK, LOW_NOTE), LOW_NOTE, 3);
    ck_assert_str_eq(audio_status(audio).title, "Title");
    finish();
}

static void start_at_the_high_note(void)
{
    start();
    open_song(write_mod);
    await_note(HIGH_NOTE);
    read_block();
}

static void assert_continues_with(double frequency)
{
    await_sound();
    read_block();
    ck_assert(block_has_note(frequency));
}

TEST(a_pause_is_silent_and_keeps_the_place)
{
    Error error;
    start_at_the_high_note();
    audio_pause(audio);
    await_silence();
    ck_assert(read_blocks(10) == 0 && audio_status(audio).state == SONG_PAUSED);
    assert_ok(audio_play(audio, &error), error);
    assert_continues_with(HIGH_NOTE);
    finish();
}

TEST(a_stop_is_silent_and_play_starts_again)
{
    Error error;
    start_at_the_high_note();
    audio_stop(audio);
    await_silence();
    ck_assert(read_blocks(10) == 0 && audio_status(audio).state == SONG_STOPPED);
    assert_ok(audio_play(audio, &error), error);
    assert_continues_with(LOW_NOTE);
    finish();
}

TEST(a_muted_song_runs_on_and_the_volume_brings_it_back)
{
    start();
    audio_set_muted(audio, true);
    open_song(write_mod);
    double peak = 0;
    for (int blocks = 0; blocks < 50; blocks += !audio_status(audio).is_loading)
        peak += read_block();
    ck_assert(peak == 0 && audio_status(audio).state == SONG_PLAYING);
    audio_set_volume(audio, 50);
    assert_continues_with(HIGH_NOTE);
    audio_set_muted(audio, true);
    await_silence();
    finish();
}

static double peak_at_volume(int volume)
{
    audio_set_volume(audio, volume);
    read_blocks(BLOCKS_IN_FLIGHT);
    return read_block();
}

TEST(the_volume_scales_it)
{
    start_at_the_high_note();
    const double full = peak_at_volume(100);
    ck_assert_double_eq_tol(peak_at_volume(50) / full, 0.5, 0.01);
    ck_assert_double_eq_tol(peak_at_volume(10) / full, 0.1, 0.01);
    ck_assert(peak_at_volume(0) == 0);
    finish();
}

TEST_EACH(only_with_repeat_does_it_play_past_the_end, 2)
{
    /* The song's length in blocks, of which the first and the last may be partly filled. */
    const int length = (int)(SHORT_SONG_SECONDS * 10) + 2;
    start();
    audio_set_repeat(audio, _i);
    open_song(write_short_mod);
    int loud = 0;
    while (loud < 3 * length && audio_status(audio).state == SONG_PLAYING)
        loud += read_block() > AUDIBLE;
    ck_assert(_i ? loud == 3 * length : loud <= length);

    audio_set_repeat(audio, false);
    while (audio_status(audio).state == SONG_PLAYING)
        read_block();
    read_blocks(BLOCKS_IN_FLIGHT);
    ck_assert(read_blocks(length) == 0);
    finish();
}

TEST(a_new_song_stops_the_previous_one)
{
    start_at_the_high_note();
    open_song(write_xm);
    await_note(LOW_NOTE);
    read_block();
    ck_assert(block_has_note(LOW_NOTE) && strength_at(block, BLOCK, HIGH_NOTE) < AUDIBLE);
    finish();
}

TEST(notes_and_music_mix)
{
    Error error;
    start_at_the_high_note();
    assert_ok(audio_set_notes(audio, true, &error), error);
    show_a_blinker_turning();
    while (strength_at(block, BLOCK, 783.99) < AUDIBLE)
        read_block();
    ck_assert(block_has_note(HIGH_NOTE));
    finish();
}

#endif
