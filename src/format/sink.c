/* Buffered output to a stream or to memory. */
#include "writer.h"

#include "source.h"
#include "tlife/base/text.h"

#include <stdarg.h>

enum {
    /* Golly would read the rest of a far longer comment as cells. */
    LONGEST_COMMENT = 8000,
    LONGEST_PRINT = 1024
};

static void count_short_lines(Sink *sink)
{
    const char *end = sink->pending + sink->used;
    for (const char *at = sink->pending; (at = memchr(at, '\n', (size_t)(end - at)));) {
        const uint64_t line_end = sink->total + (uint64_t)(++at - sink->pending);
        sink->short_lines += line_end - sink->line_start < SHORT_LINE;
        sink->line_start = line_end;
    }
}

static bool pass_on(Sink *sink)
{
    Error *error = sink->report.error;
    count_short_lines(sink);
    sink->total += sink->used;
    if (cancel_requested(sink->report.cancel))
        return error_cancelled(error);
    if (sink->total > FORMAT_SIZE_LIMIT)
        return error_set(error, "the file would be over 1 GiB, which is the most that tlife reads");
    if (sink->short_lines > MOST_SHORT_LINES)
        return error_set(error, "the file would have " TOO_MANY_SHORT_LINES
                                ", which tlife does not read: use rle, mc or grd");
    if (sink->stream)
        return fwrite(sink->pending, 1, sink->used, sink->stream) == sink->used ||
               error_from_errno(error, "cannot write");
    buffer_add(sink->buffer, sink->pending, sink->used);
    return !sink->buffer->failed || error_no_memory(error);
}

bool sink_flush(Sink *sink)
{
    sink->failed = sink->failed || !pass_on(sink);
    sink->used = 0;
    return !sink->failed;
}

void sink_add(Sink *sink, const void *bytes, size_t length)
{
    for (size_t done = 0, count; done < length && !sink->failed; done += count) {
        count = MIN(length - done, SINK_CAPACITY);
        memcpy(sink_room(sink, count), (const char *)bytes + done, count);
        sink->used += count;
    }
}

void sink_repeat(Sink *sink, char c, uint64_t count)
{
    for (size_t part; count && !sink->failed; count -= part) {
        part = MIN(count, SINK_CAPACITY);
        memset(sink_room(sink, part), c, part);
        sink->used += part;
    }
}

void sink_printf(Sink *sink, const char *format, ...)
{
    char *room = sink_room(sink, LONGEST_PRINT);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room, LONGEST_PRINT, format, arguments);
    va_end(arguments);
    sink->used += strlen(room);
}

/* Writes as much of the `length` bytes as one line may have, and returns how many that was. */
static size_t add_line(Sink *sink, const char *prefix, const char *text, size_t length)
{
    char line[LONGEST_COMMENT + 1];
    text_copy_part(line, sizeof line, text, length);
    const size_t taken = MAX(strlen(line), length > 0);
    text_make_printable(line);
    const size_t prefix_length = strlen(prefix);
    sink_add(sink, prefix, prefix_length - (!*line && prefix[prefix_length - 1] == ' '));
    sink_add(sink, line, strlen(line));
    sink_add(sink, "\n", 1);
    return taken;
}

void sink_comments(Sink *sink, const char *prefix, const char *text)
{
    while (text && *text) {
        text += add_line(sink, prefix, text, strcspn(text, "\n"));
        text += *text == '\n';
    }
}

void sink_name(Sink *sink, const char *prefix, const char *name)
{
    if (name && *name)
        add_line(sink, prefix, name, strlen(name));
}

void sink_rule(Sink *sink, const Document *document)
{
    const char *text = rule_text(document->rule);
    sink_add(sink, text, strlen(text));
    sink_printf(sink, "%s", boundary_rule_ending(&document->boundary).text);
}

bool sink_runs(Sink *sink, const Pattern *cells, RunVisitor *visit, void *context)
{
    return pattern_each_run(cells, visit, context) ||
           (!sink->failed && error_no_memory(sink->report.error));
}

bool sink_expect(Sink *sink, uint128 bytes)
{
    return bytes <= FORMAT_SIZE_LIMIT ||
           error_set(sink->report.error,
                     "the pattern is too large for this format (over 1 GiB): use mc or grd");
}

bool sink_expect_rows(Sink *sink, Rect rect, unsigned cell_bytes)
{
    return sink_expect(sink, ((uint128)rect_width(rect) * cell_bytes + 1) * rect_height(rect));
}

char *spell_number(char *to, uint64_t number)
{
    char *end = to + 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *at = end; at > to; number /= 10)
        *--at = (char)('0' + number % 10);
    return end;
}
