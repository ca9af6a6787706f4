/* The guest's side of the protocol: it handles the host's messages, and notices their absence. */
#include "guest_session_private.h"

#include "frame.h"
#include "secret.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>

/* A host that is quiet for QUIET_TIME is asked for the roster, and has ANSWER_TIME to send it. */
#define QUIET_TIME (2 * SECOND)
#define ANSWER_TIME (3 * SECOND)

GuestSession *guest_session_create(const char *name, Error *error)
{
    Hello hello;
    if (!nickname_check(name, error) || !token_load(&hello.token, error))
        return NULL;
    text_copy(hello.name.text, sizeof hello.name.text, name);
    GuestSession *session = memory_zeroed(1, sizeof *session);
    if (session) {
        session->reader.from_host = true;
        packet_write(&session->output, (Packet){PACKET_HELLO, .hello = hello});
        /* This gives the guest's revision, in a way that a host of any revision accepts. */
        for (int i = 0; i < REVISION_LATEST; i++)
            packet_write(&session->output, (Packet){PACKET_ASK_COPY, .number = 0});
        if (!session->output.failed)
            return session;
    }
    guest_session_destroy(session);
    error_no_memory(error);
    return NULL;
}

void guest_session_destroy(GuestSession *session)
{
    if (!session)
        return;
    snapshot_free(&session->guest_state.snapshot);
    snapshot_free(&session->spare);
    buffer_free(&session->output);
    buffer_free(&session->frame);
    buffer_free(&session->copy.text);
    free(session);
}

const GuestState *guest_session_state(const GuestSession *session)
{
    return &session->guest_state;
}

void guest_session_end(GuestSession *session, const char *reason)
{
    if (session->guest_state.has_ended)
        return;
    session->guest_state.has_ended = true;
    error_set(&session->guest_state.end_reason, "%s", reason);
    if (awaits_copy(session)) {
        session->copy.state = DOWNLOAD_FAILED;
        error_set(&session->copy.error, "the copy did not arrive");
    }
}

static void handle_roster(GuestState *guest_state, const Roster *roster)
{
    guest_state->chat_room.roster = *roster;
    guest_state->flags = 0;
    for (size_t i = 1; i < roster->count; i++)
        if (strcmp(roster->members[i].name.text, guest_state->name.text) == 0)
            guest_state->flags = roster->members[i].flags;
}

static void handle_status(GuestSession *session, HostStatus status)
{
    session->host_revision = status.revision;
    session->guest_state.is_waiting = status.is_waiting;
    session->guest_state.presence = status.is_suspended ? HOST_SUSPENDED : HOST_PRESENT;
}

static bool handle_frame_piece(GuestSession *session, const Piece *piece)
{
    if (piece->is_first)
        buffer_clear(&session->frame);
    else if (session->frame.length == 0)
        return false;
    buffer_add(&session->frame, piece->bytes, piece->length);
    if (session->frame.failed || session->frame.length > FRAME_LIMIT)
        return false;
    if (!piece->is_last)
        return true;

    /*
     * A few bytes can decode to a million dots, so the limit on unacknowledged frames is enforced.
     */
    GuestState *guest_state = &session->guest_state;
    if (++session->frames > MAX_FRAMES_AHEAD ||
        !frame_read(&session->frame, &guest_state->snapshot, &session->spare))
        return false;
    const Snapshot older = guest_state->snapshot;
    guest_state->snapshot = session->spare;
    session->spare = older;
    guest_state->frame_count++;
    buffer_clear(&session->frame);
    return true;
}

static void handle_copy_header(GuestSession *session, CopyHeader header)
{
    Download *copy = &session->copy;
    if (!awaits_copy(session) || header.serial != session->copy_serial)
        return;
    buffer_clear(&copy->text);
    copy->state = header.outcome == COPY_FOLLOWS ? DOWNLOAD_RECEIVING : DOWNLOAD_FAILED;
    copy->size = header.size;
    copy->generation = header.generation;
    if (header.outcome == COPY_TOO_LARGE)
        error_set(&copy->error, "the universe is too large to send: the limit is %s",
                  number_bytes(COPY_LIMIT).text);
    else if (header.outcome == COPY_FAILED)
        error_set(&copy->error, "the host could not send a copy; try again later");
}

/* Pieces of a cancelled download may still arrive, and are ignored. */
static bool handle_copy_piece(Download *copy, const Piece *piece)
{
    if (copy->state != DOWNLOAD_RECEIVING)
        return true;
    if (copy->text.length + piece->length > copy->size)
        return false;
    buffer_add(&copy->text, piece->bytes, piece->length);
    if (copy->text.failed) {
        copy->state = DOWNLOAD_FAILED;
        error_no_memory(&copy->error);
    } else if (copy->text.length == copy->size) {
        copy->state = DOWNLOAD_COMPLETE;
    }
    return true;
}

