/* Decodes an input a chunk at a time, and hands it out by lines. */
#include "tlife/stream/line_source.h"

#include "file_signature.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/text.h"
#include "tlife/stream/limits.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK = 1 << 16,
    LONGEST_PIECE = 1 << 16,
    /* How far back a long line is searched for a good place to cut. */
    CUT_SEARCH = 256,
    SNIFFED = 512
};

typedef struct {
    size_t unit;
    bool big_endian;
} Encoding;

struct LineSource {
    ByteSource *input;
    Error *error;
    bool failed, exhausted;
    Encoding encoding;
    uint32_t high_surrogate;
    /* Carriage returns that wait to see whether a line feed follows. */
    size_t returns;
    /* Decoded text; what is not handed out yet runs from `start` to `end`. */
    char *text;
    size_t start, end, capacity;
    /* After a piece that ends no line, the byte that its NUL covers. */
    char covered;
    bool inside_line;
    uint64_t number, short_lines;
    uint8_t chunk[CHUNK];
};

static uint32_t unit_at(const uint8_t *bytes, Encoding encoding)
{
    uint32_t value = 0;
    for (size_t i = 0; i < encoding.unit; i++)
        value = value << 8 | bytes[encoding.big_endian ? i : encoding.unit - 1 - i];
    return value;
}

static bool is_ascii_text(uint32_t c)
{
    return (c >= ' ' && c < 0x7F) || (c >= '\t' && c <= '\r');
}

/* By the byte-order mark, or else by reading as mostly ASCII. */
static Encoding guess_encoding(const uint8_t *head, size_t length)
{
    static const Encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < LENGTH(wide); i++) {
        const size_t units = MIN(length, SNIFFED) / wide[i].unit;
        size_t plain = 0;
        for (size_t k = 0; k < units; k++)
            plain += is_ascii_text(unit_at(head + k * wide[i].unit, wide[i]));
        if (units && (unit_at(head, wide[i]) == 0xFEFF || plain > units / 2))
            return wide[i];
    }
    return (Encoding){1, false};
}

/* Zeros at the end are padding, unless there is nothing else. */
static bool is_binary(const uint8_t *head, size_t length)
{
    size_t used = length, controls = 0;
    while (used && (head[used - 1] == 0 || head[used - 1] == NUL_SUBSTITUTE))
        used--;
    for (size_t i = 0; i < used; i++)
        controls += head[i] < ' ' && head[i] != '\033' && !is_ascii_text(head[i]);
    return (length && !used) || controls > 8 + used / 16;
}

/* "\r\r\n" is one line end, as left by converting a file twice. */
static char *put_byte(LineSource *source, char *to, char byte)
{
    if (byte == '\r' && source->returns < 2) {
        source->returns++;
        return to;
    }
    if (byte == '\r') {
        *to++ = '\n';
        return to;
    }
    for (; source->returns; source->returns--)
        if (byte != '\n')
            *to++ = '\n';
    *to++ = (char)(byte ? byte : NUL_SUBSTITUTE);
    return to;
}

static char *put_unit(LineSource *source, char *to, uint32_t unit)
{
    const uint32_t high = source->high_surrogate;
    source->high_surrogate = unit >> 10 == 0xD800 >> 10 ? unit : 0;
    if (source->high_surrogate)
        return to;
    if (unit >> 10 == 0xDC00 >> 10)
        unit = high ? 0x10000 + ((high & 0x3FF) << 10 | (unit & 0x3FF)) : REPLACEMENT_CHARACTER;
    char bytes[UTF8_MAX];
    const size_t length = utf8_encode(unit > 0x10FFFF ? REPLACEMENT_CHARACTER : unit, bytes);
    for (size_t i = 0; i < length; i++)
        to = put_byte(source, to, bytes[i]);
    return to;
}

static void decode(LineSource *source, size_t length)
{
    const uint8_t *bytes = source->chunk;
    const size_t unit = source->encoding.unit;
    char *to = source->text + source->end;
    if (unit > 1)
        for (size_t i = 0; i + unit <= length; i += unit)
            to = put_unit(source, to, unit_at(bytes + i, source->encoding));
    else if (source->returns || memchr(bytes, '\r', length) || memchr(bytes, 0, length))
        for (size_t i = 0; i < length; i++)
            to = put_byte(source, to, (char)bytes[i]);
    else
        to = (char *)memcpy(to, bytes, length) + length;
    source->end = (size_t)(to - source->text);
}

