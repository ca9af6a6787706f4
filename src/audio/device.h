/* The sound device and the decoders of songs, which are SDL2_mixer's. For one thread. */
#pragma once

#include "blend.h"

#include "tlife/audio/song.h"

typedef struct Device Device;
/* A song that is ready to play. */
typedef struct Track Track;

/* Called on a thread of the device's, with frames that hold the playing track or silence. */
typedef void Render(void *context, Frame *frames, size_t count);

/* `library` is NULL for the usual names. */
Device *device_open(const char *library, Render *render, void *context, Error *error);
/* Its tracks must have been freed. */
void device_close(Device *device);
/* Whether it is a file, which opening it again would overwrite. */
bool device_is_recording(const Device *device);
/* Whether it has been unplugged, or has failed. */
bool device_is_lost(const Device *device);

/* `song` must outlast the track. */
Track *device_load(Device *device, const Song *song, Error *error);
void device_unload(Device *device, Track *track);
/* Once through, from the beginning. */
void device_play(Device *device, Track *track);
void device_set_paused(Device *device, bool is_paused);
/* A paused track counts. */
bool device_is_playing(const Device *device);
