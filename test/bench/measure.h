/* The stopwatches that the benchmark's parts share. Times are by the wall clock, in seconds. */
#pragma once

#include "support/harness.h"
#include "tlife/base/clock.h"

double seconds_since(Nanoseconds start);
/* Sorts them. */
double median_of(double *values, size_t count);
/* Prints a line at once. */
void report(const char *format, ...) PRINTF_LIKE(1);

typedef struct {
    double seconds;
    /* The last line that it printed. */
    char output[512];
} Timing;

/* The quickest of some runs of a line of sh, which must succeed. $TLIFE names the program. */
Timing time_command(const char *format, ...) PRINTF_LIKE(1);
bool has_bgolly(void);

typedef struct {
    const char *rule;
    int64_t width, height;
    /* 0 for the default. */
    int threads;
    uint64_t generations;
} DenseRun;

/* Cells a second on a torus that starts half full, at best, without the time to fill it. */
double dense_rate(DenseRun run);
