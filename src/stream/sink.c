/* Buffered output to a stream or to memory. */
#include "tlife/stream/sink.h"

#include "tlife/base/number.h"
#include "tlife/stream/limits.h"

#include <stdarg.h>
#include <string.h>

enum { PRINTF_BUFFER_SIZE = 1024 };

static void count_short_lines(Sink *sink)
{
    const char *end = sink->pending + sink->used;
    for (const char *at = sink->pending; (at = memchr(at, '\n', (size_t)(end - at)));) {
        const uint64_t line_end = sink->total + (uint64_t)(++at - sink->pending);
        sink->short_lines += line_end - sink->line_start < SHORT_LINE_BYTES;
        sink->line_start = line_end;
    }
}

static bool write_pending(Sink *sink)
{
    Error *error = sink->report.error;
    count_short_lines(sink);
    sink->total += sink->used;
    if (cancel_requested(sink->report.cancel))
        return error_cancelled(error);
    if (sink->total > STREAM_SIZE_LIMIT)
        return error_set(
            error, "the file would be larger than 1 GiB, the limit for files that tlife can open");
    if (sink->short_lines > MAX_SHORT_LINES)
        return error_set(error, "the file would have " TOO_MANY_SHORT_LINES
                                ", so tlife could not open it; use rle, mc or grd");
    if (sink->stream)
        return fwrite(sink->pending, 1, sink->used, sink->stream) == sink->used ||
               error_from_errno(error, "cannot write");
    buffer_add(sink->buffer, sink->pending, sink->used);
    return !sink->buffer->failed || error_no_memory(error);
}

bool sink_flush(Sink *sink)
{
    sink->failed = sink->failed || !write_pending(sink);
    sink->used = 0;
    return !sink->failed;
}

void sink_add(Sink *sink, const void *bytes, size_t length)
{
    for (size_t done = 0, count; done < length && !sink->failed; done += count) {
        count = MIN(length - done, SINK_CAPACITY);
        memcpy(sink_reserve(sink, count), (const char *)bytes + done, count);
        sink->used += count;
    }
}

void sink_repeat(Sink *sink, char c, uint64_t count)
{
    for (size_t part; count && !sink->failed; count -= part) {
        part = MIN(count, SINK_CAPACITY);
        memset(sink_reserve(sink, part), c, part);
        sink->used += part;
    }
}

void sink_printf(Sink *sink, const char *format, ...)
{
    char *room = sink_reserve(sink, PRINTF_BUFFER_SIZE);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room, PRINTF_BUFFER_SIZE, format, arguments);
    va_end(arguments);
    sink->used += strlen(room);
}
