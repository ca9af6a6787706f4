/* The state of a GuestSession, shared by guest_session.c and guest_requests.c. */
#pragma once

#include "packet.h"

#include "tlife/net/guest_session.h"

struct GuestSession {
    GuestState guest_state;
    /* A ProtocolRevision, or a later one. A host that sends no STATUS counts as REVISION_BASIC. */
    unsigned host_revision;
    PacketReader reader;
    Buffer output;
    /* The window that the caller wants, and the one that the host was last asked for. */
    SampleWindow wanted, asked;
    /* The numbers of pieces and of whole frames received and not yet acknowledged. */
    uint64_t pieces, frames;
    /* The frame being assembled. It is decoded into `spare`, so a bad one changes nothing. */
    Buffer frame;
    Snapshot spare;
    uint64_t copy_serial;
    Download copy;

    /* The time of the last tick, and the state of the limit on stamps. See rate_allows(). */
    Nanoseconds now, stamp_busy_until;
    /* Whether bytes have come since the last tick, and when the host was last heard or asked. */
    bool has_heard, awaits_answer;
    Nanoseconds quiet_since;
};

static inline bool awaits_copy(const GuestSession *session)
{
    return session->copy.state == DOWNLOAD_REQUESTED || session->copy.state == DOWNLOAD_RECEIVING;
}
