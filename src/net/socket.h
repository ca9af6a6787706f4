/* Addresses and TCP sockets, IPv4 and IPv6. Every socket made here is non-blocking. */
#pragma once

#include "passport.h"

enum { MOST_LISTENERS = 4 };

typedef struct {
    char host[256];
    uint16_t port;
} Endpoint;

typedef struct {
    char text[sizeof(Endpoint) + 16];
} EndpointText;

/* Reads "HOST", "HOST:PORT", "[IPV6]:PORT" or a bare IPv6 address. With none the port stays. */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);
EndpointText endpoint_text(const Endpoint *endpoint);

typedef struct {
    int sockets[MOST_LISTENERS];
    size_t count;
    /* Where guests should connect, and whether only this machine can. */
    Endpoint endpoint;
    bool is_local;
} Listener;

/*
 * The host "localhost" is both loopbacks, "all" is every address, and port 0 is any that is free.
 * It waits for the resolver only with `may_look_up`; otherwise other names are refused.
 */
bool listener_open(Listener *listener, const Endpoint *where, bool may_look_up, Error *error);
void listener_close(Listener *listener);
/* -1, with errno, if there is none. The address is as in Passport. */
int socket_accept(int listening, char address[ADDRESS_SIZE]);

/* Waits for the resolver, and for at most `patience` for each address. -1 on failure. */
int socket_connect(const Endpoint *endpoint, Nanoseconds patience, Error *error);
