/*
 * Adapts the amount of data in flight to a guest from its acknowledgements, and applies rate
 * limits.
 */
#include "flow.h"

#define MAX_QUEUE_DELAY (100 * MILLISECOND)

enum { MIN_PIECES_AHEAD = 2 };

bool flow_can_send(const FlowControl *flow)
{
    return flow->sent - flow->acknowledged < MIN_PIECES_AHEAD + flow->credit;
}

void flow_note_sent(FlowControl *flow, bool ends_frame, Nanoseconds now)
{
    flow->pieces[flow->sent % MAX_PIECES_AHEAD].time = now;
    flow->pieces[flow->sent++ % MAX_PIECES_AHEAD].ends_frame = ends_frame;
    flow->frames_ahead += ends_frame;
}

bool flow_acknowledge(FlowControl *flow, uint64_t pieces, Nanoseconds now)
{
    if (pieces == 0 || pieces > flow->sent - flow->acknowledged)
        return false;
    /* A fast reply shows that the link can take more only if the current limit was reached. */
    const bool was_full = !flow_can_send(flow);
    for (; pieces > 0; pieces--) {
        const size_t at = flow->acknowledged++ % MAX_PIECES_AHEAD;
        const Nanoseconds delay = now - flow->pieces[at].time;
        flow->frames_ahead -= flow->pieces[at].ends_frame;
        flow->min_round_trip = flow->acknowledged == 1 ? delay : MIN(flow->min_round_trip, delay);
        if (delay > flow->min_round_trip + MAX_QUEUE_DELAY)
            flow->credit -= flow->credit > 0;
        else if (was_full)
            flow->credit += MIN_PIECES_AHEAD + flow->credit < MAX_PIECES_AHEAD;
    }
    return true;
}

bool rate_allows(RateLimit rate, Nanoseconds *busy_until, Nanoseconds now)
{
    if (now < rate_next(rate, *busy_until))
        return false;
    *busy_until = MAX(*busy_until, now) + rate.interval;
    return true;
}

Nanoseconds rate_next(RateLimit rate, Nanoseconds busy_until)
{
    return busy_until - (rate.burst - 1) * rate.interval;
}
