/*
 * The audio thread, which does everything that may be slow: it opens and closes the device, and
 * loads, starts and stops songs.
 */
#include "device.h"
#include "shared.h"

#if HAVE_SDL_MIXER

#include <poll.h>
#include <string.h>

enum {
    /* The longest wait for the device to render, so that a stuck one cannot block the thread. */
    TIMEOUT_MILLISECONDS = 200
};

typedef struct {
    AudioShared *shared;
    Device *device;
    /* NULL while the song is stopped. */
    Track *track;
    Song song;
    bool is_paused;
    /* When sound was last playing, in frames of the synthesiser's clock. */
    int64_t busy_at;
} AudioThread;

/*
 * Except for render(), the functions in this file run with the shared lock held. This macro
 * releases it for one statement.
 */
#define UNLOCKED(thread, statement)                    \
    do {                                               \
        pthread_mutex_unlock(&(thread)->shared->lock); \
        statement;                                     \
        pthread_mutex_lock(&(thread)->shared->lock);   \
    } while (0)

static void render(void *context, AudioFrame *frames, size_t count)
{
    AudioShared *shared = context;
    pthread_mutex_lock(&shared->lock);
    shared->rendered_at = clock_now();
    mixer_render(&shared->mixer, frames, count);
    pthread_mutex_unlock(&shared->lock);
    wake_pipe_signal(&shared->to_thread);
}

/* Waits to be woken by the owner or by the device's rendering. Returns false on a timeout. */
static bool wait_for_wake_up(AudioThread *thread)
{
    struct pollfd wake_pipe = {thread->shared->to_thread.readable, POLLIN, 0};
    UNLOCKED(thread, poll(&wake_pipe, 1, thread->device ? TIMEOUT_MILLISECONDS : -1));
    wake_pipe_drain(&thread->shared->to_thread);
    return wake_pipe.revents != 0;
}

static void fade_out(AudioThread *thread, Fader *fader)
{
    do
        fader->target = 0;
    while (thread->device && fader->level > 0 && wait_for_wake_up(thread));
    /* The waits above may have consumed a wake-up from the owner, so signal it again. */
    wake_pipe_signal(&thread->shared->to_thread);
}

static void report_failure(AudioShared *shared, const Error *failure)
{
    shared->events.has_failure = true;
    shared->events.failure = *failure;
    wake_pipe_signal(&shared->to_owner);
}

static void unload(AudioThread *thread, Track *track, Song *song)
{
    if (track)
        UNLOCKED(thread, device_unload(thread->device, track));
    song_free(song);
}

static void stop_track(AudioThread *thread)
{
    fade_out(thread, &thread->shared->mixer.song);
    unload(thread, thread->track, &thread->song);
    thread->track = NULL;
    thread->is_paused = false;
}

static void close_device(AudioThread *thread)
{
    stop_track(thread);
    if (thread->device)
        UNLOCKED(thread, device_close(thread->device));
    thread->device = NULL;
    thread->shared->status.is_device_open = false;
    wake_pipe_signal(&thread->shared->to_owner);
}

/* Turns off all sound and reports `failure`, so that a missing device causes only one message. */
static void fail_device(AudioThread *thread, const Error *failure)
{
    AudioShared *shared = thread->shared;
    close_device(thread);
    shared->status.has_notes = shared->status.is_loading = shared->wants_device = false;
    shared->status.state = SONG_STOPPED;
    shared->mixer.synth = (Synth){0};
    report_failure(shared, failure);
}

static bool open_device(AudioThread *thread)
{
    AudioShared *shared = thread->shared;
    Error error;
    if (!thread->device) {
        UNLOCKED(thread,
                 thread->device = device_open(shared->options.library, render, shared, &error));
        wake_pipe_signal(&shared->to_owner);
    }
    shared->wants_device = false;
    shared->status.is_device_open = thread->device != NULL;
    thread->busy_at = shared->mixer.synth.clock;
    if (!thread->device)
        fail_device(thread, &error);
    return thread->device != NULL;
}

/* Reads and decodes a song. If the device cannot be opened, the request is cancelled too. */
static Track *load_track(AudioThread *thread, const char *path, Song *song, Error *error)
{
    bool is_read;
    Track *track = NULL;
    UNLOCKED(thread, is_read = song_read(path, song, error));
    if (!is_read || !open_device(thread))
        return NULL;
    UNLOCKED(thread, track = device_load(thread->device, song, error));
    if (!track)
        error_prefix(error, "%s: ", path_basename(path));
    return track;
}

