/* Accepts connections, within limits, and sees each to its end. */
#include "door.h"

#include "flow.h"

#include <string.h>

#define HANDSHAKE_TIME (10 * SECOND)
/* How long someone who is sent away has to read why. */
#define PARTING_TIME (5 * SECOND)

static const Rate accept_rate = {200, 20 * MILLISECOND};

static bool is_stranger(const Peer *peer)
{
    return peer->seat && !seat_is_guest(peer->seat);
}

static void drop(Door *door, Peer *peer)
{
    room_leave(door->room, peer->seat);
    link_close(&peer->link);
    *peer = (Peer){0};
}

size_t door_watch(const Door *door, struct pollfd watches[DOOR_WATCHES], Nanoseconds *deadline)
{
    size_t count = 0;
    const Nanoseconds next_accept = rate_next(accept_rate, door->accepts_busy);
    const bool is_resting = next_accept > clock_now();
    if (is_resting)
        *deadline = MIN(*deadline, next_accept);
    for (size_t i = 0; i < door->listener.count; i++)
        watches[count++] = (struct pollfd){is_resting ? -1 : door->listener.sockets[i], POLLIN, 0};
    for (const Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++) {
        if (peer->seat)
            watches[count++] = link_watch(&peer->link);
        if (is_stranger(peer))
            *deadline = MIN(*deadline, peer->deadline);
    }
    return count;
}

/*
 * When there are too many strangers the oldest gives way, one from the same address for choice.
 * So connections that merely hang keep nobody out.
 */
static Peer *find_place(Door *door, const char *address)
{
    Peer *free_place = NULL, *oldest = NULL, *oldest_alike = NULL;
    size_t strangers = 0;
    for (Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++) {
        if (!peer->seat && !free_place)
            free_place = peer;
        if (!is_stranger(peer))
            continue;
        strangers++;
        if (!oldest || peer->deadline < oldest->deadline)
            oldest = peer;
        if (strcmp(peer->address, address) == 0 &&
            (!oldest_alike || peer->deadline < oldest_alike->deadline))
            oldest_alike = peer;
    }
    if (strangers < MOST_STRANGERS)
        return free_place;
    Peer *place = oldest_alike ? oldest_alike : oldest;
    drop(door, place);
    return place;
}

static void accept_one(Door *door, int listening, Nanoseconds now)
{
    Peer peer = {.deadline = now + HANDSHAKE_TIME};
    Error ignored;
    /* A failure counts too, so that running out of descriptors does not make this spin. */
    const int socket = rate_allows(accept_rate, &door->accepts_busy, now)
                           ? socket_accept(listening, peer.address)
                           : -1;
    if (socket < 0 || !link_open(&peer.link, socket, true, &door->invite, &ignored))
        return;
    peer.seat = seat_create(peer.address);
    if (peer.seat)
        *find_place(door, peer.address) = peer;
    else
        link_close(&peer.link);
}

void door_receive(Door *door, const struct pollfd *watches, Nanoseconds now)
{
    const struct pollfd *watch = watches + door->listener.count;
    for (Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++) {
        if (!peer->seat || !(watch++->revents & ~POLLOUT))
            continue;
        /* Whoever goes on talking after being sent away is not waiting to hear why. */
        const bool came = link_receive(&peer->link);
        peer->link.is_lost |= peer->is_leaving && peer->link.received.length > GUEST_BODY_LIMIT;
        if (came)
            room_feed(door->room, peer->seat, buffer_text(&peer->link.received),
                      peer->link.received.length, now);
    }
    for (size_t i = 0; i < door->listener.count; i++)
        if (watches[i].revents)
            accept_one(door, door->listener.sockets[i], now);
}

/* False if it is finished with. */
static bool send_to(Door *door, Peer *peer, Nanoseconds now)
{
    if (seat_is_dismissed(peer->seat) && !peer->is_leaving) {
        peer->is_leaving = true;
        peer->deadline = now + PARTING_TIME;
    }
    link_send(&peer->link, room_output(door->room, peer->seat, now));
    return !link_is_over(&peer->link) && (seat_is_guest(peer->seat) || now < peer->deadline);
}

void door_send(Door *door, Nanoseconds now)
{
    /* The others have to hear of one who is dropped. */
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        for (Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++) {
            if (peer->seat && !send_to(door, peer, now)) {
                drop(door, peer);
                has_dropped = true;
            }
        }
    }
}

void door_set_invite(Door *door, const Invite *invite)
{
    door->invite = *invite;
    for (Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++)
        if (is_stranger(peer))
            room_dismiss(door->room, peer->seat, BYE_LOCKED);
}

void door_close(Door *door)
{
    listener_close(&door->listener);
    for (Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++) {
        if (!peer->seat)
            continue;
        room_dismiss(door->room, peer->seat, BYE_CLOSED);
        link_send(&peer->link, room_output(door->room, peer->seat, 0));
    }
    for (Peer *peer = door->peers; peer < door->peers + MOST_PEERS; peer++)
        if (peer->seat)
            drop(door, peer);
}
