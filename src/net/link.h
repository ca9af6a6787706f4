/* A TLS connection over a non-blocking socket. None of these functions blocks. */
#pragma once

#include "tls.h"

#include <poll.h>
#include <stdint.h>

enum {
    /* The most bytes that may wait for the socket. A peer that falls further behind is lost. */
    LINK_QUEUE_LIMIT = 256 << 10
};

/* A zeroed Link is closed. */
typedef struct {
    Tls *tls;
    int socket;
    /* The plain text from the last link_receive(), and the encrypted bytes yet to be sent. */
    Buffer received, queue;
    bool is_lost;
    /* The bytes read from the socket, before decryption. */
    uint64_t bytes_received;
} Link;

/* Takes ownership of `socket`, which is closed if this fails. */
bool link_open(Link *link, int socket, bool is_host, const Invite *invite, Error *error);
void link_close(Link *link);

struct pollfd link_descriptor(const Link *link);
/* Reads once into `received`. Returns whether any bytes came, even if no whole TLS record did. */
bool link_receive(Link *link);
/*
 * Sends what the socket accepts. `plain` is left alone until the handshake is done, and from then
 * on it is encrypted, queued and cleared.
 */
void link_send(Link *link, Buffer *plain);
/* Whether the connection has been lost or closed, or its handshake has failed. */
bool link_is_over(const Link *link);
