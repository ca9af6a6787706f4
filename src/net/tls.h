/* TLS 1.3 under a pre-shared key, between buffers. The only user of OpenSSL. */
#pragma once

#include "invite.h"

#include "tlife/base/buffer.h"

typedef struct Tls Tls;

typedef enum {
    TLS_SHAKING,
    TLS_OPEN,
    /* The host has a key of this kind, public or by invitation, but another one. */
    TLS_WRONG_KEY,
    /* The host's key is of the other kind. */
    TLS_WRONG_KIND,
    TLS_CLOSED,
} TlsState;

Tls *tls_create(bool is_host, const Invite *invite, Error *error);
void tls_destroy(Tls *tls);
TlsState tls_state(const Tls *tls);

/* Takes bytes from the peer, and adds what they say to `plain`. */
void tls_receive(Tls *tls, const void *bytes, size_t length, Buffer *plain);
/* Consumes `plain` if the handshake is done, and adds all that is for the peer to `sealed`. */
void tls_send(Tls *tls, Buffer *plain, Buffer *sealed);
