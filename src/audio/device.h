/* The sound device and the song decoders, provided by SDL2_mixer. Use them from one thread. */
#pragma once

#include "mixer.h"

#include "tlife/audio/song.h"

typedef struct Device Device;
/* A song that is ready to play. */
typedef struct Track Track;

/* Called on the device's own thread to modify `frames`, which hold the track or silence. */
typedef void RenderCallback(void *context, AudioFrame *frames, size_t count);

/* `library` is the file name of SDL2_mixer, or NULL to try the usual names. */
Device *device_open(const char *library, RenderCallback *render, void *context, Error *error);
/* All tracks must have been unloaded first. */
void device_close(Device *device);
/* Whether the output goes to a file, which opening the device again would overwrite. */
bool device_is_recording(const Device *device);
/* Whether the device has been unplugged, or has failed. */
bool device_is_lost(const Device *device);

/* `song` must outlive the track. */
Track *device_load(Device *device, const Song *song, Error *error);
void device_unload(Device *device, Track *track);
/* Plays the track once, from the beginning. */
void device_play(Device *device, Track *track);
void device_set_paused(Device *device, bool is_paused);
/* Whether a track has started and not yet ended, even if it is paused. */
bool device_is_playing(const Device *device);
