/*
 * Writes tiny songs in every format. Each plays just LOW_NOTE, unless its comment says otherwise.
 */
#pragma once

#define LOW_NOTE 261.6
#define HIGH_NOTE (2 * LOW_NOTE)
/* The length of write_short_mod()'s song: four rows, and the decoder's fade-out of 0.1 s. */
#define SHORT_SONG_SECONDS 0.58

typedef void SongWriter(const char *path, const char *title);

SongWriter write_midi, write_it, write_s3m, write_xm;
/* This song changes to HIGH_NOTE after a second, and holds it for half a minute. */
SongWriter write_mod;
SongWriter write_short_mod;
/* This song is well formed, but has no notes. */
SongWriter write_silent_mod;
