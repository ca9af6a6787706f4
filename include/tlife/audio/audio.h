/*
 * All that is heard: notes from the board, and a song. One thread calls these functions, and none
 * of them waits. The libraries, the device and songs are loaded by another, which is started only
 * when something is to sound; its failures come back as news. There is one Audio at a time.
 */
#pragma once

#include "tlife/audio/song.h"
#include "tlife/base/clock.h"
#include "tlife/base/path.h"
#include "tlife/world/snapshot.h"

enum { VOLUME_FULL = 100 };

typedef struct Audio Audio;

typedef struct {
    /* SDL2_mixer's file, or NULL for the usual names. */
    const char *library;
    /* The silence after which the device is closed. */
    Nanoseconds idle_timeout;
} AudioOptions;

#define AUDIO_DEFAULTS ((AudioOptions){NULL, 3 * SECOND})

typedef enum { SONG_STOPPED, SONG_PLAYING, SONG_PAUSED } SongState;

typedef struct {
    bool has_notes, repeats, is_muted;
    int volume;
    SongState state;
    /* While a song is loading, `state` is how it will begin. */
    bool is_loading;
    /* Of the last song that loaded; "" before the first. */
    Path path;
    char title[SONG_TITLE_SIZE];
    /* Whether the device is open. */
    bool is_device_open;
} AudioStatus;

typedef struct {
    bool has_begun_song, has_failure;
    Error failure;
} AudioEvents;

Audio *audio_create(AudioOptions options, Error *error);
/* Fades out, turns the notes and the song off, and closes the device. This one does wait. */
void audio_shut_down(Audio *audio);
void audio_destroy(Audio *audio);

AudioStatus audio_status(Audio *audio);
/* Readable when the status has changed by itself or there is news; -1 while neither can be. */
int audio_descriptor(const Audio *audio);
AudioEvents audio_collect(Audio *audio);

/* Turning them on tries the device, and if that fails they go off again. */
bool audio_set_notes(Audio *audio, bool on, Error *error);
/* Show it every snapshot: with the notes on, each new generation sounds. */
void audio_observe(Audio *audio, const Snapshot *snapshot);

/* The song before gives way once this one has loaded, and goes on if it does not. */
bool audio_open_song(Audio *audio, const char *path, Error *error);
/* Resumes a paused song, or starts a stopped one again. Fails if there has been none. */
bool audio_play(Audio *audio, Error *error);
void audio_pause(Audio *audio);
void audio_stop(Audio *audio);
void audio_set_repeat(Audio *audio, bool repeats);

/* These two act on the notes and the song alike. Setting the volume unmutes. */
void audio_set_volume(Audio *audio, int volume);
void audio_set_muted(Audio *audio, bool is_muted);
