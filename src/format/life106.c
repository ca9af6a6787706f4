/* Reads and writes Life 1.06, in which each line has the x and y of one live cell. */
#include "golly.h"
#include "prose.h"
#include "syntax.h"
#include "tlife/stream/limits.h"
#include "writer.h"

/* Whether a line has a digit so near its start that it is meant as a cell, even if damaged. */
static bool is_numeric(const char *line)
{
    line = skip_spaces(line);
    if (is_digit(line[*line == '-']))
        return true;
    const size_t lead = strcspn(line, DIGITS);
    return !is_comment(line) && line[lead] && lead < 4;
}

/* Files often say 1.05 for 1.06 or the reverse, so the first line of cells decides which it is. */
static const char *find_life106(const FilePreview *preview)
{
    const char *signature = preview_find(preview, preview->first, is_life_signature);
    const char *content = preview_find(preview, signature, is_content);
    Point cell;
    if (!content || strpbrk(content, "$*") || has_only(content, ".Oo" SPACES))
        return NULL;
    return strstr(signature, "1.06") || take_pair(&content, &cell.x, &cell.y) ? signature : NULL;
}

static bool read_cell(PatternReader *reader, const char *at)
{
    Point cell;
    if (!take_pair(&at, &cell.x, &cell.y) || is_content(at))
        return reader_fail(reader,
                           "each line of Life 1.06 must be two whole numbers, such as '3 -1'");
    if (!rect_has(RECT_ALL, cell))
        return reader_fail_out_of_range(reader);
    reader->is_lossy |= !is_blank(at);
    builder_add_cell(reader->builder, cell, 1);
    return reader_check_memory(reader, 0);
}

static bool read_life106(PatternReader *reader)
{
    while (reader_next(reader)) {
        const char *text = reader->line.text;
        if (!(is_numeric(text) ? read_cell(reader, text) : reader_skip_text_strictly(reader)))
            return false;
    }
    reader->document->has_position = true;
    return true;
}

const PatternSyntax life106_syntax = {"life106", find_life106, read_life106, false, FORMAT_LIFE106};

static char *put_signed(char *to, int64_t number, char after)
{
    *to = '-';
    to = put_number(to + (number < 0), (uint64_t)(number < 0 ? -number : number));
    *to = after;
    return to + 1;
}

static bool write_cells(void *context, Point cell, uint64_t length, uint8_t state)
{
    enum { LONGEST_LINE = 42 };
    (void)state;
    Sink *sink = context;
    for (; length > 0 && !sink->failed; length--, cell.x++) {
        char *start = sink_reserve(sink, LONGEST_LINE);
        sink->used += (size_t)(put_signed(put_signed(start, cell.x, ' '), cell.y, '\n') - start);
    }
    return !sink->failed;
}

bool life106_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    /*
     * A pattern with enough cells to reach the limit has coordinates of about four digits or more.
     */
    const Population cells = MIN(pattern_population(document->cells), STREAM_SIZE_LIMIT);
    if (!sink_check_size(sink, cells * strlen("1000 1000\n")))
        return false;
    golly_check_coordinates(document, sink->report.warnings);
    sink_printf(sink, "#Life 1.06\n");
    return sink_runs(sink, document->cells, write_cells, sink);
}
