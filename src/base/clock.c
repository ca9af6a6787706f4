/* Reads the monotonic clock and the clocks of processor time. */
#include "tlife/base/clock.h"

#include "tlife/base/number.h"

#include <limits.h>
#include <time.h>

static Nanoseconds read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

Nanoseconds clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

Nanoseconds clock_thread_cpu_time(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

Nanoseconds clock_process_cpu_time(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

int clock_poll_timeout(Nanoseconds deadline)
{
    if (deadline == NEVER)
        return -1;
    const Nanoseconds now = clock_now();
    return deadline <= now ? 0 : (int)MIN((deadline - now - 1) / MILLISECOND + 1, INT_MAX);
}
