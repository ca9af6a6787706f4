/* Reads song files: MIDI, and the tracker modules MOD, IT, S3M and XM. */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define SONG_EXTENSIONS ".mid, .midi, .mod, .it, .s3m or .xm"

enum { SONG_TITLE_SIZE = 128 };

typedef struct {
    uint8_t *bytes;
    size_t size;
    /* True for MIDI, and false for a tracker module. */
    bool is_midi;
    /* Printable UTF-8: the song's own title, or else its file's name. */
    char title[SONG_TITLE_SIZE];
} Song;

/* Whether `path` ends in one of SONG_EXTENSIONS, ignoring case. */
bool song_has_extension(const char *path);
/* Reads a whole song into memory, recognising the format by its content. */
bool song_read(const char *path, Song *song, Error *error);
void song_free(Song *song);