static const char *bye_message(const GuestState *guest_state, ByeReason reason)
{
    static const char *const reasons[BYE_COUNT] = {
        [BYE_CLOSED] = "the host has ended the game",
        [BYE_LOCKED] = "the game is locked; ask the host to unlock it",
        [BYE_FULL] = "the game is full",
        [BYE_BANNED] = "the host has banned you",
        [BYE_KICKED] = "the host has kicked you out",
        [BYE_PROTOCOL_ERROR] = "the host received an invalid message from this tlife",
        [BYE_FLOOD] = "the host disconnected you for sending too many messages",
    };
    return reason == BYE_KICKED && guest_state->is_waiting ? "the host did not let you in"
                                                           : reasons[reason];
}

/* Returns false if the packet is invalid or not allowed at this point in the protocol. */
static bool handle_packet(GuestSession *session, const Packet *packet)
{
    GuestState *guest_state = &session->guest_state;
    const bool is_welcomed = guest_state->name.text[0];
    if (packet->type != PACKET_BYE && is_welcomed == (packet->type == PACKET_WELCOME))
        return false;
    switch (packet->type) {
    case PACKET_WELCOME:
        guest_state->name = packet->name;
        return true;
    case PACKET_BYE:
        guest_session_end(session, bye_message(guest_state, packet->reason));
        return true;
    case PACKET_ROSTER:
        handle_roster(guest_state, &packet->roster);
        return true;
    case PACKET_LINE:
        chat_room_add_line(&guest_state->chat_room, &packet->line);
        return true;
    case PACKET_HOST_VIEW:
        guest_state->view = packet->view;
        guest_state->view_count++;
        return true;
    case PACKET_FRAME_PIECE:
        session->pieces++;
        return handle_frame_piece(session, &packet->piece);
    case PACKET_COPY:
        handle_copy_header(session, packet->copy);
        return true;
    case PACKET_COPY_PIECE:
        session->pieces++;
        return handle_copy_piece(&session->copy, &packet->piece);
    case PACKET_STATUS:
        handle_status(session, packet->status);
        return true;
    case PACKET_POINTER:
        guest_state->pointer = packet->pointer;
        return true;
    case PACKET_TOUR:
        guest_state->tour = packet->tour;
        return true;
    default:
        return false;
    }
}

void guest_session_feed(GuestSession *session, const char *bytes, size_t length)
{
    session->has_heard = true;
    for (const char *end = bytes + length; !session->guest_state.has_ended;) {
        Packet packet;
        const PacketReadResult result = packet_read(&session->reader, &bytes, end, &packet);
        if (result == READ_INCOMPLETE)
            return;
        if (result == READ_OTHER_VERSION)
            guest_session_end(session, "the host uses a different version of the protocol; use the "
                                       "same version of tlife as the host");
        else if (result != READ_PACKET || !handle_packet(session, &packet))
            guest_session_end(session, "the host sent a message that this tlife cannot handle");
    }
}

/* A host of any revision answers a request for the roster. */
Nanoseconds guest_session_tick(GuestSession *session, Nanoseconds now)
{
    GuestState *guest_state = &session->guest_state;
    session->now = now;
    if (session->has_heard) {
        session->has_heard = session->awaits_answer = false;
        session->quiet_since = now;
        if (guest_state->presence == HOST_SILENT)
            guest_state->presence = HOST_PRESENT;
    }
    if (guest_state->has_ended || guest_state->presence != HOST_PRESENT)
        return NEVER;
    if (!session->awaits_answer) {
        if (now < session->quiet_since + QUIET_TIME)
            return session->quiet_since + QUIET_TIME;
        guest_session_request_roster(session);
        session->awaits_answer = true;
        session->quiet_since = now;
    }
    if (now < session->quiet_since + ANSWER_TIME)
        return session->quiet_since + ANSWER_TIME;
    guest_state->presence = HOST_SILENT;
    return NEVER;
}

bool guest_session_has_output(const GuestSession *session)
{
    return session->output.length > 0 || session->pieces > 0 ||
           !window_equal(session->wanted, session->asked);
}

Buffer *guest_session_output(GuestSession *session)
{
    if (!window_equal(session->wanted, session->asked))
        packet_write(&session->output, (Packet){PACKET_VIEW, .window = session->wanted});
    if (session->pieces > 0)
        packet_write(&session->output, (Packet){PACKET_ACK, .number = session->pieces});
    session->asked = session->wanted;
    session->pieces = session->frames = 0;
    return &session->output;
}
