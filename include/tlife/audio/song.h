/* Song files: MIDI, and the MOD, IT, S3M and XM modules. */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

#define SONG_EXTENSIONS ".mid, .midi, .mod, .it, .s3m or .xm"

enum { SONG_TITLE_SIZE = 128 };

typedef struct {
    uint8_t *bytes;
    size_t size;
    /* Otherwise it is a module. */
    bool is_midi;
    /* Printable UTF-8: the song's own title, or else its file's name. */
    char title[SONG_TITLE_SIZE];
} Song;

/* Whether a file's name marks it as a song. */
bool song_has_extension(const char *path);
/* Tells the format by the content. */
bool song_read(const char *path, Song *song, Error *error);
void song_free(Song *song);
