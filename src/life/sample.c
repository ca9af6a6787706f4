/* Allocates and copies samples, and converts between a sample's dots and cells. */
#include "tlife/life/sample.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

bool window_equal(SampleWindow a, SampleWindow b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height &&
           a.shift == b.shift;
}

static int64_t first_cell(int128 dot, int shift)
{
    const int128 cell = dot * ((int128)1 << shift);
    return (int64_t)CLAMP(cell, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

Rect window_rect(SampleWindow window)
{
    const Rect rect = {first_cell(window.x, window.shift), first_cell(window.y, window.shift),
                       first_cell((int128)window.x + window.width, window.shift),
                       first_cell((int128)window.y + window.height, window.shift)};
    return rect_is_empty(rect) ? RECT_NONE : rect;
}

bool sample_reset(Sample *sample, SampleWindow window)
{
    uint8_t *dots = memory_grow(sample->dots, &sample->capacity, window_dots(window), 1);
    if (!dots) {
        sample->window = (SampleWindow){0};
        return false;
    }
    sample->dots = memset(dots, 0, window_dots(window));
    sample->window = window;
    return true;
}

bool sample_copy(Sample *to, const Sample *from)
{
    if (!sample_reset(to, from->window))
        return false;
    if (from->dots)
        memcpy(to->dots, from->dots, window_dots(from->window));
    return true;
}

void sample_free(Sample *sample)
{
    free(sample->dots);
    *sample = (Sample){0};
}

uint8_t sample_density(Population population, int shift)
{
    const int area_bits = 2 * shift;
    const Population share =
        area_bits >= 8 ? population >> (area_bits - 8) : population << (8 - area_bits);
    return (uint8_t)(population ? CLAMP(share, 1, 255) : 0);
}
