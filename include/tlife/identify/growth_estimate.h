/* Estimates how fast a population grows, from samples of it. Nothing about it is proved. */
#pragma once

#include "tlife/life/geometry.h"

/* A population, and how many generations after the start it was seen. */
typedef struct {
    uint64_t elapsed;
    Population population;
} PopulationSample;

/* Start it zeroed. */
typedef struct {
    /* The highest sample in each doubling of the time. Index i is for 2^i up to 2^(i + 1). */
    PopulationSample peaks[64];
    Population min, max;
    bool has_samples;
} PopulationPeaks;

void population_peaks_add(PopulationPeaks *peaks, uint64_t elapsed, Population population);

typedef struct {
    /*
     * One of "bounded", "logarithmic", "sublinear", "linear", "superlinear" and "quadratic", which
     * are released as values in the JSON. It is NULL if the run was too short to tell growth from
     * oscillation.
     */
    const char *name;
    /* The power of the time with which the population has lately grown, from 0 to 2. */
    double exponent;
} GrowthEstimate;

GrowthEstimate growth_estimate(const PopulationPeaks *peaks);
