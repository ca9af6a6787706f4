/* Writes a grid as rows of numbers: each cell's state, or how many live neighbours it has. */
#include "writer.h"

enum {
    /* Rows are sampled in bands of about this many cells. */
    BAND_CELLS = 1 << 20,
    LONGEST_NUMBER = 4
};

/* `dot` is a cell in a sample that has a margin of one all round. */
typedef unsigned CellNumber(const Document *document, const uint8_t *dot, ptrdiff_t stride);

static unsigned state_of(const Document *document, const uint8_t *dot, ptrdiff_t stride)
{
    (void)document, (void)stride;
    return *dot;
}

static unsigned neighbours_of(const Document *document, const uint8_t *dot, ptrdiff_t stride)
{
    const unsigned mask = rule_neighbour_mask(&document->rule);
    unsigned count = 0;
    for (int i = 0; i < 9; i++)
        count += (mask >> i & 1) & (dot[(i / 3 - 1) * stride + i % 3 - 1] == 1);
    return count;
}

/* Gives the dots that lie outside the grid the states of the cells that they stand for. */
static void join_edges(const Document *document, const Sample *sample)
{
    const Window window = sample->window;
    const Rect grid = boundary_rect(&document->boundary);
    for (int32_t row = 0; row < window.height; row++) {
        const int32_t step = row == 0 || row == window.height - 1 ? 1 : window.width - 1;
        for (int32_t column = 0; column < window.width; column += step) {
            Point cell = {window.x + column, window.y + row};
            if (!rect_has(grid, cell) && boundary_resolve(&document->boundary, &cell))
                sample_row(sample, row)[column] = pattern_state(document->cells, cell);
        }
    }
}

static void write_band(Sink *sink, const Document *document, const Sample *sample,
                       CellNumber *number)
{
    const int32_t width = sample->window.width;
    for (int32_t row = 1; row < sample->window.height - 1; row++)
        for (int32_t column = 1; column < width - 1; column++) {
            char *start = sink_room(sink, LONGEST_NUMBER);
            char *end =
                spell_number(start, number(document, sample_row(sample, row) + column, width));
            *end++ = column < width - 2 ? ' ' : '\n';
            sink->used += (size_t)(end - start);
        }
}

static bool write_numbers(Sink *sink, const Document *document, CellNumber *number)
{
    const Rect shown = boundary_rect_over(&document->boundary, pattern_box(document->cells));
    if (rect_is_empty(shown))
        return true;
    if (!sink_expect_rows(sink, shown, 2))
        return false;
    const int32_t width = (int32_t)rect_width(shown), band = MAX(BAND_CELLS / width, 1);
    Sample sample = {0};
    bool sampled = true;
    for (int64_t top = shown.top; top < shown.bottom && sampled && !sink->failed; top += band) {
        const int32_t height = (int32_t)MIN(band, shown.bottom - top);
        sampled =
            sample_reset(&sample, (Window){shown.left - 1, top - 1, width + 2, height + 2, 0});
        if (sampled) {
            pattern_sample(document->cells, &sample);
            join_edges(document, &sample);
            write_band(sink, document, &sample, number);
        }
    }
    sample_free(&sample);
    return sampled || error_no_memory(sink->report.error);
}

bool matrix_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    return write_numbers(sink, document, state_of);
}

bool neighbours_write(Sink *sink, const Document *document, const ImageOptions *image)
{
    (void)image;
    return write_numbers(sink, document, neighbours_of);
}
