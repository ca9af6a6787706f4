/* Looks for a period over which the population is steady, or grows steadily. */
#include "tlife/identify/population_history.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 1 << 22 };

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

static uint64_t gain(const Rhythm *rhythm, size_t back, size_t period)
{
    return rhythm_recent(rhythm, back) - rhythm_recent(rhythm, back + period);
}

/* Each phase may gain a different amount, as when a gun's ships all swell and shrink together. */
size_t rhythm_period(const Rhythm *rhythm)
{
    for (size_t period = 1; 3 * period <= rhythm->count; period++) {
        /* In a long history short runs come by chance. The oldest sample is likeliest to fail. */
        size_t left = MAX(period, rhythm->count / 16);
        while (left > 0 &&
               gain(rhythm, left - 1, period) == gain(rhythm, left - 1 + period, period))
            left--;
        if (left == 0)
            return period;
    }
    return 0;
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
