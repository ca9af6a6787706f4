/*
 * The lines of an input, whatever its encoding and line ends. UTF-16 and UTF-32 become UTF-8, and
 * other bytes pass as they are, but for NUL, which becomes SUBSTITUTE.
 */
#pragma once

#include "input.h"

#define SUBSTITUTE '\x1A'

/* A line costs more than its bytes, so a flood of short ones is refused before the size limit. */
enum { SHORT_LINE = 8, MOST_SHORT_LINES = 1 << 22 };

#define TOO_MANY_SHORT_LINES "more than 4,194,304 lines of under 8 bytes"

typedef struct Source Source;

/* A line, or a piece of a long one, cut where no number or character is split if that can be. */
typedef struct {
    /* Without its line end. It may be changed in place, and lasts until the next call. */
    char *text;
    uint64_t number;
    bool starts, ends;
} Line;

/* Refuses binary files. `error` is where this and all later failures are described. */
Source *source_open(Inlet inlet, const CancelFlag *cancel, Error *error);
/* False at the end, and after a failure. */
bool source_next(Source *source, Line *line);
/* Passes over all that is left, which must still be sound and within the size limit. */
void source_skip_rest(Source *source);
bool source_failed(const Source *source);
/* Before the first line is taken: about the first `wanted` bytes, lines ending in '\n', or NULL. */
const char *source_peek(Source *source, size_t wanted, size_t *length, bool *whole);
/* Takes NULL. */
void source_close(Source *source);
