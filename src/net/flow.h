/*
 * Flow control for the data sent to a guest, and rate limits.
 *
 * Kernels and tunnels can buffer minutes of data for a slow link, so the host limits the number of
 * pieces that a guest has not yet acknowledged. The limit grows while pieces arrive without
 * queueing, and shrinks when they are delayed. This keeps chat and new frames from waiting behind
 * old data.
 */
#pragma once

#include "packet.h"

/* The flow control for one guest. Initialise it to zero. */
typedef struct {
    /* The total numbers of pieces sent and acknowledged. */
    uint64_t sent, acknowledged;
    /* How many pieces may be unacknowledged, in addition to the minimum. */
    unsigned credit;
    /* How many frames have been sent in full and not yet acknowledged. */
    unsigned frames_ahead;
    /* The shortest round trip so far, which is taken to be the delay without queueing. */
    Nanoseconds min_round_trip;
    struct {
        Nanoseconds time;
        bool ends_frame;
    } pieces[MAX_PIECES_AHEAD];
} FlowControl;

bool flow_can_send(const FlowControl *flow);
void flow_note_sent(FlowControl *flow, bool ends_frame, Nanoseconds now);
/* Records an acknowledgement. Returns false if `pieces` is 0 or more than are outstanding. */
bool flow_acknowledge(FlowControl *flow, uint64_t pieces, Nanoseconds now);

/* A rate limit that allows `burst` events at once, and one more every `interval`. */
typedef struct {
    int burst;
    Nanoseconds interval;
} RateLimit;

/*
 * Returns whether an event is allowed now, and counts it if so. *busy_until holds all the state of
 * the limit, and starts at 0.
 */
bool rate_allows(RateLimit rate, Nanoseconds *busy_until, Nanoseconds now);
/* The earliest time at which rate_allows() will return true. */
Nanoseconds rate_next(RateLimit rate, Nanoseconds busy_until);
