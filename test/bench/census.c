/* Measures how many soups `tlife census` runs in a second, on one thread and on two. */
#include "measure.h"

#if HAVE_OPENSSL

enum { SOUPS = 10000 };

static double census_rate(int threads)
{
    const Timing timing =
        time_command("exec \"$TLIFE\" census --root bench --soups %d --threads %d", SOUPS, threads);
    return SOUPS / timing.seconds;
}

TEST(soups)
{
    const double one = census_rate(1), two = census_rate(2);
    report("%.0f soups/s on one thread, and %.0f on two (%.2fx)", one, two, two / one);
}

#endif
