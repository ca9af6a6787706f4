/* The dense engine's rate by size, shape, rule and threads, each against Life at 4096x4096. */
#include "measure.h"

#include "tlife/base/memory.h"
#include "tlife/engine/kernel.h"

#include <stdio.h>
#include <sys/resource.h>

/* Each run ends before its soup settles, since the engine would then skip the parts at rest. */
static const DenseRun runs[] = {
    {"B3/S23", 4096, 4096, 1, 400},  {"B3/S23", 16384, 16384, 1, 96},
    {"B3/S23", 16384, 16384, 2, 96}, {"B34/S34", 4096, 4096, 1, 400},
    {"B2-a/S12", 4096, 4096, 1, 48}, {"B3/S23", 4093, 4093, 1, 400},
    {"B3/S23", 4099, 4099, 1, 400},  {"B3/S23", 1000, 1000, 1, 400},
    {"B3/S23", 1000000, 16, 1, 200}, {"B3/S23", 16, 1000000, 1, 200},
    {"B34/S34", 80, 24, 1, 2000},    {"B34/S34", 80, 24, 2, 2000},
};

static void report_rate(DenseRun run, double rate, double base)
{
    char size[48];
    snprintf(size, sizeof size, "%lldx%lld", (long long)run.width, (long long)run.height);
    report("%-9s %-12s %7d %12.1f %8.2f", run.rule, size, run.threads, rate / 1e9, rate / base);
}

static double peak_gigabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / 1e9;
#else
    return (double)usage.ru_maxrss * 1024 / 1e9;
#endif
}

TEST(rates)
{
    report("%-9s %-12s %7s %12s %8s   (kernel %s)", "rule", "torus", "threads", "cells/ns",
           "of first", kernel_name(kernel_resolve(KERNEL_AUTO)));
    double base = 0;
    for (size_t i = 0; i < LENGTH(runs); i++) {
        const double rate = dense_rate(runs[i]);
        base = i ? base : rate;
        report_rate(runs[i], rate, base);
    }
}

TEST(a_huge_grid)
{
    const double large = dense_rate((DenseRun){"B3/S23", 16384, 16384, 1, 32});
    const double huge = dense_rate((DenseRun){"B3/S23", 65536, 65536, 1, 32});
    report("65536x65536 on one thread: %.1f cells/ns, %.2f of the rate at 16384, in %.2f GB",
           huge / 1e9, huge / large, peak_gigabytes());
}
