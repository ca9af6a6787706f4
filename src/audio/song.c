/*
 * Reads a song file, and parses just enough of its format to find the title and to detect damage.
 */
#include "tlife/audio/song.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/path.h"
#include "tlife/base/text.h"
#include "tlife/stream/encoding.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_SONG_SIZE = 256 << 20,
    CHUNK_HEADER = 8,
    /* The number of bytes that a RIFF wrapper puts before a MIDI file. */
    RIFF_HEADER = 20,
    MIDI_SYSTEM_EXCLUSIVE = 0xF0,
    MIDI_META = 0xFF,
    META_NAME = 3
};

typedef struct {
    const uint8_t *at;
    size_t length;
} SongBytes;

typedef struct {
    const char *extension, *signature;
    size_t signature_at, title_at, title_length;
} ModuleFormat;

/* MOD has dozens of signatures, and its oldest form has none, so a .mod name is also accepted. */
static const ModuleFormat modules[] = {
    {".it", "IMPM", 0, 4, 26},
    {".xm", "Extended Module:", 0, 17, 20},
    {".s3m", "SCRM", 44, 0, 28},
    {".mod", "M.K.", 1080, 0, 20},
};
static const ModuleFormat mod_without_signature = {".mod", "", 600, 0, 20};

static bool has_extension(const char *path, const char *extension)
{
    return strcasecmp(path_extension(path), extension) == 0;
}

bool song_has_extension(const char *path)
{
    for (size_t i = 0; i < LENGTH(modules); i++)
        if (has_extension(path, modules[i].extension))
            return true;
    return has_extension(path, ".mid") || has_extension(path, ".midi");
}

/* Takes `length` bytes off the front, or as many as there are. */
static SongBytes take(SongBytes *bytes, size_t length)
{
    const SongBytes taken = {bytes->at, MIN(length, bytes->length)};
    bytes->at += taken.length;
    bytes->length -= taken.length;
    return taken;
}

static size_t take_number(SongBytes *bytes, size_t length)
{
    const SongBytes digits = take(bytes, length);
    size_t number = 0;
    for (size_t i = 0; i < digits.length; i++)
        number = number << 8 | digits.at[i];
    return number;
}

/* Reads a MIDI variable-length number: seven bits a byte, the top bit set in all but the last. */
static size_t take_variable_length(SongBytes *bytes)
{
    size_t number = 0, byte;
    do {
        byte = take_number(bytes, 1);
        number = number << 7 | (byte & 0x7F);
    } while (byte & 0x80);
    return number;
}

static bool has_signature(SongBytes bytes, size_t offset, const char *signature)
{
    return bytes.length >= offset + strlen(signature) &&
           !memcmp(bytes.at + offset, signature, strlen(signature));
}

/* Most songs predate UTF-8, so a title that is not valid UTF-8 is read as Windows-1252. */
static void set_title(Song *song, SongBytes name)
{
    char raw[SONG_TITLE_SIZE * 2] = "", converted[sizeof raw * UTF8_MAX] = "";
    memcpy(raw, name.at, MIN(name.length, sizeof raw - 1));
    size_t length = 0;
    for (const char *at = raw; *at;)
        length += utf8_encode(utf8_next_leniently(&at), converted + length);
    text_copy(song->title, sizeof song->title, text_trim(converted));
}

/* Looks for the sequence's name among the meta events before the first note of a track. */
static void find_midi_title(Song *song, SongBytes track)
{
    while (track.length > 0 && !song->title[0]) {
        take_variable_length(&track);
        const size_t status = take_number(&track, 1);
        if (status != MIDI_META && status != MIDI_SYSTEM_EXCLUSIVE)
            return;
        const bool is_name = status == MIDI_META && take_number(&track, 1) == META_NAME;
        const SongBytes data = take(&track, take_variable_length(&track));
        if (is_name)
            set_title(song, data);
    }
}

/* Checks that no track is truncated, which would play as silence, and finds the title. */
static bool inspect_midi(Song *song)
{
    SongBytes rest = {song->bytes, song->size}, header = rest;
    take(&header, CHUNK_HEADER + 2);
    const size_t tracks = take_number(&header, 2);
    for (size_t found = 0; found < tracks;) {
        const bool is_track = has_signature(take(&rest, 4), 0, "MTrk"),
                   has_length = rest.length >= 4;
        const size_t length = take_number(&rest, 4);
        if (!has_length || length > rest.length)
            return false;
        const SongBytes chunk = take(&rest, length);
        if (is_track && found++ == 0)
            find_midi_title(song, chunk);
    }
    return tracks > 0;
}

static const ModuleFormat *module_format(SongBytes bytes, const char *path)
{
    for (size_t i = 0; i < LENGTH(modules); i++)
        if (has_signature(bytes, modules[i].signature_at, modules[i].signature))
            return &modules[i];
    const bool is_mod =
        has_extension(path, ".mod") && bytes.length > mod_without_signature.signature_at;
    return is_mod ? &mod_without_signature : NULL;
}

static bool inspect(Song *song, const char *path, Error *error)
{
    if (has_signature((SongBytes){song->bytes, song->size}, RIFF_HEADER, "MThd")) {
        song->size -= RIFF_HEADER;
        memmove(song->bytes, song->bytes + RIFF_HEADER, song->size);
    }
    SongBytes bytes = {song->bytes, song->size};
    song->is_midi = has_signature(bytes, 0, "MThd");
    if (song->is_midi)
        return inspect_midi(song) ||
               error_set(error, "the MIDI file is damaged or truncated; try another copy");
    const ModuleFormat *format = module_format(bytes, path);
    if (!format && song_has_extension(path))
        return error_set(error, "the file is damaged or is not a song; try another copy");
    if (!format)
        return error_set(error, "unsupported song format; choose a " SONG_EXTENSIONS " file");
    take(&bytes, format->title_at);
    set_title(song, take(&bytes, format->title_length));
    return true;
}

static bool measure(int file, size_t *size, Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(error, "not a regular file; choose a " SONG_EXTENSIONS " file");
    *size = (size_t)status.st_size;
    return status.st_size <= MAX_SONG_SIZE ||
           error_set(error, "the file is too large; a song can be at most %d MB",
                     MAX_SONG_SIZE >> 20);
}

static bool read_whole(int file, const char *path, Song *song, Error *error)
{
    size_t size = 0;
    if (!measure(file, &size, error))
        return false;
    song->bytes = memory_alloc(size + 1, 1);
    if (!song->bytes)
        return error_no_memory(error);
    ssize_t length;
    while ((length = read(file, song->bytes + song->size, size - song->size)) > 0)
        song->size += (size_t)length;
    return length == 0 ? inspect(song, path, error)
                       : error_from_errno(error, "cannot read the file");
}

bool song_read(const char *path, Song *song, Error *error)
{
    *song = (Song){0};
    /* Opening a pipe would otherwise wait for a writer. */
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return error_from_errno(error, "cannot open %s", path_abbreviated(path).text);
    const bool is_song = read_whole(file, path, song, error);
    close(file);
    if (!is_song) {
        song_free(song);
        return error_prefix(error, "%s: ", path_basename(path));
    }
    if (!song->title[0])
        text_copy(song->title, sizeof song->title, path_basename(path));
    text_make_printable(song->title);
    return true;
}

void song_free(Song *song)
{
    free(song->bytes);
    song->bytes = NULL;
    song->size = 0;
}
