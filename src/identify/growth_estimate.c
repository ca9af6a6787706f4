/*
 * The estimate uses the highest population in each of three stretches of time, so that oscillation
 * does not disturb it. It compares the two gains between them, and not the populations, so that the
 * size of the starting pattern does not either.
 */
#include "tlife/identify/growth_estimate.h"

#include "tlife/base/bits.h"

#include <math.h>
#include <stddef.h>

/* With this many doublings on record, each stretch takes two of them, which halves the noise. */
enum { MANY_DOUBLINGS = 12 };

/* Samples of an oscillation seldom rise by chance through this many doublings in a row. */
enum { STEADY_RISES = 6 };

/*
 * Slow growth can stay hidden in a pattern's oscillation, and part of an oscillation can look like
 * growth. So unless the population has doubled and is still growing, there is no estimate before
 * this many generations for each cell. By then even one glider in 5,000 generations would have
 * doubled it.
 */
enum { GENERATIONS_PER_CELL = 1000 };

/* A smaller gain than this share of the population is taken for fluctuation. */
#define MIN_GAIN 0.02

void population_peaks_add(PopulationPeaks *peaks, uint64_t elapsed, Population population)
{
    peaks->min = peaks->has_samples ? MIN(peaks->min, population) : population;
    peaks->max = MAX(peaks->max, population);
    peaks->has_samples = true;
    PopulationSample *peak = elapsed ? &peaks->peaks[bit_width(elapsed) - 1] : NULL;
    if (peak && population >= peak->population)
        *peak = (PopulationSample){elapsed, population};
}

typedef struct {
    double time, population;
} Peak;

/* Returns the highest sample in the `width` doublings that end with `last`. */
static Peak highest(const PopulationPeaks *peaks, int last, int width)
{
    PopulationSample best = peaks->peaks[last];
    for (int i = last - width + 1; i < last; i++)
        if (peaks->peaks[i].population > best.population)
            best = peaks->peaks[i];
    return (Peak){(double)best.elapsed, (double)best.population};
}

/* Whether the peak has risen in each of the doublings that lead up to `last`. */
static bool has_risen_steadily(const PopulationPeaks *peaks, int last)
{
    for (int i = last; i > last - STEADY_RISES; i--)
        if (i < 1 || peaks->peaks[i].population <= peaks->peaks[i - 1].population)
            return false;
    return true;
}

static double exponent_of(Peak early, Peak middle, Peak late)
{
    if (middle.population <= early.population)
        return log(late.population / MAX(middle.population, 1)) / log(late.time / middle.time);
    const double early_rate = (middle.population - early.population) / (middle.time - early.time);
    const double late_rate = (late.population - middle.population) / (late.time - middle.time);
    return 1 + log(late_rate / early_rate) /
                   log((late.time + middle.time) / (middle.time + early.time));
}

GrowthEstimate growth_estimate(const PopulationPeaks *peaks)
{
    int last = 63;
    while (last >= 0 && !peaks->peaks[last].elapsed)
        last--;
    /* The last doubling may have hardly begun, so the last stretch has the one before it too. */
    const int width = last >= MANY_DOUBLINGS ? 2 : 1;
    if (last < 3)
        return (GrowthEstimate){0};
    const Peak late = highest(peaks, last, 2), middle = highest(peaks, last - 2, width),
               early = highest(peaks, last - 2 - width, width);
    /*
     * Long steps see an oscillation in only a few phases, so the middle stretch may have missed its
     * peak. The first generations were all seen, and growth has to beat those too, unless it is
     * steady: it may have begun after a large burst.
     */
    const Peak to_beat =
        has_risen_steadily(peaks, last - 1) ? middle : highest(peaks, last - 2, last - 1);
    const bool has_grown = late.population > to_beat.population * (1 + MIN_GAIN);
    const double exponent = has_grown ? CLAMP(exponent_of(early, middle, late), 0, 2) : 0;
    const bool is_clear_growth = exponent >= 0.2 && late.population >= 2 * (double)peaks->min;
    if (!is_clear_growth &&
        (double)peaks->peaks[last].elapsed < GENERATIONS_PER_CELL * to_beat.population)
        return (GrowthEstimate){NULL, exponent};
    const char *name = !has_grown       ? "bounded"
                       : exponent < 0.2 ? "logarithmic"
                       : exponent < 0.8 ? "sublinear"
                       : exponent < 1.2 ? "linear"
                       : exponent < 1.8 ? "superlinear"
                                        : "quadratic";
    return (GrowthEstimate){name, exponent};
}
