/*
 * The host's side of the protocol: it passes each message from a guest to its handler, builds each
 * guest's output, and keeps the roster.
 */
#include "host_session_private.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>

static const RateLimit message_rate = {2000, MILLISECOND};

HostSession *host_session_create(const char *host_name, Error *error)
{
    HostSession *session = memory_zeroed(1, sizeof *session);
    if (!(session ? nickname_check(host_name, error) && bans_load(&session->bans, error)
                  : error_no_memory(error))) {
        free(session);
        return NULL;
    }
    text_copy(session->chat_room.roster.members[0].name.text, NICKNAME_SIZE, host_name);
    host_session_update_roster(session);
    return session;
}

void host_session_destroy(HostSession *session)
{
    if (!session)
        return;
    free(session->bans.entries);
    free(session->mutes.entries);
    free(session->denials.entries);
    host_session_drop_edits(session, NULL);
    free(session);
}

Client *client_create(const char *address)
{
    Client *client = memory_zeroed(1, sizeof *client);
    if (client)
        text_copy(client->id.address, ADDRESS_SIZE, address);
    return client;
}

void host_session_update_roster(HostSession *session)
{
    Roster *roster = &session->chat_room.roster;
    Member *next = roster->members + 1;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = admitted_guest(session, i);
        if (client) {
            *next++ = (Member){client->id.name, client->flags};
            client->needs_roster = true;
        }
    }
    roster->count = (size_t)(next - roster->members);
    roster->waiting_count = 0;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        const Client *client = session->guests[i];
        if (client && client_is_waiting(client))
            next[roster->waiting_count++] = (Member){client->id.name, client->flags};
    }
    session->change_count++;
}

void host_session_disconnect_quietly(HostSession *session, Client *client, ByeReason reason)
{
    if (!client->is_disconnected)
        packet_write(&client->output, (Packet){PACKET_BYE, .reason = reason});
    client->is_disconnected = true;
    if (!client->is_guest)
        return;
    client->is_guest = false;
    session->former_guests[session->former_guest_count++ % FORMER_GUESTS_KEPT] =
        (FormerGuest){client->id, client->chat_busy_until, client->flags};
    download_restart(session, client, 0);
    session->guests[client->author.slot] = NULL;
    host_session_update_roster(session);
}

void host_session_disconnect(HostSession *session, Client *client, ByeReason reason)
{
    const bool needs_notice = client->is_guest && reason != BYE_CLOSED;
    host_session_disconnect_quietly(session, client, reason);
    if (needs_notice)
        host_session_announce_presence(session, client,
                                       client_is_waiting(client) ? "stopped waiting" : "left");
}

void host_session_remove_client(HostSession *session, Client *client)
{
    /* The connection has closed, so the reason is never sent. */
    host_session_disconnect(session, client, BYE_KICKED);
    frame_stream_free(&client->stream);
    buffer_free(&client->output);
    buffer_free(&client->stamp);
    free(client);
}

/* A guest gives its revision by cancelling that many copies before it has asked for one. */
static void handle_ask_copy(HostSession *session, Client *client, uint64_t serial)
{
    client->has_asked_for_copy |= serial != 0;
    if (!client->has_asked_for_copy && client->revision < REVISION_LATEST) {
        client->revision++;
        client->needs_status = true;
        frame_stream_forget_rule(&client->stream);
    }
    download_restart(session, client, serial);
}

/* By the time that a guest asks for a window, it has given its revision. */
static void handle_view(HostSession *session, Client *client, SampleWindow window)
{
    client->stream.wanted = window;
    if (client->revision >= REVISION_POINTER_AND_STAMPS || client->flags & MEMBER_IS_OUTDATED)
        return;
    client->flags |= MEMBER_IS_OUTDATED;
    client_notify(client, "Update your tlife to see the host's cursor, and to stamp and undo.");
    host_session_update_roster(session);
}

/* Returns false if the packet is not allowed at this point in the protocol. */
static bool handle_packet(HostSession *session, Client *client, const Packet *packet,
                          Nanoseconds now)
{
    if (client->is_guest == (packet->type == PACKET_HELLO))
        return false;
    switch (packet->type) {
    case PACKET_HELLO:
        host_session_greet(session, client, &packet->hello);
        return true;
    case PACKET_VIEW:
        handle_view(session, client, packet->window);
        return true;
    case PACKET_ACK:
        return flow_acknowledge(&client->flow, packet->number, now);
    case PACKET_SAY:
        host_session_handle_chat(session, client, packet->text);
        return true;
    case PACKET_STROKE:
    case PACKET_STAMP_PIECE:
    case PACKET_UNDO:
        return host_session_handle_edit(session, client, packet);
    case PACKET_ASK_ROSTER:
        *(client_is_waiting(client) ? &client->needs_status : &client->needs_roster) = true;
        return true;
    case PACKET_ASK_COPY:
        handle_ask_copy(session, client, packet->number);
        return true;
    default:
        return false;
    }
}

