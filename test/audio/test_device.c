/* Tests when the libraries are loaded and the device is opened and closed, and the errors. */
#include "snapshots.h"
#include "songs.h"

#include "support/harness.h"
#include "tlife/audio/audio.h"
#include "tlife/base/memory.h"

#include <dlfcn.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Audio *create(AudioOptions options)
{
    Error error;
    ck_assert(freopen("log", "w", stderr));
    Audio *audio = audio_create(options, &error);
    assert_ok(audio, error);
    return audio;
}

#if HAVE_SDL_MIXER

static AudioEvents await_events(Audio *audio)
{
    ck_assert_int_eq(poll(&(struct pollfd){audio_descriptor(audio), POLLIN, 0}, 1, 60000), 1);
    return audio_collect(audio);
}

static void await_device(Audio *audio, bool is_device_open)
{
    while (audio_status(audio).is_device_open != is_device_open)
        ck_assert(!await_events(audio).has_failure);
}

static void assert_fails(Audio *audio, const char *cause, const char *remedy)
{
    AudioEvents events;
    do
        events = await_events(audio);
    while (!events.has_failure);
    assert_contains(events.failure.message, cause);
    assert_contains(events.failure.message, remedy);
}

static void open_song(Audio *audio, const char *path)
{
    Error error;
    assert_ok(audio_open_song(audio, path, &error), error);
}

static void start_notes(Audio *audio)
{
    Error error;
    assert_ok(audio_set_notes(audio, true, &error), error);
}

static void assert_all_is_off(Audio *audio)
{
    const AudioStatus status = audio_status(audio);
    ck_assert(!status.has_notes && !status.is_loading && status.state == SONG_STOPPED);
}

static bool is_loaded(void)
{
    return dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_NOLOAD);
}

TEST(nothing_is_loaded_until_sound_is_needed_and_signals_are_left_alone)
{
    static const int signals[] = {SIGINT, SIGTERM};
    Audio *audio = create(AUDIO_DEFAULTS);
    audio_set_volume(audio, 30);
    audio_set_repeat(audio, true);
    audio_stop(audio);
    ck_assert(!is_loaded() && audio_descriptor(audio) < 0);

    for (size_t i = 0; i < LENGTH(signals); i++)
        signal(signals[i], SIG_DFL);
    start_notes(audio);
    await_device(audio, true);
    ck_assert(is_loaded());
    for (size_t i = 0; i < LENGTH(signals); i++)
        ck_assert(signal(signals[i], SIG_DFL) == SIG_DFL);
    audio_destroy(audio);
}

TEST(the_device_is_closed_in_a_silence_and_opened_for_the_next_note)
{
    Audio *audio = create((AudioOptions){.idle_timeout = 50 * MILLISECOND});
    start_notes(audio);
    await_events(audio);
    await_device(audio, false);
    audio_collect(audio);
    for (uint64_t generation = 0; generation < 2; generation++) {
        Snapshot snapshot = snapshot_of(generation ? "o/" : "oo/", (Point){0, 0}, generation);
        audio_observe(audio, &snapshot);
        snapshot_free(&snapshot);
    }
    /* Here only the opening and closing of the device make the descriptor readable. */
    ck_assert(!await_events(audio).has_failure);
    await_device(audio, false);
    ck_assert(audio_status(audio).has_notes);
    audio_destroy(audio);
}

TEST(a_missing_library_names_its_package)
{
    Audio *audio = create((AudioOptions){.library = "./no-such-library.so"});
    start_notes(audio);
    assert_fails(audio, "needs the SDL2_mixer library", "libsdl2-mixer-2.0-0");
    assert_all_is_off(audio);
    audio_destroy(audio);
}

TEST(a_library_that_lacks_a_function_is_refused)
{
    Audio *audio = create((AudioOptions){.library = "libSDL2-2.0.so.0"});
    start_notes(audio);
    assert_fails(audio, "has no Mix_OpenAudioDevice", "install a newer version");
    audio_destroy(audio);
}

TEST(a_missing_device_is_reported_and_can_be_tried_again)
{
    Audio *audio = create(AUDIO_DEFAULTS);
    write_mod("a.mod", "A");
    setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    open_song(audio, "a.mod");
    assert_fails(audio, "no sound device", "connect one");
    assert_all_is_off(audio);

    setenv("SDL_AUDIODRIVER", "dummy", 1);
    open_song(audio, "a.mod");
    await_device(audio, true);
    audio_destroy(audio);
}

TEST(a_device_that_goes_away_is_reported)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "/dev/full", 1);
    Audio *audio = create(AUDIO_DEFAULTS);
    start_notes(audio);
    assert_fails(audio, "device has stopped", "turn sound on again");
    assert_all_is_off(audio);
    audio_destroy(audio);
}

TEST_EACH(midi_without_a_soundfont_names_a_package, 2)
{
    write_file("junk.sf2", "no soundfont");
    setenv("SDL_SOUNDFONTS", _i ? "junk.sf2" : "missing.sf2", 1);
    Audio *audio = create(AUDIO_DEFAULTS);
    write_midi("a.mid", "A");
    open_song(audio, "a.mid");
    assert_fails(audio, "a.mid: MIDI needs a soundfont", "timgm6mb-soundfont");
    assert_all_is_off(audio);
    audio_destroy(audio);
}

TEST(a_damaged_module_leaves_the_previous_song_as_it_was)
{
    Audio *audio = create(AUDIO_DEFAULTS);
    write_mod("good.mod", "Good");
    write_xm("cut.xm", "Cut");
    ck_assert_int_eq(truncate("cut.xm", 70), 0);
    open_song(audio, "good.mod");
    while (!await_events(audio).has_begun_song)
        continue;
    audio_pause(audio);
    open_song(audio, "cut.xm");
    assert_fails(audio, "cut.xm: the module is damaged", "try another copy");
    ck_assert_int_eq(audio_status(audio).state, SONG_PAUSED);
    ck_assert_str_eq(audio_status(audio).title, "Good");
    audio_destroy(audio);
}

TEST(a_song_that_makes_no_sound_is_reported_and_not_repeated)
{
    Audio *audio = create(AUDIO_DEFAULTS);
    write_silent_mod("a.mod", "A");
    audio_set_repeat(audio, true);
    open_song(audio, "a.mod");
    assert_fails(audio, "a.mod made no sound", "try another copy");
    assert_all_is_off(audio);
    audio_destroy(audio);
}

TEST_EACH(each_allocation_may_fail, 2)
{
    Audio *audio = create(AUDIO_DEFAULTS);
    write_mod("a.mod", "A");
    memory_fail_at((uint64_t)_i + 1);
    open_song(audio, "a.mod");
    assert_fails(audio, "memory", "");
    assert_all_is_off(audio);
    audio_destroy(audio);
}

#else

TEST(a_build_without_sound_names_the_package)
{
    Error error;
    Audio *audio = create(AUDIO_DEFAULTS);
    ck_assert(!audio_set_notes(audio, true, &error) && !audio_status(audio).has_notes);
    assert_contains(error.message, "libsdl2-mixer-dev");
    ck_assert(!audio_open_song(audio, "a.mod", &error));
    assert_contains(error.message, "libsdl2-mixer-dev");
    audio_destroy(audio);
}

#endif
