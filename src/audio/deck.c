/* The thread that does all that may be slow: it opens the device, loads songs, and changes them. */
#include "desk.h"
#include "device.h"

#if HAVE_SDL_MIXER

#include <poll.h>
#include <string.h>

enum {
    /* The longest wait for a device to render, lest one that is stuck hold up everything. */
    PATIENCE_MILLISECONDS = 200
};

typedef struct {
    Desk *desk;
    Device *device;
    /* NULL while the song is stopped. */
    Track *track;
    Song song;
    bool is_paused;
    /* When something was last sounding, by the synthesiser's clock. */
    int64_t busy_at;
} Deck;

/* But for render(), the functions here run with the desk locked, and let go of it by this. */
#define UNLOCKED(deck, statement)                  \
    do {                                           \
        pthread_mutex_unlock(&(deck)->desk->lock); \
        statement;                                 \
        pthread_mutex_lock(&(deck)->desk->lock);   \
    } while (0)

static void render(void *context, Frame *frames, size_t count)
{
    Desk *desk = context;
    pthread_mutex_lock(&desk->lock);
    desk->rendered_at = clock_now();
    blend_render(&desk->blend, frames, count);
    pthread_mutex_unlock(&desk->lock);
    wake_pipe_signal(&desk->to_deck);
}

/* Waits for the owner or the device. False if neither rings in time. */
static bool wait_for_bell(Deck *deck)
{
    struct pollfd wake_pipe = {deck->desk->to_deck.readable, POLLIN, 0};
    UNLOCKED(deck, poll(&wake_pipe, 1, deck->device ? PATIENCE_MILLISECONDS : -1));
    wake_pipe_drain(&deck->desk->to_deck);
    return wake_pipe.revents != 0;
}

static void fade_out(Deck *deck, Fader *fader)
{
    do
        fader->goal = 0;
    while (deck->device && fader->level > 0 && wait_for_bell(deck));
    /* The rings that this took may have been the owner's. */
    wake_pipe_signal(&deck->desk->to_deck);
}

static void report(Desk *desk, const Error *failure)
{
    desk->news.has_failure = true;
    desk->news.failure = *failure;
    wake_pipe_signal(&desk->to_owner);
}

static void unload(Deck *deck, Track *track, Song *song)
{
    if (track)
        UNLOCKED(deck, device_unload(deck->device, track));
    song_free(song);
}

static void eject(Deck *deck)
{
    fade_out(deck, &deck->desk->blend.song);
    unload(deck, deck->track, &deck->song);
    deck->track = NULL;
    deck->is_paused = false;
}

static void fall_asleep(Deck *deck)
{
    eject(deck);
    if (deck->device)
        UNLOCKED(deck, device_close(deck->device));
    deck->device = NULL;
    deck->desk->status.is_device_open = false;
    wake_pipe_signal(&deck->desk->to_owner);
}

/* Turns everything off, so that one message is all that a missing device causes. */
static void give_up(Deck *deck, const Error *failure)
{
    Desk *desk = deck->desk;
    fall_asleep(deck);
    desk->status.has_notes = desk->status.is_loading = desk->wants_device = false;
    desk->status.state = SONG_STOPPED;
    desk->blend.synth = (Synth){0};
    report(desk, failure);
}

static bool wake(Deck *deck)
{
    Desk *desk = deck->desk;
    Error error;
    if (!deck->device) {
        UNLOCKED(deck, deck->device = device_open(desk->options.library, render, desk, &error));
        wake_pipe_signal(&desk->to_owner);
    }
    desk->wants_device = false;
    desk->status.is_device_open = deck->device != NULL;
    deck->busy_at = desk->blend.synth.clock;
    if (!deck->device)
        give_up(deck, &error);
    return deck->device != NULL;
}

/* Readies the requested song. With no device it gives up, and so ends the request. */
static Track *prepare(Deck *deck, const char *path, Song *song, Error *error)
{
    bool is_read;
    Track *track = NULL;
    UNLOCKED(deck, is_read = song_read(path, song, error));
    if (!is_read || !wake(deck))
        return NULL;
    UNLOCKED(deck, track = device_load(deck->device, song, error));
    if (!track)
        error_prefix(error, "%s: ", path_basename(path));
    return track;
}

