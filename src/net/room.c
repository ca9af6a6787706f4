/* Guests coming and going, and what each of their messages does. */
#include "room_state.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Rate message_rate = {2000, MILLISECOND};
static const Rate chat_rate = {6, SECOND};
static const Rate passage_rate = {20, 2 * SECOND};
static const Rate stroke_rate = {500, 5 * MILLISECOND};

Room *room_create(const char *host_name, Error *error)
{
    Room *room = memory_zeroed(1, sizeof *room);
    if (!(room ? nickname_check(host_name, error) && bans_load(&room->bans, error)
               : error_no_memory(error))) {
        free(room);
        return NULL;
    }
    text_copy(room->chat_room.roster.members[0].name.text, NICKNAME_SIZE, host_name);
    room_update_roster(room);
    return room;
}

void room_destroy(Room *room)
{
    if (!room)
        return;
    free(room->bans.entries);
    free(room->mutes.entries);
    free(room);
}

Seat *seat_create(const char *address)
{
    Seat *seat = memory_zeroed(1, sizeof *seat);
    if (seat)
        text_copy(seat->passport.address, ADDRESS_SIZE, address);
    return seat;
}

static void broadcast(Room *room, const ChatLine *line)
{
    chat_room_add_line(&room->chat_room, line);
    room->news++;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (room->guests[i])
            packet_write(&room->guests[i]->output, (Packet){PACKET_LINE, .line = *line});
}

void room_announce(Room *room, const char *format, ...)
{
    ChatLine line = {.speaker = SPEAKER_GAME};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    broadcast(room, &line);
}

/* Without limits, coming and going would be a way to fill the chat. */
void room_announce_passage(Room *room, const Seat *seat, const char *verb)
{
    if (!(seat->flags & MEMBER_MUTED) && rate_allows(passage_rate, &room->passages_busy, room->now))
        room_announce(room, "%s %s.", seat->passport.name.text, verb);
}

void room_update_roster(Room *room)
{
    Roster *roster = &room->chat_room.roster;
    roster->count = 1;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Seat *seat = room->guests[i];
        if (seat) {
            roster->members[roster->count++] = (Member){seat->passport.name, seat->flags};
            seat->lacks_roster = true;
        }
    }
    room->news++;
}

static uint8_t place_of(const Room *room, const Seat *seat)
{
    uint8_t place = 0;
    while (room->guests[place] != seat)
        place++;
    return place;
}

void room_remove(Room *room, Seat *seat, ByeReason reason)
{
    if (!seat->is_dismissed)
        packet_write(&seat->output, (Packet){PACKET_BYE, .reason = reason});
    seat->is_dismissed = true;
    if (!seat->is_guest)
        return;
    seat->is_guest = false;
    room->departures[room->departure_count++ % DEPARTURES_KEPT] =
        (Departure){seat->passport, seat->chat_busy};
    download_restart(room, seat, 0);
    room->guests[place_of(room, seat)] = NULL;
    room_update_roster(room);
}

void room_dismiss(Room *room, Seat *seat, ByeReason reason)
{
    const bool is_missed = seat->is_guest && reason != BYE_CLOSED;
    room_remove(room, seat, reason);
    if (is_missed)
        room_announce_passage(room, seat, "left");
}

void room_leave(Room *room, Seat *seat)
{
    /* It will never hear the reason. */
    room_dismiss(room, seat, BYE_KICKED);
    picture_free(&seat->picture);
    buffer_free(&seat->output);
    free(seat);
}

/* False if nothing is said. */
static bool make_line(ChatLine *line, Speaker speaker, Nickname name, const char *text)
{
    *line = (ChatLine){speaker, name, ""};
    text_copy(line->text, sizeof line->text, text + strspn(text, " "));
    text_make_printable(line->text);
    return line->text[0];
}

static void hear(Room *room, Seat *seat, const char *text, Nanoseconds now)
{
    ChatLine line;
    if (!make_line(&line, SPEAKER_GUEST, seat->passport.name, text))
        return;
    if (!(seat->flags & MEMBER_MUTED) && !rate_allows(chat_rate, &seat->chat_busy, now)) {
        room_mute(room, seat);
        room_announce(room, "%s is muted for flooding.", seat->passport.name.text);
    }
    if (seat->flags & MEMBER_MUTED)
        packet_write(&seat->output, (Packet){PACKET_LINE, .line = line});
    else
        broadcast(room, &line);
}

