/* Runs OpenSSL on memory buffers, so that it never blocks and never touches a socket. */
#include "tls.h"

#include "tlife/net/game.h"

#if HAVE_OPENSSL

#include "tlife/base/memory.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define KEY_PREFIX "tlife key 1:"

enum { KEY_SIZE = 32, RECORD_SIZE = 16384 };

struct Tls {
    SSL *ssl;
    TlsState state;
    const char *identity;
    uint8_t key[KEY_SIZE];
};

static SSL_CTX *context;

bool net_check_available(Error *error)
{
    (void)error;
    return true;
}

static SSL_SESSION *make_session(SSL *ssl)
{
    static const unsigned char aes_128_gcm_sha256[] = {0x13, 0x01};
    const Tls *tls = SSL_get_app_data(ssl);
    const SSL_CIPHER *cipher = SSL_CIPHER_find(ssl, aes_128_gcm_sha256);
    SSL_SESSION *session = SSL_SESSION_new();
    if (cipher && session && SSL_SESSION_set1_master_key(session, tls->key, KEY_SIZE) &&
        SSL_SESSION_set_cipher(session, cipher) &&
        SSL_SESSION_set_protocol_version(session, TLS1_3_VERSION))
        return session;
    SSL_SESSION_free(session);
    return NULL;
}

static int offer_key(SSL *ssl, const EVP_MD *digest, const unsigned char **identity, size_t *length,
                     SSL_SESSION **session)
{
    (void)digest;
    const Tls *tls = SSL_get_app_data(ssl);
    *identity = (const unsigned char *)tls->identity;
    *length = strlen(tls->identity);
    *session = make_session(ssl);
    return *session != NULL;
}

static int find_key(SSL *ssl, const unsigned char *identity, size_t length, SSL_SESSION **session)
{
    const Tls *tls = SSL_get_app_data(ssl);
    const bool is_known =
        length == strlen(tls->identity) && memcmp(identity, tls->identity, length) == 0;
    *session = is_known ? make_session(ssl) : NULL;
    return !is_known || *session;
}

static void make_context(void)
{
    SSL_CTX *made = SSL_CTX_new(TLS_method());
    if (!made || !SSL_CTX_set_min_proto_version(made, TLS1_3_VERSION) ||
        !SSL_CTX_set_ciphersuites(made, "TLS_AES_128_GCM_SHA256:TLS_CHACHA20_POLY1305_SHA256")) {
        SSL_CTX_free(made);
        return;
    }
    /* No session tickets, because one would still be valid after the invitation code changed. */
    SSL_CTX_set_num_tickets(made, 0);
    SSL_CTX_set_session_cache_mode(made, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_psk_use_session_callback(made, offer_key);
    SSL_CTX_set_psk_find_session_callback(made, find_key);
    context = made;
}

static bool derive_key(Tls *tls, const Invite *invite)
{
    char text[sizeof KEY_PREFIX + INVITE_SIZE];
    snprintf(text, sizeof text, KEY_PREFIX "%s", invite_canonical(invite).text);
    tls->identity = invite->text[0] ? "tlife-invite" : "tlife-public";
    return EVP_Digest(text, strlen(text), tls->key, NULL, EVP_sha256(), NULL);
}

static bool set_up(Tls *tls, bool is_host, const Invite *invite)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_context);
    tls->ssl = context ? SSL_new(context) : NULL;
    if (!tls->ssl)
        return false;
    SSL_set_bio(tls->ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    /* A guest trusts no certificate, so the host can authenticate only with the shared key. */
    SSL_set_verify(tls->ssl, is_host ? SSL_VERIFY_NONE : SSL_VERIFY_PEER, NULL);
    (is_host ? SSL_set_accept_state : SSL_set_connect_state)(tls->ssl);
    return SSL_get_rbio(tls->ssl) && SSL_get_wbio(tls->ssl) && SSL_set_app_data(tls->ssl, tls) &&
           derive_key(tls, invite);
}

