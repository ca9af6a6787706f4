/* What each of the host's messages does to a guest, and what a guest may send. */
#include "tlife/net/guest_session.h"

#include "frame.h"
#include "secret.h"
#include "wire.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_BACKLOG = 8192 };

struct GuestSession {
    GuestState guest_state;
    Inbox inbox;
    Buffer output;
    SampleWindow wanted, asked;
    /* Received, and not yet acknowledged. */
    uint64_t pieces, frames;
    Buffer frame;
    Snapshot spare;
    uint64_t copy_serial;
    Download copy;
};

GuestSession *guest_session_create(const char *name, Error *error)
{
    Hello hello;
    if (!nickname_check(name, error) || !token_load(&hello.token, error))
        return NULL;
    text_copy(hello.name.text, sizeof hello.name.text, name);
    GuestSession *visit = memory_zeroed(1, sizeof *visit);
    if (visit) {
        visit->inbox.from_host = true;
        packet_write(&visit->output, (Packet){PACKET_HELLO, .hello = hello});
        if (!visit->output.failed)
            return visit;
    }
    guest_session_destroy(visit);
    error_no_memory(error);
    return NULL;
}

void guest_session_destroy(GuestSession *visit)
{
    if (!visit)
        return;
    snapshot_free(&visit->guest_state.snapshot);
    snapshot_free(&visit->spare);
    buffer_free(&visit->output);
    buffer_free(&visit->frame);
    buffer_free(&visit->copy.text);
    free(visit);
}

const GuestState *guest_session_state(const GuestSession *visit)
{
    return &visit->guest_state;
}

static bool awaits_copy(const GuestSession *visit)
{
    return visit->copy.state == DOWNLOAD_REQUESTED || visit->copy.state == DOWNLOAD_RECEIVING;
}

void guest_session_end(GuestSession *visit, const char *reason)
{
    if (visit->guest_state.has_ended)
        return;
    visit->guest_state.has_ended = true;
    error_set(&visit->guest_state.end_reason, "%s", reason);
    if (awaits_copy(visit)) {
        visit->copy.state = DOWNLOAD_FAILED;
        error_set(&visit->copy.error, "the copy did not arrive");
    }
}

static void take_roster(GuestState *guest_state, const Roster *roster)
{
    guest_state->chat_room.roster = *roster;
    guest_state->flags = 0;
    for (size_t i = 1; i < roster->count; i++)
        if (strcmp(roster->members[i].name.text, guest_state->name.text) == 0)
            guest_state->flags = roster->members[i].flags;
}

static bool take_frame_piece(GuestSession *visit, const Piece *piece)
{
    if (piece->is_first)
        buffer_clear(&visit->frame);
    else if (visit->frame.length == 0)
        return false;
    buffer_add(&visit->frame, piece->bytes, piece->length);
    if (visit->frame.failed || visit->frame.length > FRAME_LIMIT)
        return false;
    if (!piece->is_last)
        return true;

    /* A few bytes can stand for a million dots, so the host must wait its turn. */
    GuestState *guest_state = &visit->guest_state;
    if (++visit->frames > MOST_FRAMES_AHEAD ||
        !frame_read(&visit->frame, &guest_state->snapshot, &visit->spare))
        return false;
    const Snapshot older = guest_state->snapshot;
    guest_state->snapshot = visit->spare;
    visit->spare = older;
    guest_state->frame_count++;
    buffer_clear(&visit->frame);
    return true;
}

static void take_copy_head(GuestSession *visit, CopyHead head)
{
    Download *copy = &visit->copy;
    if (!awaits_copy(visit) || head.serial != visit->copy_serial)
        return;
    buffer_clear(&copy->text);
    copy->state = head.outcome == COPY_FOLLOWS ? DOWNLOAD_RECEIVING : DOWNLOAD_FAILED;
    copy->size = head.size;
    copy->generation = head.generation;
    if (head.outcome == COPY_TOO_LARGE)
        error_set(&copy->error, "the universe is too large to send: the limit is %s",
                  number_bytes(COPY_LIMIT).text);
    else if (head.outcome == COPY_FAILED)
        error_set(&copy->error, "the host could not send a copy just now");
}

/* Pieces of a copy that was dropped may still be on their way. */
static bool take_copy_piece(Download *copy, const Piece *piece)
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

static const char *farewell(ByeReason reason)
{
    static const char *const reasons[BYE_COUNT] = {
        [BYE_CLOSED] = "the host has ended the game",
        [BYE_LOCKED] = "the game is locked: the host is letting nobody in",
        [BYE_FULL] = "the game is full",
        [BYE_BANNED] = "the host has banned you",
        [BYE_KICKED] = "the host has kicked you out",
        [BYE_BREACH] = "the host did not understand this tlife",
        [BYE_FLOOD] = "the host has dropped you for sending too much",
    };
    return reasons[reason];
}

