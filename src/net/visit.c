/* What each of the host's messages does to a guest, and what a guest may send. */
#include "tlife/net/visit.h"

#include "frame.h"
#include "secret.h"
#include "wire.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_BACKLOG = 8192 };

struct Visit {
    Outlook outlook;
    Inbox inbox;
    Buffer output;
    SampleWindow wanted, asked;
    /* Received, and not yet acknowledged. */
    uint64_t pieces, frames;
    Buffer frame;
    Snapshot spare;
    uint64_t copy_serial;
    Delivery copy;
};

Visit *visit_create(const char *name, Error *error)
{
    Hello hello;
    if (!name_check(name, error) || !token_load(&hello.token, error))
        return NULL;
    text_copy(hello.name.text, sizeof hello.name.text, name);
    Visit *visit = memory_zeroed(1, sizeof *visit);
    if (visit) {
        visit->inbox.from_host = true;
        packet_write(&visit->output, (Packet){PACKET_HELLO, .hello = hello});
        if (!visit->output.failed)
            return visit;
    }
    visit_destroy(visit);
    error_no_memory(error);
    return NULL;
}

void visit_destroy(Visit *visit)
{
    if (!visit)
        return;
    snapshot_free(&visit->outlook.snapshot);
    snapshot_free(&visit->spare);
    buffer_free(&visit->output);
    buffer_free(&visit->frame);
    buffer_free(&visit->copy.text);
    free(visit);
}

const Outlook *visit_outlook(const Visit *visit)
{
    return &visit->outlook;
}

static bool awaits_copy(const Visit *visit)
{
    return visit->copy.state == DELIVERY_ASKED || visit->copy.state == DELIVERY_COMING;
}

void visit_end(Visit *visit, const char *reason)
{
    if (visit->outlook.has_ended)
        return;
    visit->outlook.has_ended = true;
    error_set(&visit->outlook.ending, "%s", reason);
    if (awaits_copy(visit)) {
        visit->copy.state = DELIVERY_FAILED;
        error_set(&visit->copy.error, "the copy did not arrive");
    }
}

static void take_roster(Outlook *outlook, const Roster *roster)
{
    outlook->company.roster = *roster;
    outlook->marks = 0;
    for (size_t i = 1; i < roster->count; i++)
        if (strcmp(roster->members[i].name.text, outlook->name.text) == 0)
            outlook->marks = roster->members[i].marks;
}

static bool take_frame_piece(Visit *visit, const Piece *piece)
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
    Outlook *outlook = &visit->outlook;
    if (++visit->frames > MOST_FRAMES_AHEAD ||
        !frame_read(&visit->frame, &outlook->snapshot, &visit->spare))
        return false;
    const Snapshot older = outlook->snapshot;
    outlook->snapshot = visit->spare;
    visit->spare = older;
    outlook->frame_count++;
    buffer_clear(&visit->frame);
    return true;
}

static void take_copy_head(Visit *visit, CopyHead head)
{
    Delivery *copy = &visit->copy;
    if (!awaits_copy(visit) || head.serial != visit->copy_serial)
        return;
    buffer_clear(&copy->text);
    copy->state = head.outcome == COPY_FOLLOWS ? DELIVERY_COMING : DELIVERY_FAILED;
    copy->size = head.size;
    copy->generation = head.generation;
    if (head.outcome == COPY_TOO_LARGE)
        error_set(&copy->error, "the universe is too large to send: the limit is %s",
                  number_bytes(COPY_LIMIT).text);
    else if (head.outcome == COPY_FAILED)
        error_set(&copy->error, "the host could not send a copy just now");
}

