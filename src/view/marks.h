/*
 * What a colouring's marks mean.
 *
 *   age       0 if dead, else one more than the generations lived, up to MARK_MAX
 *   trails    MARK_MAX if not dead, and then less by TRAIL_FADING each generation
 *   colorize  steps round the theme's wheel, below WHEEL_STEPS
 */
#pragma once

#include "tlife/life/sample.h"

#include <string.h>

enum {
    MARK_MAX = 255,
    TRAIL_FADING = 4,
    /* A multiple of the length of every wheel. */
    WHEEL_STEPS = 240
};

/* Copies `count` dots of a row from any place, with 0 for those that `sample` lacks. */
static inline void marks_read(const Sample *sample, Point first, int count, uint8_t *values)
{
    const int128 column = (int128)first.x - sample->window.x;
    const int128 row = (int128)first.y - sample->window.y;
    const int128 from = MAX(column, 0), to = MIN(column + count, sample->window.width);
    memset(values, 0, (size_t)count);
    if (row >= 0 && row < sample->window.height && from < to)
        memcpy(values + (from - column), sample_row(sample, (int64_t)row) + from,
               (size_t)(to - from));
}
