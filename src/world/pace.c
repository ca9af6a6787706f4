/* The list of speeds that the faster and slower commands step through, and their names. */
#include "tlife/world/pace.h"

#include "tlife/base/memory.h"

#include <inttypes.h>
#include <stdio.h>

/*
 * The delays between generations, in milliseconds. The last is one frame. Each speed beyond it
 * doubles the number of generations in a frame.
 */
static const uint32_t delays[] = {2000, 1000, 500, 200, 100, 50, FRAME_TIME / MILLISECOND};
enum { FRAME_DELAY = FRAME_TIME / MILLISECOND };

bool pace_equal(Pace a, Pace b)
{
    return a.delay == b.delay && a.doublings == b.doublings;
}

Pace pace_of_delay(uint32_t delay)
{
    return (Pace){delay, delay ? 0 : PACE_MAX_DOUBLINGS};
}

Pace pace_faster(Pace pace)
{
    for (size_t i = 0; i < LENGTH(delays); i++)
        if (delays[i] < pace.delay)
            return pace_of_delay(delays[i]);
    if (pace.doublings == PACE_MAX_DOUBLINGS)
        return pace_of_delay(0);
    return (Pace){pace.delay, pace.doublings + 1};
}

Pace pace_slower(Pace pace, uint64_t achieved)
{
    if (pace.doublings > 0) {
        int doublings = pace.delay ? pace.doublings - 1 : pace.doublings;
        /* Skip the speeds that the engine could not keep up with anyway. */
        while (achieved && doublings > 0 && (uint64_t)1 << doublings > 4 * achieved)
            doublings--;
        return (Pace){FRAME_DELAY, doublings};
    }
    for (size_t i = LENGTH(delays); i-- > 0;)
        if (delays[i] > pace.delay)
            return pace_of_delay(delays[i]);
    return pace;
}

PaceText pace_text(Pace pace)
{
    PaceText result = {"flat out"};
    if (pace.delay == 0)
        return result;
    if (pace.doublings > 13)
        snprintf(result.text, sizeof result.text, "2^%d/frame", pace.doublings);
    else if (pace.doublings > 0)
        snprintf(result.text, sizeof result.text, "%d/frame", 1 << pace.doublings);
    else if (1000 % pace.delay == 0)
        snprintf(result.text, sizeof result.text, "%" PRIu32 "/s", 1000 / pace.delay);
    else if (pace.delay % 1000 == 0)
        snprintf(result.text, sizeof result.text, "1 in %" PRIu32 "s", pace.delay / 1000);
    else
        snprintf(result.text, sizeof result.text, "1 in %" PRIu32 "ms", pace.delay);
    return result;
}
