/*
 * Writes RLE as Golly does, and writes .grd files. A small .grd is RLE with no counts and one row
 * to a line, so that it looks like the pattern. A larger one is ordinary RLE, and one that is huge
 * and repetitive, or far from the origin, is a macrocell.
 */
#include "appended_rule.h"
#include "golly.h"
#include "writer.h"

#include <inttypes.h>

enum {
    LINE_WIDTH = 70,
    LARGEST_PICTURE_SIDE = 100,
    /* The most bytes that one run can need: a line end, twenty digits and two letters. */
    LONGEST_RUN = 23,
    /* Golly neither edits cells nor writes RLE beyond this coordinate. */
    GOLLY_COORDINATE_LIMIT = 1000000000,
    /* A .grd of up to this many blocks is stored as runs, however much its blocks repeat. */
    MAX_BLOCKS_ALWAYS_AS_RUNS = 1 << 14
};

typedef struct {
    Sink *sink;
    bool multistate;
    int64_t left;
    Point next;
    size_t column;
} RunWriter;

/* How a state is written. `prefix` is NUL unless the state needs two letters. */
typedef struct {
    char prefix, letter;
} StateSymbol;

static StateSymbol symbol_of(uint8_t state, bool multistate)
{
    if (!multistate || state == 0)
        return (StateSymbol){0, (char)(multistate ? '.' : state ? 'o' : 'b')};
    const int group = (state - 1) / STATES_PER_PREFIX;
    return (StateSymbol){(char)(group ? 'p' + group - 1 : 0),
                         (char)('A' + (state - 1) % STATES_PER_PREFIX)};
}

static char *put_symbol(char *to, StateSymbol symbol)
{
    *to = symbol.prefix;
    to += symbol.prefix != 0;
    *to++ = symbol.letter;
    return to;
}

static void put_run(RunWriter *writer, uint64_t count, StateSymbol symbol)
{
    char *start = sink_reserve(writer->sink, LONGEST_RUN);
    /*
     * A count below 10 is always written, and then overwritten if it is 1. That avoids a branch,
     * which the processor could not predict on random cells.
     */
    *start = (char)('0' + count % 16);
    char *end = put_symbol(count < 10 ? start + (count > 1) : put_number(start, count), symbol);
    size_t length = (size_t)(end - start);
    writer->column += length;
    /* To break lines where Golly does, leave room for two letters if the rule has more states. */
    if (writer->column + (writer->multistate && !symbol.prefix) > LINE_WIDTH) {
        memmove(start + 1, start, length);
        *start = '\n';
        writer->column = length++;
    }
    writer->sink->used += length;
}

static bool visit_run(void *context, Point start, uint64_t length, uint8_t state)
{
    RunWriter *writer = context;
    if (start.y != writer->next.y) {
        put_run(writer, (uint64_t)start.y - (uint64_t)writer->next.y, (StateSymbol){0, '$'});
        writer->next = (Point){writer->left, start.y};
    }
    if (start.x != writer->next.x)
        put_run(writer, (uint64_t)start.x - (uint64_t)writer->next.x,
                symbol_of(0, writer->multistate));
    put_run(writer, length, symbol_of(state, writer->multistate));
    writer->next.x = (int64_t)((uint64_t)start.x + length);
    return !writer->sink->failed;
}

static bool write_runs_from(Sink *sink, const Document *document, Point corner)
{
    RunWriter writer = {sink, rule_states(document->rule) > 2, corner.x, corner, 0};
    if (!sink_runs(sink, document->cells, visit_run, &writer))
        return false;
    put_run(&writer, 1, (StateSymbol){0, '!'});
    sink_add(sink, "\n", 1);
    return true;
}

static bool write_runs(Sink *sink, const Document *document, bool grd)
{
    if (!write_runs_from(sink, document, rect_corner(pattern_box(document->cells))))
        return false;
    sink_appended_rule(sink, document->rule, grd, false);
    return true;
}

static void write_picture(Sink *sink, const Document *document)
{
    const Rect box = pattern_box(document->cells);
    for (int64_t y = box.top; y < box.bottom; y++) {
        char row[2 * LARGEST_PICTURE_SIDE], *end = row;
        for (int64_t x = box.left; x < box.right; x++) {
            const uint8_t state = pattern_state(document->cells, (Point){x, y});
            end = put_symbol(end, symbol_of(state, state == 0 || rule_states(document->rule) > 2));
        }
        sink_add(sink, row, (size_t)(end - row));
        sink_printf(sink, "%s", y + 1 < box.bottom ? "$\n" : "");
    }
    sink_printf(sink, "!\n");
    sink_appended_rule(sink, document->rule, true, false);
}

static void write_size_and_rule(Sink *sink, const Document *document, Rect box)
{
    sink_printf(sink, "x = %" PRIu64 ", y = %" PRIu64 ", rule = ", rect_width(box),
                rect_height(box));
    sink_rule(sink, document);
    sink_printf(sink, "\n");
}

static void write_header(Sink *sink, const Document *document, bool grd)
{
    const Rect box = pattern_box(document->cells);
    sink_printf(sink, "#CXRLE Pos=%" PRId64 ",%" PRId64, box.left, box.top);
    if (!grd || grd_has_generation(document))
        sink_printf(sink, " Gen=%" PRIu64, document->generation);
    if (grd)
        sink_grd_keys(sink, document);
    sink_printf(sink, "\n");
    sink_name(sink, "#N ", document->name);
    sink_comments(sink, "#C ", "#O ", document->comments);
    write_size_and_rule(sink, document, box);
}

static bool check_size_of_runs(Sink *sink, const Document *document)
{
    ExpandedSize size;
    /* In random cells, a live run and the dead run before it take about three bytes together. */
    return measure_expanded_size(document->cells, &size, sink->report.error) &&
           sink_check_size(sink, (uint128)size.runs * 3);
}

bool format_write_bare_rle(Buffer *buffer, const Document *document, Report report)
{
    Sink sink = {.buffer = buffer, .report = report};
    if (!check_size_of_runs(&sink, document))
        return false;
    write_size_and_rule(&sink, document, document->frame);
    return write_runs_from(&sink, document, rect_corner(document->frame)) && sink_flush(&sink);
}

bool rle_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    if (!check_size_of_runs(sink, document))
        return false;
    golly_check_coordinates(document, sink->report.warnings);
    write_header(sink, document, false);
    return write_runs(sink, document, false);
}

bool grd_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    const Rect box = pattern_box(document->cells);
    if (rect_width(box) <= LARGEST_PICTURE_SIDE && rect_height(box) <= LARGEST_PICTURE_SIDE) {
        golly_check_coordinates(document, sink->report.warnings);
        write_header(sink, document, true);
        write_picture(sink, document);
        return true;
    }
    ExpandedSize size;
    if (!measure_expanded_size(document->cells, &size, sink->report.error))
        return false;
    const Rect golly_range = {-GOLLY_COORDINATE_LIMIT, -GOLLY_COORDINATE_LIMIT,
                              GOLLY_COORDINATE_LIMIT, GOLLY_COORDINATE_LIMIT};
    if (!rect_contains(golly_range, box) ||
        size.blocks > MAX(MAX_BLOCKS_ALWAYS_AS_RUNS, 4 * size.distinct_blocks))
        return macrocell_write_grd(sink, document);
    write_header(sink, document, true);
    return write_runs(sink, document, true);
}
