/* A blocking TLS connection that sends and receives the protocol's messages as hexadecimal text. */
#include "peer.h"

#if HAVE_OPENSSL

#include "support/harness.h"
#include "tlife/base/buffer.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum { VERSION = 1, HEADER_SIZE = 4, MAX_BODY = 2048, FRAME_PIECE = 69, COPY_PIECE = 71 };
/* The highest types of message that a released host and a released guest accept. */
enum { LAST_FOR_HOST = 7, LAST_FOR_GUEST = 71 };
enum { TIMEOUT_SECONDS = 30, TYPE_DIGITS = 2 };

struct Peer {
    PeerKey key;
    int listener, socket;
    SSL *ssl;
    Buffer queued;
    /* One message a line, in hexadecimal with no spaces. */
    Buffer unread;
};

static size_t parse_hex(const char *text, unsigned char *bytes, size_t capacity)
{
    size_t count = 0;
    for (; *(text += strspn(text, " ")); text += 2) {
        if (count == capacity || strspn(text, "0123456789abcdef") < 2)
            ck_abort_msg("not hexadecimal bytes, or too many: %s", text);
        bytes[count++] = (unsigned char)strtoul((char[]){text[0], text[1], '\0'}, NULL, 16);
    }
    return count;
}

static unsigned offer_key(SSL *ssl, const char *hint, char *identity, unsigned identification_size,
                          unsigned char *key, unsigned key_size)
{
    (void)hint;
    const Peer *peer = SSL_get_app_data(ssl);
    snprintf(identity, identification_size, "%s", peer->key.identity);
    return (unsigned)parse_hex(peer->key.key, key, key_size);
}

static unsigned find_key(SSL *ssl, const char *identity, unsigned char *key, unsigned key_size)
{
    const Peer *peer = SSL_get_app_data(ssl);
    ck_assert_str_eq(identity, peer->key.identity);
    return (unsigned)parse_hex(peer->key.key, key, key_size);
}

static Peer *peer_create(const PeerKey *key)
{
    Peer *peer = malloc(sizeof *peer);
    if (!peer)
        abort();
    *peer = (Peer){.key = *key, .listener = -1, .socket = -1};
    signal(SIGPIPE, SIG_IGN);
    return peer;
}

static void start_tls(Peer *peer, int (*handshake)(SSL *ssl))
{
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    setsockopt(peer->socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(peer->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    ck_assert(context && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) &&
              SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256") &&
              SSL_CTX_set_num_tickets(context, 0));
    SSL_CTX_set_psk_client_callback(context, offer_key);
    SSL_CTX_set_psk_server_callback(context, find_key);
    peer->ssl = SSL_new(context);
    SSL_CTX_free(context);
    ck_assert(peer->ssl && SSL_set_app_data(peer->ssl, peer) &&
              SSL_set_fd(peer->ssl, peer->socket));
    ck_assert_msg(handshake(peer->ssl) == 1, "the TLS handshake failed with the key %s of %s",
                  peer->key.key, peer->key.identity);
}

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

Peer *peer_connect(int port, const PeerKey *key)
{
    Peer *peer = peer_create(key);
    const struct sockaddr_in address = loopback(port);
    peer->socket = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(connect(peer->socket, (const struct sockaddr *)&address, sizeof address) == 0);
    start_tls(peer, SSL_connect);
    return peer;
}

Peer *peer_listen(int *port, const PeerKey *key)
{
    Peer *peer = peer_create(key);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    peer->listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(bind(peer->listener, (struct sockaddr *)&address, size) == 0 &&
              listen(peer->listener, 1) == 0 &&
              getsockname(peer->listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return peer;
}

void peer_accept(Peer *peer)
{
    struct pollfd waiting = {.fd = peer->listener, .events = POLLIN};
    ck_assert_msg(poll(&waiting, 1, TIMEOUT_SECONDS * 1000) == 1, "no guest connected");
    peer->socket = accept(peer->listener, NULL, NULL);
    start_tls(peer, SSL_accept);
}

void peer_close(Peer *peer)
{
    if (!peer)
        return;
    SSL_free(peer->ssl);
    close(peer->socket);
    if (peer->listener >= 0)
        close(peer->listener);
    buffer_free(&peer->queued);
    buffer_free(&peer->unread);
    free(peer);
}

void peer_send(Peer *peer, const char *message)
{
    unsigned char bytes[1 + MAX_BODY] = {0};
    const size_t length = parse_hex(message, bytes, sizeof bytes) - 1;
    const unsigned char header[HEADER_SIZE] = {VERSION, bytes[0], length >> 8, length & 0xFF};
    buffer_add(&peer->queued, header, sizeof header);
    buffer_add(&peer->queued, bytes + 1, length);
}

/* A failed write is not reported here: the step that waits for its effect fails. */
void peer_flush(Peer *peer)
{
    if (peer->queued.length > 0)
        SSL_write(peer->ssl, peer->queued.bytes, (int)peer->queued.length);
    buffer_clear(&peer->queued);
}

static bool read_bytes(Peer *peer, unsigned char *bytes, size_t length)
{
    for (size_t done = 0, count; done < length; done += count)
        if (!SSL_read_ex(peer->ssl, bytes + done, length - done, &count))
            return false;
    return true;
}

/* Adds the next message to the unread ones. */
static bool read_message(Peer *peer)
{
    unsigned char header[HEADER_SIZE], body[MAX_BODY];
    if (!read_bytes(peer, header, sizeof header))
        return false;
    const size_t length = (size_t)header[2] << 8 | header[3];
    ck_assert_int_eq(header[0], VERSION);
    ck_assert_int_le(header[1], peer->listener >= 0 ? LAST_FOR_HOST : LAST_FOR_GUEST);
    if (length > MAX_BODY || !read_bytes(peer, body, length))
        return false;
    buffer_printf(&peer->unread, "%02x", header[1]);
    for (size_t i = 0; i < length; i++)
        buffer_printf(&peer->unread, "%02x", body[i]);
    buffer_add_char(&peer->unread, '\n');
    if (header[1] == FRAME_PIECE || header[1] == COPY_PIECE) {
        peer_send(peer, "03 01");
        peer_flush(peer);
    }
    return true;
}

static bool matches(const char *line, const char *pattern)
{
    for (; *pattern && *pattern != '*'; pattern++) {
        if (*pattern == ' ')
            continue;
        if (*line == '\n' || (*pattern != '.' && *pattern != *line))
            return false;
        line++;
    }
    return *pattern == '*' || *line == '\n';
}

/* Removes the message that starts at `taken`, and the older ones of its type. */
static void take(Peer *peer, const char *taken)
{
    Buffer kept = {0};
    for (const char *line = peer->unread.bytes; *line; line += strcspn(line, "\n") + 1)
        if (line > taken || strncmp(line, taken, TYPE_DIGITS) != 0)
            buffer_add(&kept, line, strcspn(line, "\n") + 1);
    buffer_free(&peer->unread);
    peer->unread = kept;
}

bool peer_receive(Peer *peer, const char *pattern)
{
    peer_flush(peer);
    for (size_t offset = 0; offset < peer->unread.length || read_message(peer);) {
        const char *line = buffer_text(&peer->unread) + offset;
        if (matches(line, pattern)) {
            take(peer, line);
            return true;
        }
        offset += strcspn(line, "\n") + 1;
    }
    return false;
}

const char *peer_unread(const Peer *peer)
{
    return buffer_text(&peer->unread);
}

#endif
