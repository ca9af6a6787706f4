/* Network addresses and TCP sockets, for IPv4 and IPv6. Every socket made here is non-blocking. */
#pragma once

#include "guest_id.h"

enum { MAX_LISTEN_SOCKETS = 4 };

typedef struct {
    char host[256];
    uint16_t port;
} Endpoint;

typedef struct {
    char text[sizeof(Endpoint) + 16];
} EndpointText;

/*
 * Parses "HOST", "HOST:PORT", "[IPV6]:PORT" or a bare IPv6 address. If the text has no port,
 * `endpoint->port` is left unchanged.
 */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);
EndpointText endpoint_text(const Endpoint *endpoint);

/* The sockets that a host listens on, one for each address. */
typedef struct {
    int descriptors[MAX_LISTEN_SOCKETS];
    size_t count;
    /* Where guests should connect, and whether only this machine can. */
    Endpoint endpoint;
    bool is_local;
} ListenSockets;

/*
 * Starts listening at `where`. The host "localhost" means both loopback addresses, "all" means
 * every address, and port 0 means any free port. Other host names are refused unless `may_look_up`
 * is set, in which case this blocks while they are resolved.
 */
bool listen_sockets_open(ListenSockets *sockets, const Endpoint *where, bool may_look_up,
                         Error *error);
void listen_sockets_close(ListenSockets *sockets);
/*
 * Accepts a connection, or returns -1 with errno set. `address` receives the peer's numeric
 * address, or "" for loopback.
 */
int socket_accept(int listening, char address[ADDRESS_SIZE]);

/* Resolves the host and tries each address for up to `timeout`. Returns a socket, or -1. */
int socket_connect(const Endpoint *endpoint, Nanoseconds timeout, Error *error);
