/* Pacing by acknowledgement, and limits on rates. */
#include "flow.h"

#define TOLERATED_QUEUE (100 * MILLISECOND)

enum { LEAST_PIECES_AHEAD = 2 };

bool flow_has_room(const Flow *flow)
{
    return flow->sent - flow->acknowledged < LEAST_PIECES_AHEAD + flow->credit;
}

void flow_note_sent(Flow *flow, bool ends_frame, Nanoseconds now)
{
    flow->pieces[flow->sent % MOST_PIECES_AHEAD].time = now;
    flow->pieces[flow->sent++ % MOST_PIECES_AHEAD].ends_frame = ends_frame;
    flow->frames_ahead += ends_frame;
}

bool flow_acknowledge(Flow *flow, uint64_t pieces, Nanoseconds now)
{
    if (pieces == 0 || pieces > flow->sent - flow->acknowledged)
        return false;
    /* Speed with room to spare says nothing of what more would do. */
    const bool was_full = !flow_has_room(flow);
    for (; pieces > 0; pieces--) {
        const size_t at = flow->acknowledged++ % MOST_PIECES_AHEAD;
        const Nanoseconds delay = now - flow->pieces[at].time;
        flow->frames_ahead -= flow->pieces[at].ends_frame;
        flow->quickest = flow->acknowledged == 1 ? delay : MIN(flow->quickest, delay);
        if (delay > flow->quickest + TOLERATED_QUEUE)
            flow->credit -= flow->credit > 0;
        else if (was_full)
            flow->credit += LEAST_PIECES_AHEAD + flow->credit < MOST_PIECES_AHEAD;
    }
    return true;
}

bool rate_allows(Rate rate, Nanoseconds *busy_until, Nanoseconds now)
{
    if (now < rate_next(rate, *busy_until))
        return false;
    *busy_until = MAX(*busy_until, now) + rate.interval;
    return true;
}

Nanoseconds rate_next(Rate rate, Nanoseconds busy_until)
{
    return busy_until - (rate.burst - 1) * rate.interval;
}