Tls *tls_create(bool is_host, const Invite *invite, Error *error)
{
    Tls *tls = memory_zeroed(1, sizeof *tls);
    if (tls ? set_up(tls, is_host, invite) || error_set(error, "OpenSSL cannot start TLS 1.3")
            : error_no_memory(error))
        return tls;
    tls_destroy(tls);
    return NULL;
}

void tls_destroy(Tls *tls)
{
    if (tls)
        SSL_free(tls->ssl);
    free(tls);
}

TlsState tls_state(const Tls *tls)
{
    return tls->state;
}

/* Updates the state after an OpenSSL call that did not succeed. */
static void handle_failure(Tls *tls, int result)
{
    if (SSL_get_error(tls->ssl, result) == SSL_ERROR_WANT_READ)
        return;
    const int alert = tls->state == TLS_HANDSHAKING
                          ? ERR_GET_REASON(ERR_peek_error()) - SSL_AD_REASON_OFFSET
                          : SSL_AD_CLOSE_NOTIFY;
    /* Versions of OpenSSL send different alerts for a wrong pre-shared key. */
    tls->state = alert == SSL_AD_DECRYPT_ERROR || alert == SSL_AD_ILLEGAL_PARAMETER ? TLS_WRONG_KEY
                 : alert == SSL_AD_HANDSHAKE_FAILURE                                ? TLS_WRONG_KIND
                                                                                    : TLS_CLOSED;
}

static void continue_handshake(Tls *tls)
{
    ERR_clear_error();
    if (tls->state != TLS_HANDSHAKING)
        return;
    const int result = SSL_do_handshake(tls->ssl);
    if (result == 1)
        tls->state = SSL_session_reused(tls->ssl) ? TLS_OPEN : TLS_CLOSED;
    else
        handle_failure(tls, result);
}

void tls_receive(Tls *tls, const void *bytes, size_t length, Buffer *plain)
{
    if (tls->state > TLS_OPEN)
        return;
    if (BIO_write(SSL_get_rbio(tls->ssl), bytes, (int)length) != (int)length)
        tls->state = TLS_CLOSED;
    continue_handshake(tls);
    while (tls->state == TLS_OPEN) {
        char record[RECORD_SIZE];
        const int count = SSL_read(tls->ssl, record, sizeof record);
        if (count <= 0) {
            handle_failure(tls, count);
            return;
        }
        buffer_add(plain, record, (size_t)count);
    }
}

void tls_send(Tls *tls, Buffer *plain, Buffer *encrypted)
{
    continue_handshake(tls);
    if (tls->state == TLS_OPEN && plain->length > 0) {
        if (SSL_write(tls->ssl, plain->bytes, (int)plain->length) <= 0)
            tls->state = TLS_CLOSED;
        buffer_clear(plain);
    }
    char chunk[RECORD_SIZE];
    for (int count; (count = BIO_read(SSL_get_wbio(tls->ssl), chunk, sizeof chunk)) > 0;)
        buffer_add(encrypted, chunk, (size_t)count);
}

#else

bool net_check_available(Error *error)
{
    return error_set(error, "this tlife was built without OpenSSL, which hosted games need; "
                            "install libssl-dev and build it again");
}

Tls *tls_create(bool is_host, const Invite *invite, Error *error)
{
    (void)is_host, (void)invite;
    net_check_available(error);
    return NULL;
}

/* tls_create() always fails in this build, so the remaining functions never get a Tls. */
void tls_destroy(Tls *tls)
{
    (void)tls;
}

TlsState tls_state(const Tls *tls)
{
    (void)tls;
    return TLS_CLOSED;
}

void tls_receive(Tls *tls, const void *bytes, size_t length, Buffer *plain)
{
    (void)tls, (void)bytes, (void)length, (void)plain;
}

void tls_send(Tls *tls, Buffer *plain, Buffer *encrypted)
{
    (void)tls, (void)plain, (void)encrypted;
}

#endif
