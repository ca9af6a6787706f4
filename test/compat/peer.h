/*
 * The other end of a hosted game, on loopback. It follows man/tlife-protocol.7 and shares no code
 * with tlife, so it notices a change that is made to tlife's host and guest alike.
 *
 * Messages are written as hexadecimal bytes: the type, and then the body. Spaces are ignored.
 * Without OpenSSL these functions are not defined.
 */
#pragma once

#include <stdbool.h>

typedef struct Peer Peer;

/* The pre-shared key of a game, in hexadecimal, and the identity that it is offered under. */
typedef struct {
    char identity[32];
    char key[65];
} PeerKey;

/* Connects as a guest. */
Peer *peer_connect(int port, const PeerKey *key);
/* Opens a free port as a host. peer_accept() then waits for one guest. */
Peer *peer_listen(int *port, const PeerKey *key);
void peer_accept(Peer *peer);
/* Does nothing with NULL. */
void peer_close(Peer *peer);

/* Queues a message. All that are queued go out together, at the next flush or receive. */
void peer_send(Peer *peer, const char *message);
void peer_flush(Peer *peer);
/*
 * Takes the first message that matches `pattern`, in which `..` is any byte and a final `*` is any
 * number of bytes. Messages of other types are kept for later calls, since the order between types
 * is not fixed. Each piece of a frame or a copy is acknowledged. False if the connection ends or
 * stays silent for 30 seconds.
 */
bool peer_receive(Peer *peer, const char *pattern);
/* The messages that have arrived and were not taken, one a line, for a failure's report. */
const char *peer_unread(const Peer *peer);
