/* Tiny songs in every format. Each holds one note, LOW_NOTE, unless it says otherwise. */
#pragma once

#define LOW_NOTE 261.6
#define HIGH_NOTE (2 * LOW_NOTE)
/* Four rows, and the tenth of a second in which the decoder fades out. */
#define SHORT_SONG_SECONDS 0.58

typedef void SongWriter(const char *path, const char *title);

SongWriter write_midi, write_it, write_s3m, write_xm;
/* Goes to HIGH_NOTE after a second, and holds that for half a minute. */
SongWriter write_mod;
SongWriter write_short_mod;
/* Well formed, but with no note. */
SongWriter write_silent_mod;
