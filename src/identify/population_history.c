/*
 * Records a population over time, and looks for a period over which it repeats or grows steadily.
 */
#include "tlife/identify/population_history.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SAMPLES = 1 << 22 };

void population_history_add(StudyContext *study, PopulationHistory *history, uint64_t population)
{
    if (history->count == MAX_SAMPLES) {
        history->count /= 2;
        history->dropped += history->count;
        memcpy(history->samples, history->samples + history->count,
               history->count * sizeof population);
    }
    uint64_t *samples = memory_grow(history->samples, &history->capacity,
                                    MAX(history->count + 1, 128), sizeof population);
    study->failed |= !samples;
    if (samples) {
        history->samples = samples;
        samples[history->count++] = population;
    }
}

uint64_t population_history_recent(const PopulationHistory *history, size_t back)
{
    return history->samples[history->count - 1 - back];
}

static uint64_t gain(const PopulationHistory *history, size_t back, size_t period)
{
    return population_history_recent(history, back) -
           population_history_recent(history, back + period);
}

/*
 * The gains are compared phase by phase, because each phase may gain a different amount. That
 * happens when a gun's spaceships all grow and shrink in step.
 */
size_t population_history_period(const PopulationHistory *history)
{
    for (size_t period = 1; 3 * period <= history->count; period++) {
        /*
         * A short run of equal gains can occur by chance, so a longer history must show a longer
         * run. The oldest sample is checked first, since it is the most likely to differ.
         */
        size_t left = MAX(period, history->count / 16);
        while (left > 0 &&
               gain(history, left - 1, period) == gain(history, left - 1 + period, period))
            left--;
        if (left == 0)
            return period;
    }
    return 0;
}

uint64_t population_history_periodic_since(const PopulationHistory *history, uint64_t period)
{
    size_t since = history->count > period ? history->count - (size_t)period : 0;
    while (since > 0 && history->samples[since - 1] == history->samples[since - 1 + period])
        since--;
    return since ? history->dropped + since : 0;
}

void population_history_free(PopulationHistory *history)
{
    free(history->samples);
    *history = (PopulationHistory){0};
}
