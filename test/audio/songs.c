/*
 * Builds the test songs byte by byte. Each module has one pattern, and one sample that is a looped
 * cycle of a sine wave.
 */
#include "songs.h"

#include "support/harness.h"
#include "tlife/base/number.h"
#include "tlife/base/path.h"

#include <math.h>
#include <stdio.h>

enum {
    /* The length of one cycle. At the trackers' 8363 samples a second, it gives middle C. */
    CYCLE = 32,
    FULL_VOLUME = 64,
    ROWS = 64,
    SPEED = 6,
    TEMPO = 125
};

typedef struct {
    uint8_t bytes[4096];
    size_t size;
} File;

static void put(File *file, size_t at, const void *bytes, size_t length)
{
    memcpy(file->bytes + at, bytes, length);
    file->size = MAX(file->size, at + length);
}

#define PUT(file, at, ...) \
    put(file, at, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define LITTLE_ENDIAN_16(value) (value) & 0xFF, (value) >> 8

static void put_text(File *file, size_t at, const char *text)
{
    put(file, at, text, strlen(text));
}

static int wave(int index)
{
    return (int)lround(100 * sin(2 * M_PI * index / CYCLE));
}

static void put_wave(File *file, size_t at, int bias)
{
    for (int i = 0; i < CYCLE; i++)
        PUT(file, at + (size_t)i, (uint8_t)(wave(i) + bias));
}

static void save(const File *file, const char *path)
{
    Error error;
    assert_ok(path_make_parents(path, &error), error);
    FILE *stream = fopen(path, "wb");
    ck_assert(stream && fwrite(file->bytes, file->size, 1, stream) == 1 && fclose(stream) == 0);
}

void write_midi(const char *path, const char *title)
{
    File file = {0};
    put_text(&file, 0, "MThd");
    PUT(&file, 4, 0, 0, 0, 6, 0, 0, 0, 1, 0, 96);
    put_text(&file, 14, "MTrk");
    /* A tempo and the name; then a flute holds middle C for eight beats. */
    PUT(&file, 22, 0, 0xFF, 0x51, 3, 0x07, 0xA1, 0x20, 0, 0xFF, 3, (uint8_t)strlen(title));
    put_text(&file, file.size, title);
    PUT(&file, file.size, 0, 0xC0, 73, 0, 0x90, 60, 127, 0x86, 0, 0x80, 60, 0, 0, 0xFF, 0x2F, 0);
    PUT(&file, 21, (uint8_t)(file.size - 22));
    save(&file, path);
}

static size_t mod_row(size_t row)
{
    return 1084 + 16 * row;
}

static File mod_without_notes(const char *title)
{
    File file = {0};
    put_text(&file, 0, title);
    PUT(&file, 42, 0, CYCLE / 2, 0, FULL_VOLUME, 0, 0, 0, CYCLE / 2);
    PUT(&file, 950, 1, 127);
    put_text(&file, 1080, "M.K.");
    put_wave(&file, mod_row(ROWS), 0);
    return file;
}

/* A note is a period, a sample and an effect: F sets the speed, and D ends the pattern. */
#define MOD_LOW 0x01, 0xAC, 0x10, 0
#define MOD_HIGH_AND_SLOW 0, 0xD6, 0x1F, 29
#define MOD_END 0, 0, 0x0D, 0

void write_mod(const char *path, const char *title)
{
    File file = mod_without_notes(title);
    PUT(&file, mod_row(0), MOD_LOW);
    PUT(&file, mod_row(8), MOD_HIGH_AND_SLOW);
    save(&file, path);
}

void write_short_mod(const char *path, const char *title)
{
    File file = mod_without_notes(title);
    PUT(&file, mod_row(0), MOD_LOW);
    PUT(&file, mod_row(3), MOD_END);
    save(&file, path);
}

void write_silent_mod(const char *path, const char *title)
{
    File file = mod_without_notes(title);
    PUT(&file, mod_row(3), MOD_END);
    save(&file, path);
}

void write_s3m(const char *path, const char *title)
{
    enum { SAMPLE = 0x70, PATTERN = 0xC0, DATA = 0x140 };
    File file = {0};
    put_text(&file, 0, title);
    /* Two orders, a sample and a pattern; the version; unsigned samples. */
    PUT(&file, 28, 0x1A, 16, 0, 0, 2, 0, 1, 0, 1, 0, 0, 0, 0x20, 0x13, 2, 0);
    put_text(&file, 44, "SCRM");
    PUT(&file, 48, FULL_VOLUME, SPEED, TEMPO, 48);
    memset(file.bytes + 65, 0xFF, 31);
    PUT(&file, 96, 0, 0xFF, SAMPLE / 16, 0, PATTERN / 16, 0);
    PUT(&file, SAMPLE, 1);
    PUT(&file, SAMPLE + 14, DATA / 16, 0, CYCLE, 0, 0, 0, 0, 0, 0, 0, CYCLE, 0, 0, 0, FULL_VOLUME,
        0, 0, 1, LITTLE_ENDIAN_16(8363));
    put_text(&file, SAMPLE + 76, "SCRS");
    PUT(&file, PATTERN, 2 + 3 + ROWS, 0, 0x20, 0x40, 1);
    put_wave(&file, DATA, 128);
    save(&file, path);
}

void write_it(const char *path, const char *title)
{
    enum { SAMPLE = 0x100, PATTERN = 0x150, DATA = 0x200 };
    File file = {0};
    put_text(&file, 0, "IMPM");
    put_text(&file, 4, title);
    /* Two orders, no instruments, a sample and a pattern; the versions; stereo. */
    PUT(&file, 32, 2, 0, 0, 0, 1, 0, 1, 0, 0x14, 2, 0x14, 2, 1, 0, 0, 0, 128, 48, SPEED, TEMPO,
        128);
    memset(file.bytes + 64, FULL_VOLUME / 2, 64);
    memset(file.bytes + 128, FULL_VOLUME, 64);
    PUT(&file, 192, 0, 0xFF, LITTLE_ENDIAN_16(SAMPLE), 0, 0, LITTLE_ENDIAN_16(PATTERN));
    put_text(&file, SAMPLE, "IMPS");
    PUT(&file, SAMPLE + 17, FULL_VOLUME, 0x11, FULL_VOLUME);
    PUT(&file, SAMPLE + 46, 1, 0, CYCLE, 0, 0, 0, 0, 0, 0, 0, CYCLE, 0, 0, 0,
        LITTLE_ENDIAN_16(8363));
    PUT(&file, SAMPLE + 72, LITTLE_ENDIAN_16(DATA));
    PUT(&file, PATTERN, 4 + ROWS, 0, ROWS, 0, 0, 0, 0, 0, 0x81, 3, 60, 1);
    put_wave(&file, DATA, 0);
    save(&file, path);
}

void write_xm(const char *path, const char *title)
{
    enum {
        CHANNELS = 4,
        PATTERN = 336,
        NOTES = 2 + CHANNELS * ROWS,
        INSTRUMENT = PATTERN + 9 + NOTES,
        SAMPLE = INSTRUMENT + 263,
        DATA = SAMPLE + 40
    };
    File file = {0};
    put_text(&file, 0, "Extended Module: ");
    put_text(&file, 17, title);
    PUT(&file, 37, 0x1A);
    /* The version, the header's size, and one each of orders, patterns and instruments. */
    PUT(&file, 58, 4, 1, LITTLE_ENDIAN_16(276), 0, 0, 1, 0, 0, 0, CHANNELS, 0, 1, 0, 1, 0, 1, 0,
        SPEED, 0, TEMPO);
    memset(file.bytes + PATTERN + 9, 0x80, NOTES);
    PUT(&file, PATTERN, 9, 0, 0, 0, 0, ROWS, 0, LITTLE_ENDIAN_16(NOTES), 0x83, 49, 1);
    PUT(&file, INSTRUMENT, LITTLE_ENDIAN_16(263));
    PUT(&file, INSTRUMENT + 27, 1, 0, 40);
    PUT(&file, SAMPLE, CYCLE, 0, 0, 0, 0, 0, 0, 0, CYCLE, 0, 0, 0, FULL_VOLUME, 0, 1, 128);
    for (int i = 0; i < CYCLE; i++)
        PUT(&file, DATA + (size_t)i, (uint8_t)(i ? wave(i) - wave(i - 1) : 0));
    /* Some decoders stop a few bytes short of the end. */
    PUT(&file, DATA + CYCLE + 8, 0);
    save(&file, path);
}
