/* A picture of part of a universe: all that screens, guests and sound ever see of the cells. */
#pragma once

#include "tlife/life/geometry.h"

#include <stddef.h>

enum { WINDOW_MAX_SHIFT = 62 };

/*
 * `width` by `height` dots, each a square of 2^shift cells a side. The top-left dot starts at the
 * cell (x << shift, y << shift). It may reach past the coordinate limit, where all is dead.
 */
typedef struct {
    int64_t x, y;
    int32_t width, height;
    int32_t shift;
} SampleWindow;

/*
 * At shift 0 a dot is its cell's state. Otherwise it is the share of cells that are not dead, up
 * to 255; that may be an estimate, but it is 0 only where there are none. Start it zeroed.
 */
typedef struct {
    SampleWindow window;
    uint8_t *dots;
    size_t capacity;
} Sample;

static inline size_t window_dots(SampleWindow window)
{
    return (size_t)window.width * (size_t)window.height;
}

bool window_equal(SampleWindow a, SampleWindow b);
/* The cells under the window, cut to RECT_ALL. */
Rect window_rect(SampleWindow window);

/* Aims the sample at `window`, with every dot 0. False, with an empty window, if out of memory. */
bool sample_reset(Sample *sample, SampleWindow window);
bool sample_copy(Sample *to, const Sample *from);
void sample_free(Sample *sample);
/* The value of a dot at `shift` above 0 that covers `population` cells. */
uint8_t sample_density(Population population, int shift);

static inline uint8_t *sample_row(const Sample *sample, int64_t row)
{
    return sample->dots + row * sample->window.width;
}

/* The dot at (x, y), in the window's units; 0 outside it. */
static inline uint8_t sample_at(const Sample *sample, int64_t x, int64_t y)
{
    const uint64_t column = (uint64_t)x - (uint64_t)sample->window.x;
    const uint64_t row = (uint64_t)y - (uint64_t)sample->window.y;
    if (column >= (uint64_t)sample->window.width || row >= (uint64_t)sample->window.height)
        return 0;
    return sample_row(sample, (int64_t)row)[column];
}
