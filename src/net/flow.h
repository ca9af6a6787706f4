/*
 * How much may be on its way to a guest. Kernels and tunnels buffer minutes of a slow link, so
 * the bound is on pieces that the guest has not acknowledged. It grows while they arrive without
 * queueing and shrinks when they do not, which keeps the way clear for chat and for fresh frames.
 */
#pragma once

#include "packet.h"

/* Start it zeroed. */
typedef struct {
    uint64_t sent, acknowledged;
    /* How many pieces may be ahead, beyond the least. */
    unsigned credit;
    unsigned frames_ahead;
    Nanoseconds quickest;
    struct {
        Nanoseconds time;
        bool ends_frame;
    } pieces[MOST_PIECES_AHEAD];
} Flow;

bool flow_has_room(const Flow *flow);
void flow_note_sent(Flow *flow, bool ends_frame, Nanoseconds now);
/* False if that is none, or more than were sent. */
bool flow_acknowledge(Flow *flow, uint64_t pieces, Nanoseconds now);

/* Allows `burst` things at once, and one more each `interval`. */
typedef struct {
    int burst;
    Nanoseconds interval;
} Rate;

/* `busy_until` starts at 0, and is all the state that a rate needs. */
bool rate_allows(Rate rate, Nanoseconds *busy_until, Nanoseconds now);
/* When it will allow another. */
Nanoseconds rate_next(Rate rate, Nanoseconds busy_until);
