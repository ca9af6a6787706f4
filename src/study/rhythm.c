/* Finds periods with the Z algorithm, run backwards from the present. */
#include "rhythm.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SAMPLES = 1 << 22
};

void rhythm_add(Lab *lab, Rhythm *rhythm, uint64_t population)
{
    if (rhythm->count == MOST_SAMPLES) {
        rhythm->count /= 2;
        rhythm->forgotten += rhythm->count;
        memcpy(rhythm->samples, rhythm->samples + rhythm->count, rhythm->count * sizeof population);
    }
    uint64_t *samples = memory_grow(rhythm->samples, &rhythm->capacity, MAX(rhythm->count + 1, 128),
                                    sizeof population);
    lab->failed |= !samples;
    if (samples) {
        rhythm->samples = samples;
        samples[rhythm->count++] = population;
    }
}

uint64_t rhythm_recent(const Rhythm *rhythm, size_t back)
{
    return rhythm->samples[rhythm->count - 1 - back];
}

static uint64_t change(const Rhythm *rhythm, size_t back)
{
    return rhythm_recent(rhythm, back) - rhythm_recent(rhythm, back + 1);
}

size_t rhythm_period(Lab *lab, const Rhythm *rhythm)
{
    const size_t changes = rhythm->count - 1;
    /* For each period, over how many changes back from the present it holds. */
    size_t *held = lab_alloc(lab, changes / 2 + 1, sizeof *held);
    size_t best = 0, longest = 0;
    for (size_t period = 1, left = 0, right = 0; held && period <= changes / 2; period++) {
        size_t length = period < right ? MIN(held[period - left], right - period) : 0;
        while (period + length < changes &&
               change(rhythm, length) == change(rhythm, period + length))
            length++;
        held[period] = length;
        if (period + length > right) {
            left = period;
            right = period + length;
        }
        if (length >= period && period + length > longest) {
            best = period;
            longest = period + length;
        }
    }
    free(held);
    /* In a long history short runs come by chance. */
    return longest >= 2 + changes / 64 ? best : 0;
}

uint64_t rhythm_steady_since(const Rhythm *rhythm, uint64_t period)
{
    size_t since = rhythm->count > period ? rhythm->count - (size_t)period : 0;
    while (since > 0 && rhythm->samples[since - 1] == rhythm->samples[since - 1 + period])
        since--;
    return since ? rhythm->forgotten + since : 0;
}

void rhythm_free(Rhythm *rhythm)
{
    free(rhythm->samples);
    *rhythm = (Rhythm){0};
}
