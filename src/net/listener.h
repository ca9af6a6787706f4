/*
 * The host's network connections. A Listener accepts them, and moves bytes between each connection
 * and the HostSession.
 */
#pragma once

#include "host_session.h"
#include "link.h"
#include "socket.h"

enum {
    /* The limit on connections that are not guests: those still joining or being closed. */
    MAX_NON_GUESTS = 64,
    MAX_CONNECTIONS = MAX_GUESTS + MAX_NON_GUESTS,
    LISTENER_MAX_DESCRIPTORS = MAX_LISTEN_SOCKETS + MAX_CONNECTIONS
};

typedef struct {
    /* NULL if this slot is free. */
    Client *client;
    Link link;
    char address[ADDRESS_SIZE];
    /* When the connection will be closed, unless it is a guest's by then. */
    Nanoseconds deadline;
    /* The session has disconnected the client, who is being given time to read the reason. */
    bool is_closing;
} Connection;

/* Initialise it to zero, and set `session`, `sockets` and `invite`. */
typedef struct {
    HostSession *session;
    ListenSockets sockets;
    Invite invite;
    Connection connections[MAX_CONNECTIONS];
    Nanoseconds accept_busy_until;
} Listener;

/*
 * Fills in the descriptors to poll, and returns how many there are. Lowers *deadline to the time
 * when the listener next has work even if no descriptor is ready.
 */
size_t listener_descriptors(const Listener *listener,
                            struct pollfd descriptors[LISTENER_MAX_DESCRIPTORS],
                            Nanoseconds *deadline);
/* Reads and accepts. `descriptors` are those of listener_descriptors(), after poll(). */
void listener_receive(Listener *listener, const struct pollfd *descriptors, Nanoseconds now);
/* Sends each client's output, and closes the connections that have ended or timed out. */
void listener_send(Listener *listener, Nanoseconds now);
/* Sends each client's output but closes nothing, so the polled descriptors stay valid. */
void listener_flush(Listener *listener, Nanoseconds now);
/* Changes the invitation code. Connections that have not finished joining are refused. */
void listener_set_invite(Listener *listener, const Invite *invite);
/* Tells every client that the game has ended, and closes all sockets. */
void listener_close(Listener *listener);
