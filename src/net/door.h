/* The host's connections: letting them in, and carrying bytes between them and a room. */
#pragma once

#include "link.h"
#include "room.h"
#include "socket.h"

enum {
    /* Connections that are not guests: still in the handshake, or on their way out. */
    MOST_STRANGERS = 64,
    MOST_PEERS = MAX_GUESTS + MOST_STRANGERS,
    DOOR_WATCHES = MOST_LISTENERS + MOST_PEERS
};

typedef struct {
    /* NULL in a free place. */
    Seat *seat;
    Link link;
    char address[ADDRESS_SIZE];
    /* When it is closed, unless it is a guest by then. */
    Nanoseconds deadline;
    bool is_leaving;
} Peer;

/* Start it zeroed, and fill in the first three. */
typedef struct {
    Room *room;
    Listener listener;
    Invite invite;
    Peer peers[MOST_PEERS];
    Nanoseconds accepts_busy;
} Door;

/* Returns how many it fills in, and brings *deadline forward to when the door is next due. */
size_t door_watch(const Door *door, struct pollfd watches[DOOR_WATCHES], Nanoseconds *deadline);
/* Takes the same watches, after poll(). */
void door_receive(Door *door, const struct pollfd *watches, Nanoseconds now);
void door_send(Door *door, Nanoseconds now);
/* Those who are halfway in under the old one are refused. */
void door_set_invite(Door *door, const Invite *invite);
void door_close(Door *door);