static bool recognise(LineSource *source, size_t length)
{
    source->encoding = guess_encoding(source->chunk, length);
    if (!file_signature_check(source->chunk, length, source->error))
        return false;
    return source->encoding.unit > 1 || !is_binary(source->chunk, length) ||
           error_set(source->error, "this is binary data, not a Life pattern");
}

static bool read_chunk(LineSource *source)
{
    if (source->start) {
        source->end -= source->start;
        memmove(source->text, source->text + source->start, source->end);
        source->start = 0;
    }
    char *text = memory_grow(source->text, &source->capacity, source->end + (size_t)2 * CHUNK, 1);
    if (!text)
        return error_no_memory(source->error);
    source->text = text;

    size_t length;
    if (!byte_source_read(source->input, source->chunk, CHUNK, &length, source->error) ||
        (!source->encoding.unit && !recognise(source, length)))
        return false;
    source->exhausted = length < CHUNK;
    decode(source, length);
    return true;
}

static bool fill(LineSource *source, size_t wanted)
{
    while (!source->failed && !source->exhausted && source->end - source->start <= wanted)
        source->failed = !read_chunk(source);
    return !source->failed;
}

/* At most `length`, which is less than the text's: after a separator, or between characters. */
static size_t cut_point(const char *text, size_t length)
{
    for (size_t cut = length; cut > length - CUT_SEARCH; cut--)
        if (strchr("\n \t,;$", text[cut - 1]))
            return cut;
    size_t cut = length;
    while (cut > length - UTF8_MAX && ((uint8_t)text[cut] & 0xC0) == 0x80)
        cut--;
    return cut;
}

LineSource *line_source_open(ByteOrigin origin, const CancelFlag *cancel, Error *error)
{
    LineSource *source = memory_new(sizeof *source, error);
    if (!source)
        return NULL;
    source->error = error;
    source->input = byte_source_open(origin, cancel, error);
    if (source->input && fill(source, 0))
        return source;
    line_source_close(source);
    return NULL;
}

bool line_source_next(LineSource *source, SourceLine *line)
{
    if (source->inside_line)
        source->text[source->start] = source->covered;
    if (!fill(source, LONGEST_PIECE) || source->start == source->end)
        return false;

    char *text = source->text + source->start;
    const size_t available = source->end - source->start;
    const char *line_end = memchr(text, '\n', MIN(available, LONGEST_PIECE + 1));
    const bool ends = line_end || available <= LONGEST_PIECE;
    const size_t length = line_end ? (size_t)(line_end - text)
                          : ends   ? available
                                   : cut_point(text, LONGEST_PIECE);
    source->number += !source->inside_line;
    source->short_lines += length + 1 < SHORT_LINE_BYTES;
    if (source->short_lines > MAX_SHORT_LINES) {
        source->failed = true;
        return error_set(source->error, "too large: it has " TOO_MANY_SHORT_LINES);
    }
    *line = (SourceLine){text, source->number, !source->inside_line, ends};
    source->inside_line = !ends;
    if (!ends)
        source->covered = text[length];
    text[length] = '\0';
    source->start += length + (line_end != NULL);
    return true;
}

void line_source_skip_rest(LineSource *source)
{
    source->inside_line = false;
    do
        source->start = source->end;
    while (fill(source, 0) && source->start < source->end);
}

bool line_source_failed(const LineSource *source)
{
    return source->failed;
}

const char *line_source_peek(LineSource *source, size_t wanted, size_t *length, bool *is_whole_file)
{
    wanted = MAX(wanted, CUT_SEARCH);
    if (!fill(source, wanted))
        return NULL;
    *is_whole_file = source->end <= wanted;
    *length = *is_whole_file ? source->end : cut_point(source->text, wanted);
    return source->text;
}

void line_source_close(LineSource *source)
{
    if (!source)
        return;
    byte_source_close(source->input);
    free(source->text);
    free(source);
}