/* False if the packet has no place here. */
static bool obey(GuestSession *visit, const Packet *packet)
{
    GuestState *guest_state = &visit->guest_state;
    const bool is_welcome = guest_state->name.text[0];
    if (packet->type != PACKET_BYE && is_welcome == (packet->type == PACKET_WELCOME))
        return false;
    switch (packet->type) {
    case PACKET_WELCOME:
        guest_state->name = packet->name;
        return true;
    case PACKET_BYE:
        guest_session_end(visit, farewell(packet->reason));
        return true;
    case PACKET_ROSTER:
        take_roster(guest_state, &packet->roster);
        return true;
    case PACKET_LINE:
        chat_room_add_line(&guest_state->chat_room, &packet->line);
        return true;
    case PACKET_HOST_VIEW:
        guest_state->view = packet->view;
        guest_state->view_count++;
        return true;
    case PACKET_FRAME_PIECE:
        visit->pieces++;
        return take_frame_piece(visit, &packet->piece);
    case PACKET_COPY:
        take_copy_head(visit, packet->copy);
        return true;
    case PACKET_COPY_PIECE:
        visit->pieces++;
        return take_copy_piece(&visit->copy, &packet->piece);
    default:
        return false;
    }
}

void guest_session_feed(GuestSession *visit, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; !visit->guest_state.has_ended;) {
        Packet packet;
        const InboxResult result = inbox_take(&visit->inbox, &bytes, end, &packet);
        if (result == INBOX_EMPTY)
            return;
        if (result == INBOX_OTHER_VERSION)
            guest_session_end(visit, "the host's tlife speaks another version of the protocol");
        else if (result != INBOX_PACKET || !obey(visit, &packet))
            guest_session_end(visit, "the host sent something that this tlife cannot take in");
    }
}

bool guest_session_has_output(const GuestSession *visit)
{
    return visit->output.length > 0 || visit->pieces > 0 ||
           !window_equal(visit->wanted, visit->asked);
}

Buffer *guest_session_output(GuestSession *visit)
{
    if (!window_equal(visit->wanted, visit->asked))
        packet_write(&visit->output, (Packet){PACKET_VIEW, .window = visit->wanted});
    if (visit->pieces > 0)
        packet_write(&visit->output, (Packet){PACKET_ACK, .number = visit->pieces});
    visit->asked = visit->wanted;
    visit->pieces = visit->frames = 0;
    return &visit->output;
}

void guest_session_set_window(GuestSession *visit, SampleWindow window)
{
    const int32_t width = MIN(window.width, WINDOW_MAX_SIDE);
    const int32_t height =
        MIN(MIN(window.height, WINDOW_MAX_SIDE), WINDOW_MAX_DOTS / MAX(width, 1));
    visit->wanted =
        (SampleWindow){window.x + (window.width - width) / 2,
                       window.y + (window.height - height) / 2, width, height, window.shift};
}

static bool post(GuestSession *visit, Packet packet, Error *error)
{
    if (visit->guest_state.has_ended)
        return error_set(error, "%s", visit->guest_state.end_reason.message);
    if (visit->output.length > LONGEST_BACKLOG)
        return error_set(error, "that is too much to send at once");
    packet_write(&visit->output, packet);
    return !visit->output.failed || error_no_memory(error);
}

bool guest_session_say(GuestSession *visit, const char *text, Error *error)
{
    Packet packet = {.type = PACKET_SAY};
    text_copy(packet.text, sizeof packet.text, text);
    return post(visit, packet, error);
}

bool guest_session_draw(GuestSession *visit, Stroke stroke, Error *error)
{
    if (!visit->guest_state.has_ended && !(visit->guest_state.flags & MEMBER_MAY_DRAW))
        return error_set(error, "only the host can draw, unless they type :allow %s",
                         visit->guest_state.name.text);
    if (!stroke_is_valid(&stroke))
        return error_set(error, "a guest's line can be at most %d cells long", LONGEST_STROKE);
    return post(visit, (Packet){PACKET_STROKE, .stroke = stroke}, error);
}

void guest_session_request_roster(GuestSession *visit)
{
    Error ignored;
    post(visit, (Packet){.type = PACKET_ASK_ROSTER}, &ignored);
}

bool guest_session_request_download(GuestSession *visit, Error *error)
{
    if (visit->copy.state != DOWNLOAD_NONE)
        return error_set(error, "a copy is on its way already");
    if (!post(visit, (Packet){PACKET_ASK_COPY, .number = ++visit->copy_serial}, error))
        return error_prefix(error, "cannot fetch a copy: ");
    visit->copy.state = DOWNLOAD_REQUESTED;
    return true;
}

const Download *guest_session_download(const GuestSession *visit)
{
    return &visit->copy;
}

void guest_session_drop_download(GuestSession *visit)
{
    Error ignored;
    if (awaits_copy(visit))
        post(visit, (Packet){PACKET_ASK_COPY, .number = 0}, &ignored);
    buffer_free(&visit->copy.text);
    visit->copy = (Download){.state = DOWNLOAD_NONE};
}
