/* Monotonic time. */
#include "tlife/base/clock.h"

#include <time.h>

Nanoseconds clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}
