/* The owner's side of the desk. */
#include "desk.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum { FIRST_VOLUME = 80 };

struct Audio {
    Desk desk;
    pthread_t deck;
    bool has_deck;
    /* The picture before, if `has_last`. */
    Snapshot last;
    bool has_last;
};

static Desk *take_desk(Audio *audio)
{
    pthread_mutex_lock(&audio->desk.lock);
    return &audio->desk;
}

static void leave_desk(Audio *audio)
{
    pthread_mutex_unlock(&audio->desk.lock);
}

/* Leaves it with something for the deck to see to. */
static void hand_over_desk(Audio *audio)
{
    Desk *desk = &audio->desk;
    desk->blend.master.goal = desk->status.is_muted ? 0 : (double)desk->status.volume / VOLUME_FULL;
    leave_desk(audio);
    if (audio->has_deck)
        wake_pipe_signal(&desk->to_deck);
}

static void close_bells(Desk *desk)
{
    wake_pipe_close(&desk->to_deck);
    wake_pipe_close(&desk->to_owner);
}

static bool start_deck(Audio *audio, Error *error)
{
#if HAVE_SDL_MIXER
    Desk *desk = &audio->desk;
    audio->has_deck = audio->has_deck || (wake_pipe_open(&desk->to_deck, error) &&
                                          wake_pipe_open(&desk->to_owner, error) &&
                                          thread_start(&audio->deck, deck_run, desk, error));
    if (!audio->has_deck)
        close_bells(desk);
#else
    error_set(error, "this tlife was built without sound; install SDL2_mixer (Debian: "
                     "libsdl2-mixer-dev) and build it again");
#endif
    return audio->has_deck;
}

Audio *audio_create(AudioOptions options, Error *error)
{
    Audio *audio = memory_new(sizeof *audio, error);
    if (!audio)
        return NULL;
    audio->desk.options = options;
    audio->desk.to_deck = audio->desk.to_owner = (WakePipe){-1, -1};
    audio->desk.status.volume = FIRST_VOLUME;
    pthread_mutex_init(&audio->desk.lock, NULL);
    return audio;
}

void audio_shut_down(Audio *audio)
{
    if (!audio->has_deck)
        return;
    Desk *desk = take_desk(audio);
    desk->is_closing = true;
    hand_over_desk(audio);
    pthread_join(audio->deck, NULL);
    close_bells(desk);
    audio->has_deck = desk->is_closing = desk->wants_device = false;
    desk->status.has_notes = desk->status.is_loading = false;
    desk->status.state = SONG_STOPPED;
    desk->blend = (Blend){0};
}

void audio_destroy(Audio *audio)
{
    if (!audio)
        return;
    audio_shut_down(audio);
    pthread_mutex_destroy(&audio->desk.lock);
    snapshot_free(&audio->last);
    free(audio);
}

AudioStatus audio_status(Audio *audio)
{
    const AudioStatus status = take_desk(audio)->status;
    leave_desk(audio);
    return status;
}

int audio_descriptor(const Audio *audio)
{
    return audio->desk.to_owner.readable;
}

AudioEvents audio_collect(Audio *audio)
{
    if (audio->has_deck)
        wake_pipe_drain(&audio->desk.to_owner);
    Desk *desk = take_desk(audio);
    const AudioEvents news = desk->news;
    desk->news = (AudioEvents){0};
    leave_desk(audio);
    return news;
}

bool audio_set_notes(Audio *audio, bool on, Error *error)
{
    if (on && !start_deck(audio, error))
        return false;
    Desk *desk = take_desk(audio);
    desk->status.has_notes = desk->wants_device = on;
    hand_over_desk(audio);
    return true;
}

/* Each chord is as far into the next buffer as now is into this one, which keeps the rhythm. */
static void strike(Audio *audio, const Chord *chord)
{
    Desk *desk = take_desk(audio);
    const Nanoseconds into = desk->status.is_device_open ? clock_now() - desk->rendered_at : 0;
    const int64_t delay = MIN(into, SECOND) * FRAMES_PER_SECOND / SECOND;
    if (desk->status.has_notes && !desk->status.is_muted &&
        synth_strike(&desk->blend.synth, chord, delay)) {
        desk->wants_device = true;
        wake_pipe_signal(&desk->to_deck);
    }
    leave_desk(audio);
}

static bool remember(Snapshot *copy, const Snapshot *snapshot)
{
    snapshot_copy_stats(copy, snapshot);
    return sample_copy(&copy->cells, &snapshot->cells);
}

void audio_observe(Audio *audio, const Snapshot *snapshot)
{
    const bool has_notes = take_desk(audio)->status.has_notes;
    leave_desk(audio);
    if (has_notes && audio->has_last && snapshot->generation != audio->last.generation) {
        const Chord chord = notes_between(&audio->last, snapshot);
        if (chord.count > 0)
            strike(audio, &chord);
    }
    audio->has_last = has_notes && snapshot->cells.dots && remember(&audio->last, snapshot);
}

bool audio_open_song(Audio *audio, const char *path, Error *error)
{
    Path request;
    if (!path_resolve(&request, path, error) || !start_deck(audio, error))
        return false;
    Desk *desk = take_desk(audio);
    desk->request = request;
    desk->ticket++;
    if (!desk->status.is_loading)
        desk->state_before = desk->status.state;
    desk->status.is_loading = true;
    desk->status.state = SONG_PLAYING;
    hand_over_desk(audio);
    return true;
}

static void change_state(Audio *audio, SongState from, SongState to)
{
    AudioStatus *status = &take_desk(audio)->status;
    if (status->state == from)
        status->state = to;
    hand_over_desk(audio);
}

bool audio_play(Audio *audio, Error *error)
{
    change_state(audio, SONG_PAUSED, SONG_PLAYING);
    const AudioStatus status = audio_status(audio);
    if (status.state != SONG_STOPPED)
        return true;
    return status.path.text[0] ? audio_open_song(audio, status.path.text, error)
                               : error_set_kind(error, ERROR_NOT_FOUND, "no song has been chosen");
}

void audio_pause(Audio *audio)
{
    change_state(audio, SONG_PLAYING, SONG_PAUSED);
}

void audio_stop(Audio *audio)
{
    AudioStatus *status = &take_desk(audio)->status;
    status->is_loading = false;
    status->state = SONG_STOPPED;
    hand_over_desk(audio);
}

void audio_set_repeat(Audio *audio, bool repeats)
{
    take_desk(audio)->status.repeats = repeats;
    hand_over_desk(audio);
}

void audio_set_volume(Audio *audio, int volume)
{
    AudioStatus *status = &take_desk(audio)->status;
    status->volume = CLAMP(volume, 0, VOLUME_FULL);
    status->is_muted = false;
    hand_over_desk(audio);
}

void audio_set_muted(Audio *audio, bool is_muted)
{
    take_desk(audio)->status.is_muted = is_muted;
    hand_over_desk(audio);
}