static void start_track(AudioThread *thread)
{
    thread->shared->mixer.song_was_audible = false;
    thread->shared->mixer.song.target = thread->shared->status.state == SONG_PLAYING;
    thread->is_paused = false;
    UNLOCKED(thread, device_play(thread->device, thread->track));
}

static void load_request(AudioThread *thread)
{
    AudioShared *shared = thread->shared;
    AudioStatus *status = &shared->status;
    const Path path = shared->requested_path;
    const uint64_t request_number = shared->request_number;
    Song song;
    Error error;
    Track *track = load_track(thread, path.text, &song, &error);
    if (request_number != shared->request_number || !status->is_loading) {
        unload(thread, track, &song);
        return;
    }
    status->is_loading = false;
    if (!track) {
        song_free(&song);
        if (!thread->track || status->state == SONG_PLAYING)
            status->state = thread->track ? shared->state_before : SONG_STOPPED;
        report_failure(shared, &error);
        return;
    }
    status->path = path;
    memcpy(status->title, song.title, sizeof status->title);
    shared->events.has_begun_song = true;
    wake_pipe_signal(&shared->to_owner);
    stop_track(thread);
    thread->track = track;
    thread->song = song;
    start_track(thread);
}

/* The decoders accept many damaged files without an error, and play them as silence. */
static void report_silence(AudioShared *shared)
{
    Error error;
    error_set(&error, "%s made no sound; the file may be empty or damaged, so try another copy",
              path_basename(shared->status.path.text));
    report_failure(shared, &error);
}

static void check_for_end(AudioThread *thread)
{
    AudioShared *shared = thread->shared;
    bool is_playing;
    UNLOCKED(thread, is_playing = device_is_playing(thread->device));
    if (is_playing || shared->status.is_loading || shared->status.state != SONG_PLAYING)
        return;
    if (!shared->mixer.song_was_audible) {
        report_silence(shared);
    } else if (shared->status.repeats) {
        start_track(thread);
        return;
    }
    shared->status.state = SONG_STOPPED;
    wake_pipe_signal(&shared->to_owner);
}

static void set_paused(AudioThread *thread, bool is_paused)
{
    if (is_paused)
        fade_out(thread, &thread->shared->mixer.song);
    UNLOCKED(thread, device_set_paused(thread->device, is_paused));
    thread->is_paused = is_paused;
}

/* Makes the track stop, pause or resume to match the state that the owner has set. */
static void follow_state(AudioThread *thread)
{
    const SongState state = thread->shared->status.state;
    thread->shared->mixer.song.target = state == SONG_PLAYING;
    if (state == SONG_STOPPED)
        stop_track(thread);
    else if (thread->is_paused != (state == SONG_PAUSED))
        set_paused(thread, state == SONG_PAUSED);
    else
        check_for_end(thread);
}

/*
 * Closes the device if it has failed or is idle. A paused song keeps it open, because SDL2_mixer
 * cannot seek to a position in a MIDI file.
 */
static void check_device(AudioThread *thread)
{
    const AudioShared *shared = thread->shared;
    const int64_t now = shared->mixer.synth.clock;
    if (thread->track || shared->wants_device || !synth_is_silent(&shared->mixer.synth))
        thread->busy_at = now;
    if (device_is_lost(thread->device)) {
        Error error;
        error_set(&error, "the sound device has stopped; reconnect it and turn sound on again");
        fail_device(thread, &error);
    } else if (!device_is_recording(thread->device) &&
               now - thread->busy_at > shared->options.idle_timeout * FRAMES_PER_SECOND / SECOND) {
        close_device(thread);
    }
}

void *audio_thread_run(void *argument)
{
    AudioShared *shared = argument;
    AudioThread thread = {.shared = shared};
    pthread_mutex_lock(&shared->lock);
    while (!shared->is_closing) {
        if (shared->status.is_loading) {
            load_request(&thread);
        } else if (shared->wants_device) {
            open_device(&thread);
        } else {
            if (thread.track)
                follow_state(&thread);
            wait_for_wake_up(&thread);
            if (thread.device)
                check_device(&thread);
        }
    }
    fade_out(&thread, &shared->mixer.master);
    close_device(&thread);
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

#endif
