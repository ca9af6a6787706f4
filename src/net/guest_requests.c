/* Checks and queues what a guest asks of the host: a window, chat, edits, the roster, a copy. */
#include "guest_session_private.h"

#include "flow.h"
#include "stamp.h"
#include "wire.h"

#include "tlife/base/text.h"

#include <string.h>

enum { MAX_QUEUED_BYTES = 8192 };

/* At this rate, even the largest stamps stay under the host's limit on messages. */
static const RateLimit stamp_rate = {10, 250 * MILLISECOND};

bool guest_window_fits(SampleWindow window)
{
    return MAX(window.width, window.height) <= WINDOW_MAX_SIDE &&
           window_dots(window) <= WINDOW_MAX_DOTS;
}

void guest_session_set_window(GuestSession *session, SampleWindow window)
{
    const int32_t width = MIN(window.width, WINDOW_MAX_SIDE);
    const int32_t height =
        MIN(MIN(window.height, WINDOW_MAX_SIDE), WINDOW_MAX_DOTS / MAX(width, 1));
    session->wanted =
        (SampleWindow){window.x + (window.width - width) / 2,
                       window.y + (window.height - height) / 2, width, height, window.shift};
}

static bool check_can_send(const GuestSession *session, Error *error)
{
    const GuestState *guest_state = &session->guest_state;
    if (guest_state->has_ended)
        return error_set(error, "%s", guest_state->end_reason.message);
    if (guest_state->is_waiting)
        return error_set(error, "the host has not let you in yet");
    return session->output.length <= MAX_QUEUED_BYTES ||
           error_set(error, "too much data is waiting to be sent; try again in a moment");
}

static bool queue_packet(GuestSession *session, Packet packet, Error *error)
{
    if (!check_can_send(session, error))
        return false;
    packet_write(&session->output, packet);
    return !session->output.failed || error_no_memory(error);
}

bool guest_session_say(GuestSession *session, const char *text, Error *error)
{
    Packet packet = {.type = PACKET_SAY};
    text_copy(packet.text, sizeof packet.text, text);
    return queue_packet(session, packet, error);
}

bool guest_session_check_edit(const GuestSession *session, GuestEditKind kind, Error *error)
{
    const GuestState *guest_state = &session->guest_state;
    if (guest_state->has_ended || guest_state->is_waiting)
        return check_can_send(session, error);
    if (!(guest_state->flags & MEMBER_MAY_DRAW))
        return error_set(error, "only the host can draw; ask them to type ':allow %s'",
                         guest_state->name.text);
    if (tour_is_running(&guest_state->tour))
        return error_set(error, "nobody can draw during the tour");
    return kind == GUEST_EDIT_STROKE || session->host_revision >= REVISION_POINTER_AND_STAMPS ||
           error_set(error, "the host needs a newer tlife before guests can stamp or undo");
}

bool guest_session_draw(GuestSession *session, Stroke stroke, Error *error)
{
    if (!guest_session_check_edit(session, GUEST_EDIT_STROKE, error))
        return false;
    if (!stroke_is_valid(&stroke))
        return error_set(error, "a guest's line can be at most %d cells long", LONGEST_STROKE);
    return queue_packet(session, (Packet){PACKET_STROKE, .stroke = stroke}, error);
}

static bool queue_stamp(GuestSession *session, const Buffer *bytes, Error *error)
{
    if (!rate_allows(stamp_rate, &session->stamp_busy_until, session->now))
        return error_set(error, "too many stamps at once; try again in a moment");
    for (size_t sent = 0; sent < bytes->length; sent += STAMP_PIECE_SIZE) {
        Piece piece = {.length = MIN(bytes->length - sent, STAMP_PIECE_SIZE)};
        piece.is_last = sent + piece.length == bytes->length;
        memcpy(piece.bytes, bytes->bytes + sent, piece.length);
        packet_write(&session->output, (Packet){PACKET_STAMP_PIECE, .piece = piece});
    }
    return !session->output.failed || error_no_memory(error);
}

bool guest_session_stamp(GuestSession *session, const Stamp *stamp, Error *error)
{
    Buffer bytes = {0};
    const bool queued = guest_session_check_edit(session, GUEST_EDIT_STAMP, error) &&
                        check_can_send(session, error) && stamp_write(&bytes, stamp, error) &&
                        queue_stamp(session, &bytes, error);
    buffer_free(&bytes);
    return queued;
}

bool guest_session_undo(GuestSession *session, Error *error)
{
    return guest_session_check_edit(session, GUEST_EDIT_UNDO, error) &&
           queue_packet(session, (Packet){.type = PACKET_UNDO}, error);
}

/* Even a waiting guest may ask, and is sent its status instead. */
void guest_session_request_roster(GuestSession *session)
{
    if (!session->guest_state.has_ended && session->output.length <= MAX_QUEUED_BYTES)
        packet_write(&session->output, (Packet){.type = PACKET_ASK_ROSTER});
}

bool guest_session_request_download(GuestSession *session, Error *error)
{
    if (session->copy.state != DOWNLOAD_NONE)
        return error_set(error, "a copy is on its way already");
    if (!queue_packet(session, (Packet){PACKET_ASK_COPY, .number = ++session->copy_serial}, error))
        return error_prefix(error, "cannot download the board: ");
    session->copy.state = DOWNLOAD_REQUESTED;
    return true;
}

const Download *guest_session_download(const GuestSession *session)
{
    return &session->copy;
}

void guest_session_drop_download(GuestSession *session)
{
    Error ignored;
    if (awaits_copy(session))
        queue_packet(session, (Packet){PACKET_ASK_COPY, .number = 0}, &ignored);
    buffer_free(&session->copy.text);
    session->copy = (Download){.state = DOWNLOAD_NONE};
}