/* One without the right is no breach: it may have been on its way when the right was taken. */
static void take_stroke(Room *room, Seat *seat, Stroke stroke, Nanoseconds now)
{
    if (!(seat->flags & MEMBER_MAY_DRAW) || room->stroke_count == MOST_STROKES_WAITING ||
        !rate_allows(stroke_rate, &seat->strokes_busy, now))
        return;
    stroke.author = place_of(room, seat);
    room->strokes[room->stroke_count++] = stroke;
    room->news++;
}

/* False if the packet has no place here. */
static bool obey(Room *room, Seat *seat, const Packet *packet, Nanoseconds now)
{
    if (seat->is_guest == (packet->type == PACKET_HELLO))
        return false;
    switch (packet->type) {
    case PACKET_HELLO:
        room_greet(room, seat, &packet->hello);
        return true;
    case PACKET_VIEW:
        seat->picture.wanted = packet->window;
        return true;
    case PACKET_ACK:
        return flow_acknowledge(&seat->flow, packet->number, now);
    case PACKET_SAY:
        hear(room, seat, packet->text, now);
        return true;
    case PACKET_STROKE:
        take_stroke(room, seat, packet->stroke, now);
        return true;
    case PACKET_ASK_ROSTER:
        seat->lacks_roster = true;
        return true;
    case PACKET_ASK_COPY:
        download_restart(room, seat, packet->number);
        return true;
    default:
        return false;
    }
}

void room_feed(Room *room, Seat *seat, const char *bytes, size_t length, Nanoseconds now)
{
    room->now = now;
    if (length == 0 && !rate_allows(message_rate, &seat->messages_busy, now))
        room_dismiss(room, seat, BYE_FLOOD);
    for (const char *end = bytes + length; !seat->is_dismissed;) {
        Packet packet;
        const InboxResult result = inbox_take(&seat->inbox, &bytes, end, &packet);
        if (result == INBOX_EMPTY)
            return;
        /* Acknowledgements are free, since there can be no more of them than pieces. */
        if (result == INBOX_PACKET && packet.type != PACKET_ACK &&
            !rate_allows(message_rate, &seat->messages_busy, now))
            room_dismiss(room, seat, BYE_FLOOD);
        else if (result != INBOX_PACKET || !obey(room, seat, &packet, now))
            room_dismiss(room, seat, BYE_BREACH);
    }
}

Buffer *room_output(Room *room, Seat *seat, Nanoseconds now)
{
    room->now = now;
    if (!seat->is_guest || !flow_has_room(&seat->flow))
        return &seat->output;
    if (seat->lacks_roster)
        packet_write(&seat->output, (Packet){PACKET_ROSTER, .roster = room->chat_room.roster});
    if (seat->lacks_view)
        packet_write(&seat->output, (Packet){PACKET_HOST_VIEW, .view = room->view});
    seat->lacks_roster = seat->lacks_view = false;

    /* Frames and a copy take turns, so that neither starves the other. */
    for (bool has_sent = true; has_sent && flow_has_room(&seat->flow);)
        has_sent = (seat->flow.sent % 2 && download_send_piece(room, seat, now)) ||
                   picture_send_piece(seat, now) || download_send_piece(room, seat, now);
    return &seat->output;
}

bool seat_is_guest(const Seat *seat)
{
    return seat->is_guest;
}

bool seat_is_dismissed(const Seat *seat)
{
    return seat->is_dismissed;
}

const ChatRoom *room_company(const Room *room)
{
    return &room->chat_room;
}

uint64_t room_news(const Room *room)
{
    return room->news;
}

void room_say(Room *room, const char *text)
{
    ChatLine line;
    if (make_line(&line, SPEAKER_HOST, room->chat_room.roster.members[0].name, text))
        broadcast(room, &line);
}

void room_set_view(Room *room, HostView view)
{
    room->view = view;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (room->guests[i])
            room->guests[i]->lacks_view = true;
}

void room_set_locked(Room *room, bool is_locked)
{
    room->chat_room.roster.is_locked = is_locked;
    room_update_roster(room);
    room_announce(room, is_locked ? "The game is locked: nobody else can join."
                                  : "The game is unlocked.");
}

void room_set_load(Room *room, unsigned load)
{
    room->chat_room.roster.load = MIN(load, 100);
}

size_t room_take_strokes(Room *room, Stroke *strokes, size_t most)
{
    const size_t count = MIN(room->stroke_count, most);
    memcpy(strokes, room->strokes, count * sizeof *strokes);
    room->stroke_count -= count;
    memmove(room->strokes, room->strokes + count, room->stroke_count * sizeof *strokes);
    return count;
}