void host_session_feed(HostSession *session, Client *client, const char *bytes, size_t length,
                       Nanoseconds now)
{
    session->now = now;
    if (length == 0 && !rate_allows(message_rate, &client->message_busy_until, now))
        host_session_disconnect(session, client, BYE_FLOOD);
    for (const char *end = bytes + length; !client->is_disconnected;) {
        Packet packet;
        const PacketReadResult result = packet_read(&client->reader, &bytes, end, &packet);
        if (result == READ_INCOMPLETE)
            return;
        /* Acknowledgements are not rate limited, since they cannot outnumber the pieces sent. */
        if (result == READ_PACKET && packet.type != PACKET_ACK &&
            !rate_allows(message_rate, &client->message_busy_until, now))
            host_session_disconnect(session, client, BYE_FLOOD);
        else if (result != READ_PACKET || !handle_packet(session, client, &packet, now))
            host_session_disconnect(session, client, BYE_PROTOCOL_ERROR);
    }
}

static void send_status(const HostSession *session, Client *client)
{
    const HostStatus status = {REVISION_LATEST, client_is_waiting(client), session->is_suspended};
    if (client->needs_status && client->revision >= REVISION_POINTER_AND_STAMPS)
        packet_write(&client->output, (Packet){PACKET_STATUS, .status = status});
    if (client->needs_wait_notice && client->revision < REVISION_POINTER_AND_STAMPS)
        client_notify(client, "The host has been asked to let you in.");
    client->needs_status = client->needs_wait_notice = false;
}

static void send_roster(const HostSession *session, Client *client)
{
    Packet packet = {PACKET_ROSTER, .roster = session->chat_room.roster};
    for (size_t i = 0; i < packet.roster.count; i++)
        packet.roster.members[i].flags &= MEMBER_MUTED | MEMBER_MAY_DRAW;
    packet_write(&client->output, packet);
}

/* These stay due until the guest's revision is known. An outdated guest reads captions as chat. */
static void send_pointer_and_tour(const HostSession *session, Client *client)
{
    if (client->revision >= REVISION_POINTER_AND_STAMPS) {
        if (client->needs_pointer)
            packet_write(&client->output, (Packet){PACKET_POINTER, .pointer = session->pointer});
        if (client->needs_tour)
            packet_write(&client->output, (Packet){PACKET_TOUR, .tour = session->tour});
        client->needs_pointer = client->needs_tour = false;
    } else if (client->flags & MEMBER_IS_OUTDATED) {
        if (client->needs_tour && tour_is_running(&session->tour))
            client_notify(client, "%s", session->tour.caption);
        client->needs_tour = false;
    }
}

Buffer *host_session_output(HostSession *session, Client *client, Nanoseconds now)
{
    session->now = now;
    if (!client->is_guest)
        return &client->output;
    /* The status cannot wait for acknowledgements, which a suspended host would not read. */
    send_status(session, client);
    if (client_is_waiting(client) || !flow_can_send(&client->flow))
        return &client->output;
    if (client->needs_roster)
        send_roster(session, client);
    if (client->needs_view)
        packet_write(&client->output, (Packet){PACKET_HOST_VIEW, .view = session->view});
    client->needs_roster = client->needs_view = false;
    send_pointer_and_tour(session, client);

    /* Frames and a copy take turns, so that neither starves the other. */
    for (bool has_sent = true; has_sent && flow_can_send(&client->flow);)
        has_sent = (client->flow.sent % 2 && download_send_piece(session, client, now)) ||
                   frame_stream_send_piece(client, now) ||
                   download_send_piece(session, client, now);
    return &client->output;
}

bool client_is_guest(const Client *client)
{
    return client->is_guest;
}

bool client_is_disconnected(const Client *client)
{
    return client->is_disconnected;
}

const ChatRoom *host_session_chat_room(const HostSession *session)
{
    return &session->chat_room;
}

uint64_t host_session_change_count(const HostSession *session)
{
    return session->change_count;
}

void host_session_set_view(HostSession *session, HostView view)
{
    session->view = view;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (session->guests[i])
            session->guests[i]->needs_view = true;
}

void host_session_set_pointer(HostSession *session, HostPointer pointer)
{
    session->pointer = pointer;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (session->guests[i])
            session->guests[i]->needs_pointer = true;
}

void host_session_set_tour(HostSession *session, const HostTour *tour)
{
    session->tour = *tour;
    for (size_t i = 0; i < MAX_GUESTS; i++)
        if (session->guests[i])
            session->guests[i]->needs_tour = true;
}

void host_session_set_suspended(HostSession *session, bool is_suspended)
{
    session->is_suspended = is_suspended;
    for (size_t i = 0; i < MAX_GUESTS; i++) {
        Client *client = session->guests[i];
        if (!client)
            continue;
        client->needs_status = true;
        if (client->revision < REVISION_POINTER_AND_STAMPS)
            client_notify(client,
                          is_suspended ? "The host's tlife is suspended." : "The host is back.");
    }
}

void host_session_ask_before_admitting(HostSession *session)
{
    session->asks = true;
}

void host_session_set_allows_new(HostSession *session, bool allows_new)
{
    session->allows_new = allows_new;
}

void host_session_set_locked(HostSession *session, bool is_locked)
{
    session->chat_room.roster.is_locked = is_locked;
    host_session_update_roster(session);
    host_session_announce(session, is_locked ? "The game is locked: nobody else can join."
                                             : "The game is unlocked.");
}

void host_session_set_load(HostSession *session, unsigned load)
{
    session->chat_room.roster.load = MIN(load, 100);
}
