/*
 * The layout of each message. Each serialise_*() function both writes and reads its fields,
 * depending on the direction of its Wire.
 */
#include "packet.h"

#include "wire.h"

#include <string.h>

static void serialise_name(Wire *wire, Nickname *name)
{
    Error ignored;
    wire_text(wire, name->text, sizeof name->text);
    wire_require(wire, nickname_check(name->text, &ignored));
}

static void serialise_stroke(Wire *wire, Stroke *stroke)
{
    stroke->kind = (StrokeKind)wire_number(wire, stroke->kind, STROKE_PEN);
    stroke->from = wire_point(wire, stroke->from);
    stroke->to = wire_point(wire, stroke->to);
    stroke->ink = (uint8_t)wire_number(wire, stroke->ink, UINT8_MAX);
    wire_require(wire, stroke->ink > 0 && stroke_is_valid(stroke));
}

static void serialise_roster(Wire *wire, Roster *roster)
{
    roster->is_locked = wire_flag(wire, roster->is_locked);
    roster->load = (unsigned)wire_number(wire, roster->load, 100);
    roster->count = (size_t)wire_number(wire, roster->count, 1 + MAX_GUESTS);
    wire_require(wire, roster->count > 0);
    for (Member *member = roster->members; member < roster->members + roster->count; member++) {
        serialise_name(wire, &member->name);
        member->flags = (unsigned)wire_number(wire, member->flags, MEMBER_MUTED | MEMBER_MAY_DRAW);
    }
}

static void serialise_line(Wire *wire, ChatLine *line)
{
    line->speaker = (Speaker)wire_number(wire, line->speaker, SPEAKER_GAME);
    if (line->speaker != SPEAKER_GAME)
        serialise_name(wire, &line->name);
    wire_text(wire, line->text, sizeof line->text);
}

static void serialise_view(Wire *wire, HostView *view)
{
    view->centre = wire_point(wire, view->centre);
    view->scale = (int)wire_number(wire, (uint64_t)view->scale, UINT8_MAX);
    view->colouring = (int)wire_number(wire, (uint64_t)view->colouring, UINT8_MAX);
    view->colour_seed = wire_number(wire, view->colour_seed, UINT64_MAX);
    view->pace.delay = (uint32_t)wire_number(wire, view->pace.delay, UINT32_MAX);
    view->pace.doublings =
        (int)wire_number(wire, (uint64_t)view->pace.doublings, PACE_MAX_DOUBLINGS);
}

static void serialise_piece(Wire *wire, Piece *piece)
{
    piece->length = (size_t)wire_number(wire, piece->length, PIECE_SIZE);
    wire_bytes(wire, piece->bytes, piece->length);
    wire_require(wire, piece->length > 0);
}

static void serialise_copy(Wire *wire, CopyHeader *copy)
{
    copy->serial = wire_number(wire, copy->serial, UINT64_MAX);
    copy->outcome = (CopyOutcome)wire_number(wire, copy->outcome, COPY_FAILED);
    copy->size = wire_number(wire, copy->size, COPY_LIMIT);
    copy->generation = wire_number(wire, copy->generation, GENERATION_LIMIT);
    wire_require(wire, (copy->outcome == COPY_FOLLOWS) == (copy->size > 0));
}

static void serialise_status(Wire *wire, HostStatus *status)
{
    status->revision = (unsigned)wire_number(wire, status->revision, UINT8_MAX);
    status->is_waiting = wire_flag(wire, status->is_waiting);
    status->is_suspended = wire_flag(wire, status->is_suspended);
    wire_require(wire, status->revision >= REVISION_POINTER_AND_STAMPS);
}

static void serialise_pointer(Wire *wire, HostPointer *pointer)
{
    pointer->has_cursor = wire_flag(wire, pointer->has_cursor);
    if (pointer->has_cursor)
        pointer->cursor = wire_point(wire, pointer->cursor);
    wire_require(wire, rect_has(RECT_ALL, pointer->cursor));
    pointer->selection = wire_rect(wire, pointer->selection);
}

