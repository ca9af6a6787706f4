/* Writes canonical RLE, and .grd, which is RLE with a picture, runs or macrocell for a body. */
#include "constants.h"
#include "writer.h"

#include <inttypes.h>

enum {
    LINE_WIDTH = 70,
    LARGEST_PICTURE_SIDE = 100,
    /* A line end, twenty digits and two letters. */
    LONGEST_RUN = 23,
    /* Golly reads no RLE beyond this coordinate. */
    GOLLY_REACH = 1000000000,
    /* Up to this many blocks are stored as runs, however much they repeat. */
    FEW_BLOCKS = 1 << 14
};

typedef struct {
    Sink *sink;
    bool multistate;
    int64_t left;
    Point next;
    size_t column;
} RunWriter;

/* One or two letters. */
typedef struct {
    char prefix, letter;
} Symbol;

static Symbol symbol_of(uint8_t state, bool multistate)
{
    if (!multistate || state == 0)
        return (Symbol){0, (char)(multistate ? '.' : state ? 'o' : 'b')};
    const int group = (state - 1) / STATES_PER_PREFIX;
    return (Symbol){(char)(group ? 'p' + group - 1 : 0),
                    (char)('A' + (state - 1) % STATES_PER_PREFIX)};
}

static char *spell_symbol(char *to, Symbol symbol)
{
    *to = symbol.prefix;
    to += symbol.prefix != 0;
    *to++ = symbol.letter;
    return to;
}

static void put_run(RunWriter *writer, uint64_t count, Symbol symbol)
{
    char *start = sink_reserve(writer->sink, LONGEST_RUN);
    /* A lone digit is written and then kept or not, with no branch for a soup to defeat. */
    *start = (char)('0' + count % 16);
    char *end = spell_symbol(count < 10 ? start + (count > 1) : spell_number(start, count), symbol);
    size_t length = (size_t)(end - start);
    writer->column += length;
    /* Golly leaves room for two letters wherever a state could need them. */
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
        put_run(writer, (uint64_t)start.y - (uint64_t)writer->next.y, (Symbol){0, '$'});
        writer->next = (Point){writer->left, start.y};
    }
    if (start.x != writer->next.x)
        put_run(writer, (uint64_t)start.x - (uint64_t)writer->next.x,
                symbol_of(0, writer->multistate));
    put_run(writer, length, symbol_of(state, writer->multistate));
    writer->next.x = (int64_t)((uint64_t)start.x + length);
    return !writer->sink->failed;
}

static bool write_runs(Sink *sink, const Document *document)
{
    const Rect box = pattern_box(document->cells);
    RunWriter writer = {sink, rule_states(document->rule) > 2, box.left, rect_corner(box), 0};
    if (!sink_runs(sink, document->cells, visit_run, &writer))
        return false;
    put_run(&writer, 1, (Symbol){0, '!'});
    sink_add(sink, "\n", 1);
    return true;
}

static void write_picture(Sink *sink, const Document *document)
{
    const Rect box = pattern_box(document->cells);
    for (int64_t y = box.top; y < box.bottom; y++) {
        char row[2 * LARGEST_PICTURE_SIDE], *end = row;
        for (int64_t x = box.left; x < box.right; x++) {
            const uint8_t state = pattern_state(document->cells, (Point){x, y});
            end =
                spell_symbol(end, symbol_of(state, state == 0 || rule_states(document->rule) > 2));
        }
        sink_add(sink, row, (size_t)(end - row));
        sink_printf(sink, "%s", y + 1 < box.bottom ? "$\n" : "");
    }
    sink_printf(sink, "!\n");
}

static void write_head(Sink *sink, const Document *document, bool grd)
{
    const Rect box = pattern_box(document->cells);
    sink_printf(sink, "#CXRLE Pos=%" PRId64 ",%" PRId64, box.left, box.top);
    if (!grd || grd_has_generation(document))
        sink_printf(sink, " Gen=%" PRIu64, document->generation);
    sink_printf(sink, "%s\n", grd ? " Grd=1" : "");
    sink_name(sink, "#N ", document->name);
    sink_comments(sink, "#C ", document->comments);
    sink_printf(sink, "x = %" PRIu64 ", y = %" PRIu64 ", rule = ", rect_width(box),
                rect_height(box));
    sink_rule(sink, document);
    sink_printf(sink, "\n");
}

bool rle_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    Extent extent;
    /* With the gap before it, a run of a soup takes three bytes. */
    if (!extent_measure(document->cells, &extent, sink->report.error) ||
        !sink_expect(sink, (uint128)extent.runs * 3))
        return false;
    write_head(sink, document, false);
    return write_runs(sink, document);
}

bool grd_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    const Rect box = pattern_box(document->cells);
    if (rect_width(box) <= LARGEST_PICTURE_SIDE && rect_height(box) <= LARGEST_PICTURE_SIDE) {
        write_head(sink, document, true);
        write_picture(sink, document);
        return true;
    }
    Extent extent;
    if (!extent_measure(document->cells, &extent, sink->report.error))
        return false;
    const Rect reach = {-GOLLY_REACH, -GOLLY_REACH, GOLLY_REACH, GOLLY_REACH};
    if (!rect_contains(reach, box) || extent.blocks > MAX(FEW_BLOCKS, 4 * extent.distinct_blocks))
        return macrocell_write_grd(sink, document);
    write_head(sink, document, true);
    return write_runs(sink, document);
}
