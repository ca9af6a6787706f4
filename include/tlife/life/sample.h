/*
 * A Sample is a rectangular part of a universe at some zoom, with one byte for each square of
 * cells. The display, network guests and the sound read samples, and never the cells themselves.
 */
#pragma once

#include "tlife/life/geometry.h"

#include <stddef.h>
#include <string.h>

enum { WINDOW_MAX_SHIFT = 62 };

/*
 * The part of a universe that a sample covers. It is `width` by `height` dots, where a dot is a
 * square of 2^shift cells a side. The top-left dot starts at the cell (x << shift, y << shift). A
 * window may reach past the coordinate limit, where all cells are dead.
 */
typedef struct {
    int64_t x, y;
    int32_t width, height;
    int32_t shift;
} SampleWindow;

/*
 * The dots of a window, row by row. At shift 0 a dot holds its cell's state. At a higher shift it
 * holds the density of cells that are not dead, from 0 to 255. A density may be an estimate, but it
 * is 0 only where there are no such cells. Initialise a Sample to zero.
 */
typedef struct {
    SampleWindow window;
    uint8_t *dots;
    size_t capacity;
} Sample;

/* Returns the number of dots in the window. */
static inline size_t window_dots(SampleWindow window)
{
    return (size_t)window.width * (size_t)window.height;
}

bool window_equal(SampleWindow a, SampleWindow b);
/* Returns the rectangle of cells that the window covers, clipped to RECT_ALL. */
Rect window_rect(SampleWindow window);

/*
 * Gives the sample this window and sets every dot to 0. If memory runs out, returns false and
 * leaves the sample with an empty window.
 */
bool sample_reset(Sample *sample, SampleWindow window);
bool sample_copy(Sample *to, const Sample *from);
void sample_free(Sample *sample);
/* Returns the value of a dot that covers `population` cells, for a `shift` above 0. */
uint8_t sample_density(Population population, int shift);

/* Returns a row of dots. `row` counts from the top of the window. */
static inline uint8_t *sample_row(const Sample *sample, int64_t row)
{
    return sample->dots + row * sample->window.width;
}

/*
 * Returns the dot whose first cell is (x << shift, y << shift), or 0 if it is outside the window.
 */
static inline uint8_t sample_at(const Sample *sample, int64_t x, int64_t y)
{
    const uint64_t column = (uint64_t)x - (uint64_t)sample->window.x;
    const uint64_t row = (uint64_t)y - (uint64_t)sample->window.y;
    if (column >= (uint64_t)sample->window.width || row >= (uint64_t)sample->window.height)
        return 0;
    return sample_row(sample, (int64_t)row)[column];
}

/* Copies `count` dots of one row, starting at `first`. Dots outside the sample read as 0. */
static inline void sample_read_row(const Sample *sample, Point first, int count, uint8_t *values)
{
    const int128 column = (int128)first.x - sample->window.x;
    const int128 row = (int128)first.y - sample->window.y;
    const int128 from = MAX(column, 0), to = MIN(column + count, sample->window.width);
    memset(values, 0, (size_t)count);
    if (row >= 0 && row < sample->window.height && from < to)
        memcpy(values + (from - column), sample_row(sample, (int64_t)row) + from,
               (size_t)(to - from));
}
