/*
 * TLS 1.3 with a pre-shared key that is derived from the invitation code. It reads and writes
 * memory buffers, not sockets. tls.c is the only file of net/ that uses OpenSSL.
 */
#pragma once

#include "invite.h"

#include "tlife/base/buffer.h"

typedef struct Tls Tls;

typedef enum {
    TLS_HANDSHAKING,
    TLS_OPEN,
    /* The handshake failed because the invitation code is wrong. */
    TLS_WRONG_KEY,
    /* The handshake failed because one side has an invitation code and the other has none. */
    TLS_WRONG_KIND,
    TLS_CLOSED,
} TlsState;

Tls *tls_create(bool is_host, const Invite *invite, Error *error);
void tls_destroy(Tls *tls);
TlsState tls_state(const Tls *tls);

/* Takes bytes from the peer, and appends the decrypted data to `plain`. */
void tls_receive(Tls *tls, const void *bytes, size_t length, Buffer *plain);
/*
 * Appends the bytes to send to the peer to `encrypted`. `plain` is left alone until the handshake
 * is done, and from then on it is encrypted and cleared.
 */
void tls_send(Tls *tls, Buffer *plain, Buffer *encrypted);
