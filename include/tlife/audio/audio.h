/*
 * All of the program's sound: notes that are generated from the cells, and a music player.
 *
 * One thread, the owner, calls these functions, and only audio_shut_down() and audio_destroy()
 * block. An audio thread loads the libraries, opens the device and loads songs. It is started only
 * when there is something to play, and its failures are reported by audio_collect(). Only one Audio
 * may exist at a time.
 */
#pragma once

#include "tlife/audio/song.h"
#include "tlife/base/clock.h"
#include "tlife/base/path.h"
#include "tlife/world/snapshot.h"

enum { VOLUME_FULL = 100 };

typedef struct Audio Audio;

typedef struct {
    /* The file name of the SDL2_mixer library, or NULL to try the usual names. */
    const char *library;
    /* The device is closed after this much silence. */
    Nanoseconds idle_timeout;
} AudioOptions;

#define AUDIO_DEFAULTS ((AudioOptions){NULL, 3 * SECOND})

typedef enum { SONG_STOPPED, SONG_PLAYING, SONG_PAUSED } SongState;

typedef struct {
    bool has_notes, repeats, is_muted;
    int volume;
    SongState state;
    /* While a song is loading, `state` is the state that it will start in. */
    bool is_loading;
    /* The path and title of the last song that loaded. Both are empty until one has. */
    Path path;
    char title[SONG_TITLE_SIZE];
    bool is_device_open;
} AudioStatus;

/* What has happened on the audio thread since the last audio_collect(). */
typedef struct {
    bool has_begun_song, has_failure;
    Error failure;
} AudioEvents;

Audio *audio_create(AudioOptions options, Error *error);
/* Fades out, turns off the notes and the song, and closes the device. It blocks until done. */
void audio_shut_down(Audio *audio);
void audio_destroy(Audio *audio);

AudioStatus audio_status(Audio *audio);
/*
 * Becomes readable when the audio thread changes the status or has events to collect. It is -1
 * while that thread is not running.
 */
int audio_descriptor(const Audio *audio);
AudioEvents audio_collect(Audio *audio);

/* Turning the notes on opens the device. If that fails, they are turned off again. */
bool audio_set_notes(Audio *audio, bool on, Error *error);
/* Call this with every snapshot. While the notes are on, each new generation plays a chord. */
void audio_observe(Audio *audio, const Snapshot *snapshot);

/* Starts loading a song. Once loaded it replaces the current one, which continues if it fails. */
bool audio_open_song(Audio *audio, const char *path, Error *error);
/* Resumes a paused song, or restarts a stopped one. Fails if no song has been loaded yet. */
bool audio_play(Audio *audio, Error *error);
void audio_pause(Audio *audio);
void audio_stop(Audio *audio);
void audio_set_repeat(Audio *audio, bool repeats);

/* The volume and muting apply to both the notes and the song. Setting the volume unmutes. */
void audio_set_volume(Audio *audio, int volume);
void audio_set_muted(Audio *audio, bool is_muted);