static void start_track(Deck *deck)
{
    deck->desk->blend.has_heard_song = false;
    deck->desk->blend.song.goal = deck->desk->status.state == SONG_PLAYING;
    deck->is_paused = false;
    UNLOCKED(deck, device_play(deck->device, deck->track));
}

static void load_request(Deck *deck)
{
    Desk *desk = deck->desk;
    AudioStatus *status = &desk->status;
    const Path path = desk->request;
    const uint64_t ticket = desk->ticket;
    Song song;
    Error error;
    Track *track = prepare(deck, path.text, &song, &error);
    if (ticket != desk->ticket || !status->is_loading) {
        unload(deck, track, &song);
        return;
    }
    status->is_loading = false;
    if (!track) {
        song_free(&song);
        if (!deck->track || status->state == SONG_PLAYING)
            status->state = deck->track ? desk->state_before : SONG_STOPPED;
        report(desk, &error);
        return;
    }
    status->path = path;
    memcpy(status->title, song.title, sizeof status->title);
    desk->news.has_begun_song = true;
    wake_pipe_signal(&desk->to_owner);
    eject(deck);
    deck->track = track;
    deck->song = song;
    start_track(deck);
}

/* The decoders take many a damaged file without complaint, and make silence of it. */
static void report_silence(Desk *desk)
{
    Error error;
    error_set(&error, "%s made no sound, so it is empty or damaged; try another copy",
              path_basename(desk->status.path.text));
    report(desk, &error);
}

static void notice_ending(Deck *deck)
{
    Desk *desk = deck->desk;
    bool is_playing;
    UNLOCKED(deck, is_playing = device_is_playing(deck->device));
    if (is_playing || desk->status.is_loading || desk->status.state != SONG_PLAYING)
        return;
    if (!desk->blend.has_heard_song) {
        report_silence(desk);
    } else if (desk->status.repeats) {
        start_track(deck);
        return;
    }
    desk->status.state = SONG_STOPPED;
    wake_pipe_signal(&desk->to_owner);
}

static void set_paused(Deck *deck, bool is_paused)
{
    if (is_paused)
        fade_out(deck, &deck->desk->blend.song);
    UNLOCKED(deck, device_set_paused(deck->device, is_paused));
    deck->is_paused = is_paused;
}

static void follow_state(Deck *deck)
{
    const SongState state = deck->desk->status.state;
    deck->desk->blend.song.goal = state == SONG_PLAYING;
    if (state == SONG_STOPPED)
        eject(deck);
    else if (deck->is_paused != (state == SONG_PAUSED))
        set_paused(deck, state == SONG_PAUSED);
    else
        notice_ending(deck);
}

/* A paused song keeps the device, since SDL2_mixer cannot return to a place in a MIDI file. */
static void watch_device(Deck *deck)
{
    const Desk *desk = deck->desk;
    const int64_t now = desk->blend.synth.clock;
    if (deck->track || desk->wants_device || !synth_is_silent(&desk->blend.synth))
        deck->busy_at = now;
    if (device_is_lost(deck->device)) {
        Error error;
        error_set(&error, "the sound device has stopped; connect it, and turn the sound on again");
        give_up(deck, &error);
    } else if (!device_is_recording(deck->device) &&
               now - deck->busy_at > desk->options.idle_timeout * FRAMES_PER_SECOND / SECOND) {
        fall_asleep(deck);
    }
}

void *deck_run(void *argument)
{
    Desk *desk = argument;
    Deck deck = {.desk = desk};
    pthread_mutex_lock(&desk->lock);
    while (!desk->is_closing) {
        if (desk->status.is_loading) {
            load_request(&deck);
        } else if (desk->wants_device) {
            wake(&deck);
        } else {
            if (deck.track)
                follow_state(&deck);
            wait_for_bell(&deck);
            if (deck.device)
                watch_device(&deck);
        }
    }
    fade_out(&deck, &desk->blend.master);
    fall_asleep(&deck);
    pthread_mutex_unlock(&desk->lock);
    return NULL;
}

#endif