static void serialise_body(Wire *wire, Packet *packet)
{
    switch (packet->type) {
    case PACKET_HELLO:
        wire_bytes(wire, packet->hello.token.bytes, TOKEN_SIZE);
        serialise_name(wire, &packet->hello.name);
        break;
    case PACKET_VIEW:
        packet->window = wire_window(wire, packet->window);
        break;
    case PACKET_ACK:
    case PACKET_ASK_COPY:
        packet->number = wire_number(wire, packet->number, UINT64_MAX);
        break;
    case PACKET_SAY:
        wire_text(wire, packet->text, sizeof packet->text);
        break;
    case PACKET_STROKE:
        serialise_stroke(wire, &packet->stroke);
        break;
    case PACKET_ASK_ROSTER:
    case PACKET_UNDO:
        break;
    case PACKET_STAMP_PIECE:
        packet->piece.is_last = wire_flag(wire, packet->piece.is_last);
        serialise_piece(wire, &packet->piece);
        break;
    case PACKET_WELCOME:
        serialise_name(wire, &packet->name);
        break;
    case PACKET_BYE:
        packet->reason = (ByeReason)wire_number(wire, packet->reason, BYE_COUNT - 1);
        break;
    case PACKET_ROSTER:
        serialise_roster(wire, &packet->roster);
        break;
    case PACKET_LINE:
        serialise_line(wire, &packet->line);
        break;
    case PACKET_HOST_VIEW:
        serialise_view(wire, &packet->view);
        break;
    case PACKET_FRAME_PIECE:
        packet->piece.is_first = wire_flag(wire, packet->piece.is_first);
        packet->piece.is_last = wire_flag(wire, packet->piece.is_last);
        serialise_piece(wire, &packet->piece);
        break;
    case PACKET_COPY:
        serialise_copy(wire, &packet->copy);
        break;
    case PACKET_COPY_PIECE:
        serialise_piece(wire, &packet->piece);
        break;
    case PACKET_STATUS:
        serialise_status(wire, &packet->status);
        break;
    case PACKET_POINTER:
        serialise_pointer(wire, &packet->pointer);
        break;
    case PACKET_TOUR:
        packet->tour.shows_neighbours = wire_flag(wire, packet->tour.shows_neighbours);
        wire_text(wire, packet->tour.caption, sizeof packet->tour.caption);
        break;
    default:
        wire->failed = true;
    }
}

void packet_write(Buffer *out, Packet packet)
{
    const size_t start = out->length;
    buffer_add(out, (uint8_t[HEADER_SIZE]){PROTOCOL_VERSION, (uint8_t)packet.type}, HEADER_SIZE);
    serialise_body(&(Wire){.out = out}, &packet);
    if (out->failed)
        return;
    const size_t length = out->length - start - HEADER_SIZE;
    out->bytes[start + 2] = (char)(length >> 8);
    out->bytes[start + 3] = (char)length;
}

/* Copies input until the reader holds `wanted` bytes, and returns whether it does. */
static bool fill(PacketReader *reader, size_t wanted, const char **bytes, const char *end)
{
    if (reader->length < wanted) {
        const size_t taken = MIN(wanted - reader->length, (size_t)(end - *bytes));
        memcpy(reader->bytes + reader->length, *bytes, taken);
        reader->length += taken;
        *bytes += taken;
    }
    return reader->length >= wanted;
}

PacketReadResult packet_read(PacketReader *reader, const char **bytes, const char *end,
                             Packet *packet)
{
    if (!fill(reader, HEADER_SIZE, bytes, end))
        return READ_INCOMPLETE;
    if (reader->bytes[0] != PROTOCOL_VERSION)
        return READ_OTHER_VERSION;
    const size_t length = (size_t)reader->bytes[2] << 8 | reader->bytes[3];
    if (length > (reader->from_host ? HOST_BODY_LIMIT : GUEST_BODY_LIMIT) ||
        reader->from_host != (reader->bytes[1] >= PACKET_WELCOME))
        return READ_MALFORMED;
    if (!fill(reader, HEADER_SIZE + length, bytes, end))
        return READ_INCOMPLETE;

    reader->length = 0;
    memset(packet, 0, sizeof *packet);
    packet->type = (PacketType)reader->bytes[1];
    Wire wire = wire_reading(reader->bytes + HEADER_SIZE, length);
    serialise_body(&wire, packet);
    return wire.failed || wire.at != wire.end ? READ_MALFORMED : READ_PACKET;
}
