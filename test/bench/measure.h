/* The timing functions that the parts of the benchmark share. Times are wall-clock seconds. */
#pragma once

#include "support/harness.h"
#include "tlife/base/clock.h"

double seconds_since(Nanoseconds start);
/* Sorts `values`, and returns the middle one. */
double median_of(double *values, size_t count);
/* Prints a line at once. */
void report(const char *format, ...) PRINTF_LIKE(1);

typedef struct {
    double seconds;
    /* The last line that the command printed. */
    char output[512];
} Timing;

/* The quickest of some runs of a line of sh, which must succeed. $TLIFE names the program. */
Timing time_command(const char *format, ...) PRINTF_LIKE(1);
bool has_bgolly(void);

typedef struct {
    const char *rule;
    int64_t width, height;
    /* The number of threads, or 0 for the default. */
    int threads;
    uint64_t generations;
} DenseRun;

/* The best rate, in cells a second, on a torus that starts half full. Filling it is not timed. */
double dense_rate(DenseRun run);
