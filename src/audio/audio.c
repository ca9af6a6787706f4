/*
 * The calls that the owner's thread makes. They record requests in the AudioShared state, and wake
 * the audio thread to carry them out.
 */
#include "shared.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum { DEFAULT_VOLUME = 80 };

struct Audio {
    AudioShared shared;
    pthread_t thread;
    bool has_thread;
    /* The previous snapshot, if `has_last` is set. */
    Snapshot last;
    bool has_last;
};

static AudioShared *lock_shared(Audio *audio)
{
    pthread_mutex_lock(&audio->shared.lock);
    return &audio->shared;
}

static void unlock_shared(Audio *audio)
{
    pthread_mutex_unlock(&audio->shared.lock);
}

/* Releases the lock after a change, and wakes the audio thread to act on it. */
static void unlock_and_wake(Audio *audio)
{
    AudioShared *shared = &audio->shared;
    shared->mixer.master.target =
        shared->status.is_muted ? 0 : (double)shared->status.volume / VOLUME_FULL;
    unlock_shared(audio);
    if (audio->has_thread)
        wake_pipe_signal(&shared->to_thread);
}

static void close_wake_pipes(AudioShared *shared)
{
    wake_pipe_close(&shared->to_thread);
    wake_pipe_close(&shared->to_owner);
}

static bool start_thread(Audio *audio, Error *error)
{
#if HAVE_SDL_MIXER
    AudioShared *shared = &audio->shared;
    audio->has_thread =
        audio->has_thread ||
        (wake_pipe_open(&shared->to_thread, error) && wake_pipe_open(&shared->to_owner, error) &&
         thread_start(&audio->thread, audio_thread_run, shared, error));
    if (!audio->has_thread)
        close_wake_pipes(shared);
#else
    error_set(error, "tlife was built without sound support; install SDL2_mixer (Debian: "
                     "libsdl2-mixer-dev) and rebuild tlife");
#endif
    return audio->has_thread;
}

Audio *audio_create(AudioOptions options, Error *error)
{
    Audio *audio = memory_new(sizeof *audio, error);
    if (!audio)
        return NULL;
    audio->shared.options = options;
    audio->shared.to_thread = audio->shared.to_owner = (WakePipe){-1, -1};
    audio->shared.status.volume = DEFAULT_VOLUME;
    pthread_mutex_init(&audio->shared.lock, NULL);
    return audio;
}

void audio_shut_down(Audio *audio)
{
    if (!audio->has_thread)
        return;
    AudioShared *shared = lock_shared(audio);
    shared->is_closing = true;
    unlock_and_wake(audio);
    pthread_join(audio->thread, NULL);
    close_wake_pipes(shared);
    audio->has_thread = shared->is_closing = shared->wants_device = false;
    shared->status.has_notes = shared->status.is_loading = false;
    shared->status.state = SONG_STOPPED;
    shared->mixer = (Mixer){0};
}

void audio_destroy(Audio *audio)
{
    if (!audio)
        return;
    audio_shut_down(audio);
    pthread_mutex_destroy(&audio->shared.lock);
    snapshot_free(&audio->last);
    free(audio);
}

AudioStatus audio_status(Audio *audio)
{
    const AudioStatus status = lock_shared(audio)->status;
    unlock_shared(audio);
    return status;
}

int audio_descriptor(const Audio *audio)
{
    return audio->shared.to_owner.readable;
}

AudioEvents audio_collect(Audio *audio)
{
    if (audio->has_thread)
        wake_pipe_drain(&audio->shared.to_owner);
    AudioShared *shared = lock_shared(audio);
    const AudioEvents events = shared->events;
    shared->events = (AudioEvents){0};
    unlock_shared(audio);
    return events;
}

bool audio_set_notes(Audio *audio, bool on, Error *error)
{
    if (on && !start_thread(audio, error))
        return false;
    AudioShared *shared = lock_shared(audio);
    shared->status.has_notes = shared->wants_device = on;
    unlock_and_wake(audio);
    return true;
}

/*
 * Plays a chord in the next buffer, delayed by the time since the last buffer was rendered. This
 * keeps the rhythm even, instead of rounding each chord to the start of a buffer.
 */
static void play_chord(Audio *audio, const Chord *chord)
{
    AudioShared *shared = lock_shared(audio);
    const Nanoseconds since_render =
        shared->status.is_device_open ? clock_now() - shared->rendered_at : 0;
    const int64_t delay = MIN(since_render, SECOND) * FRAMES_PER_SECOND / SECOND;
    if (shared->status.has_notes && !shared->status.is_muted &&
        synth_play(&shared->mixer.synth, chord, delay)) {
        shared->wants_device = true;
        wake_pipe_signal(&shared->to_thread);
    }
    unlock_shared(audio);
}

static bool copy_snapshot(Snapshot *copy, const Snapshot *snapshot)
{
    snapshot_copy_stats(copy, snapshot);
    return sample_copy(&copy->cells, &snapshot->cells);
}

void audio_observe(Audio *audio, const Snapshot *snapshot)
{
    const bool has_notes = lock_shared(audio)->status.has_notes;
    unlock_shared(audio);
    if (has_notes && audio->has_last && snapshot->generation != audio->last.generation) {
        const Chord chord = notes_between(&audio->last, snapshot);
        if (chord.count > 0)
            play_chord(audio, &chord);
    }
    audio->has_last = has_notes && snapshot->cells.dots && copy_snapshot(&audio->last, snapshot);
}

bool audio_open_song(Audio *audio, const char *path, Error *error)
{
    Path requested_path;
    if (!path_resolve(&requested_path, path, error) || !start_thread(audio, error))
        return false;
    AudioShared *shared = lock_shared(audio);
    shared->requested_path = requested_path;
    shared->request_number++;
    if (!shared->status.is_loading)
        shared->state_before = shared->status.state;
    shared->status.is_loading = true;
    shared->status.state = SONG_PLAYING;
    unlock_and_wake(audio);
    return true;
}

static void change_state(Audio *audio, SongState from, SongState to)
{
    AudioStatus *status = &lock_shared(audio)->status;
    if (status->state == from)
        status->state = to;
    unlock_and_wake(audio);
}

bool audio_play(Audio *audio, Error *error)
{
    change_state(audio, SONG_PAUSED, SONG_PLAYING);
    const AudioStatus status = audio_status(audio);
    if (status.state != SONG_STOPPED)
        return true;
    return status.path.text[0] ? audio_open_song(audio, status.path.text, error)
                               : error_set_kind(error, ERROR_NOT_FOUND, "no song is selected");
}

void audio_pause(Audio *audio)
{
    change_state(audio, SONG_PLAYING, SONG_PAUSED);
}

void audio_stop(Audio *audio)
{
    AudioStatus *status = &lock_shared(audio)->status;
    status->is_loading = false;
    status->state = SONG_STOPPED;
    unlock_and_wake(audio);
}

void audio_set_repeat(Audio *audio, bool repeats)
{
    lock_shared(audio)->status.repeats = repeats;
    unlock_and_wake(audio);
}

void audio_set_volume(Audio *audio, int volume)
{
    AudioStatus *status = &lock_shared(audio)->status;
    status->volume = CLAMP(volume, 0, VOLUME_FULL);
    status->is_muted = false;
    unlock_and_wake(audio);
}

void audio_set_muted(Audio *audio, bool is_muted)
{
    lock_shared(audio)->status.is_muted = is_muted;
    unlock_and_wake(audio);
}