/* Pieces of a copy that was dropped may still be on their way. */
static bool take_copy_piece(Delivery *copy, const Piece *piece)
{
    if (copy->state != DELIVERY_COMING)
        return true;
    if (copy->text.length + piece->length > copy->size)
        return false;
    buffer_add(&copy->text, piece->bytes, piece->length);
    if (copy->text.failed) {
        copy->state = DELIVERY_FAILED;
        error_no_memory(&copy->error);
    } else if (copy->text.length == copy->size) {
        copy->state = DELIVERY_WHOLE;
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
static bool obey(Visit *visit, const Packet *packet)
{
    Outlook *outlook = &visit->outlook;
    const bool is_welcome = outlook->name.text[0];
    if (packet->type != PACKET_BYE && is_welcome == (packet->type == PACKET_WELCOME))
        return false;
    switch (packet->type) {
    case PACKET_WELCOME:
        outlook->name = packet->name;
        return true;
    case PACKET_BYE:
        visit_end(visit, farewell(packet->reason));
        return true;
    case PACKET_ROSTER:
        take_roster(outlook, &packet->roster);
        return true;
    case PACKET_LINE:
        company_add_line(&outlook->company, &packet->line);
        return true;
    case PACKET_HOST_VIEW:
        outlook->view = packet->view;
        outlook->view_count++;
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

void visit_feed(Visit *visit, const char *bytes, size_t length)
{
    for (const char *end = bytes + length; !visit->outlook.has_ended;) {
        Packet packet;
        const InboxResult result = inbox_take(&visit->inbox, &bytes, end, &packet);
        if (result == INBOX_EMPTY)
            return;
        if (result == INBOX_OTHER_VERSION)
            visit_end(visit, "the host's tlife speaks another version of the protocol");
        else if (result != INBOX_PACKET || !obey(visit, &packet))
            visit_end(visit, "the host sent something that this tlife cannot take in");
    }
}

bool visit_has_output(const Visit *visit)
{
    return visit->output.length > 0 || visit->pieces > 0 ||
           !window_equal(visit->wanted, visit->asked);
}

Buffer *visit_output(Visit *visit)
{
    if (!window_equal(visit->wanted, visit->asked))
        packet_write(&visit->output, (Packet){PACKET_VIEW, .window = visit->wanted});
    if (visit->pieces > 0)
        packet_write(&visit->output, (Packet){PACKET_ACK, .number = visit->pieces});
    visit->asked = visit->wanted;
    visit->pieces = visit->frames = 0;
    return &visit->output;
}

void visit_set_window(Visit *visit, SampleWindow window)
{
    const int32_t width = MIN(window.width, WINDOW_MAX_SIDE);
    const int32_t height =
        MIN(MIN(window.height, WINDOW_MAX_SIDE), WINDOW_MAX_DOTS / MAX(width, 1));
    visit->wanted =
        (SampleWindow){window.x + (window.width - width) / 2,
                       window.y + (window.height - height) / 2, width, height, window.shift};
}

static bool post(Visit *visit, Packet packet, Error *error)
{
    if (visit->outlook.has_ended)
        return error_set(error, "%s", visit->outlook.ending.message);
    if (visit->output.length > LONGEST_BACKLOG)
        return error_set(error, "that is too much to send at once");
    packet_write(&visit->output, packet);
    return !visit->output.failed || error_no_memory(error);
}

bool visit_say(Visit *visit, const char *text, Error *error)
{
    Packet packet = {.type = PACKET_SAY};
    text_copy(packet.text, sizeof packet.text, text);
    return post(visit, packet, error);
}

bool visit_draw(Visit *visit, GuestStroke stroke, Error *error)
{
    if (!visit->outlook.has_ended && !(visit->outlook.marks & MARK_DRAW))
        return error_set(error, "only the host can draw, unless they type :allow %s",
                         visit->outlook.name.text);
    if (!stroke_is_sound(&stroke))
        return error_set(error, "a guest's line can be at most %d cells long", LONGEST_STROKE);
    return post(visit, (Packet){PACKET_STROKE, .stroke = stroke}, error);
}

void visit_ask_roster(Visit *visit)
{
    Error ignored;
    post(visit, (Packet){.type = PACKET_ASK_ROSTER}, &ignored);
}

bool visit_ask_copy(Visit *visit, Error *error)
{
    if (visit->copy.state != DELIVERY_NONE)
        return error_set(error, "a copy is on its way already");
    if (!post(visit, (Packet){PACKET_ASK_COPY, .number = ++visit->copy_serial}, error))
        return error_prefix(error, "cannot fetch a copy: ");
    visit->copy.state = DELIVERY_ASKED;
    return true;
}

const Delivery *visit_copy(const Visit *visit)
{
    return &visit->copy;
}

void visit_drop_copy(Visit *visit)
{
    Error ignored;
    if (awaits_copy(visit))
        post(visit, (Packet){PACKET_ASK_COPY, .number = 0}, &ignored);
    buffer_free(&visit->copy.text);
    visit->copy = (Delivery){.state = DELIVERY_NONE};
}
