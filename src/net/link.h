/* A socket with TLS over it. Nothing here waits. */
#pragma once

#include "tls.h"

#include <poll.h>
#include <stdint.h>

enum {
    /* What may queue for a peer beyond what the kernel takes. */
    LINK_QUEUE_LIMIT = 256 << 10
};

/* A zeroed one is closed. */
typedef struct {
    Tls *tls;
    int socket;
    /* What the last link_receive() brought, and what the socket has not yet taken. */
    Buffer received, queue;
    bool is_lost;
    /* As they crossed the socket. */
    uint64_t bytes_received;
} Link;

/* Takes over `socket`, even if it fails. */
bool link_open(Link *link, int socket, bool is_host, const Invite *invite, Error *error);
void link_close(Link *link);

struct pollfd link_watch(const Link *link);
/* Reads once. Returns whether any bytes came, even if they hold no whole record. */
bool link_receive(Link *link);
/* Consumes `plain` once the handshake is done. */
void link_send(Link *link, Buffer *plain);
bool link_is_over(const Link *link);
