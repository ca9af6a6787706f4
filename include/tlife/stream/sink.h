/*
 * Buffered output to a stream or to memory. After the first failure a sink discards whatever it is
 * given, so a writer need only check the result of its final sink_flush().
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/stream/report.h"

#include <stdio.h>

enum { SINK_CAPACITY = 1 << 14 };

/* To make one, set `report` and either `stream` or `buffer`, and leave the other fields zero. */
typedef struct {
    FILE *stream;
    Buffer *buffer;
    Report report;
    bool failed;
    /* The bytes flushed so far, the offset of the last line among them, and their short lines. */
    uint64_t total, line_start, short_lines;
    /* The first `used` bytes of `pending` are waiting to be flushed. */
    size_t used;
    char pending[SINK_CAPACITY];
} Sink;

/*
 * Writes out the pending bytes. Returns false, with the report's error set, if this or an earlier
 * write failed, was cancelled, or took the output past the limits in limits.h.
 */
bool sink_flush(Sink *sink);
void sink_add(Sink *sink, const void *bytes, size_t length);
void sink_repeat(Sink *sink, char c, uint64_t count);
/* The formatted text is cut off at 1,023 bytes. */
void sink_printf(Sink *sink, const char *format, ...) PRINTF_LIKE(2);

/*
 * Returns room for `length` bytes, which must be at most SINK_CAPACITY. The caller writes there
 * directly, and then adds the number of bytes that it wrote to `used`.
 */
static inline char *sink_reserve(Sink *sink, size_t length)
{
    if (SINK_CAPACITY - sink->used < length)
        sink_flush(sink);
    return sink->pending + sink->used;
}
