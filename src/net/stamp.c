/* Writes and reads a stamp: its mode and its rectangle, and then its cells as runs. */
#include "stamp.h"

#include "wire.h"

/* Cells are numbered row by row within `area`. `next` is the one after the last run. */
typedef struct {
    Wire wire;
    Rect area;
    uint64_t next;
} RunCoder;

static void serialise_header(RunCoder *coder, PasteMode *mode)
{
    Wire *wire = &coder->wire;
    *mode = (PasteMode)wire_number(wire, *mode, PASTE_MODE_COUNT - 1);
    coder->area = wire_rect(wire, coder->area);
    wire_require(wire,
                 !rect_is_empty(coder->area) && rect_longer_side(coder->area) <= STAMP_MAX_SIDE);
}

static bool write_run(void *context, Point start, uint64_t length, uint8_t state)
{
    RunCoder *coder = context;
    const uint64_t first = (uint64_t)(start.y - coder->area.top) * rect_width(coder->area) +
                           (uint64_t)(start.x - coder->area.left);
    wire_number128(&coder->wire, first - coder->next);
    wire_number128(&coder->wire, length);
    wire_number128(&coder->wire, state);
    coder->next = first + length;
    return coder->wire.out->length <= STAMP_MAX_BYTES;
}

bool stamp_write(Buffer *out, const Stamp *stamp, Error *error)
{
    RunCoder coder = {{.out = out}, .area = stamp->clip.area};
    PasteMode mode = stamp->mode;
    serialise_header(&coder, &mode);
    if (coder.wire.failed)
        return error_set(error, "a guest's stamp can be at most %d cells across", STAMP_MAX_SIDE);
    const bool is_whole = pattern_each_run(stamp->clip.cells, write_run, &coder);
    if (out->length > STAMP_MAX_BYTES)
        return error_set(error, "the stamp has too many cells for a guest to send");
    return (is_whole && !out->failed) || error_no_memory(error);
}

bool stamp_check_size(const Stamp *stamp, Error *error)
{
    Buffer bytes = {0};
    const bool fits = stamp_write(&bytes, stamp, error);
    buffer_free(&bytes);
    return fits;
}

static void read_run(RunCoder *coder, PatternBuilder *builder)
{
    Wire *wire = &coder->wire;
    const uint64_t width = rect_width(coder->area), total = width * rect_height(coder->area);
    const uint64_t first = coder->next + wire_number(wire, 0, total);
    const uint64_t length = wire_number(wire, 0, width - first % width);
    const uint8_t state = (uint8_t)wire_number(wire, 0, UINT8_MAX);
    wire_require(wire, first < total && length > 0 && state > 0);
    if (wire->failed)
        return;
    const Point start = {coder->area.left + (int64_t)(first % width),
                         coder->area.top + (int64_t)(first / width)};
    builder_add_run(builder, start, length, state);
    coder->next = first + length;
}

bool stamp_read(const Buffer *bytes, Stamp *stamp)
{
    RunCoder coder = {.wire = wire_reading(buffer_text(bytes), bytes->length)};
    *stamp = (Stamp){0};
    serialise_header(&coder, &stamp->mode);
    PatternBuilder *builder = builder_create();
    while (!coder.wire.failed && coder.wire.at < coder.wire.end)
        read_run(&coder, builder);
    if (coder.wire.failed) {
        builder_discard(builder);
        return false;
    }
    stamp->clip = (Clip){builder_finish(builder), coder.area, NULL};
    return true;
}
