/* Moves bytes between a socket and the TLS layer. */
#include "link.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_SIZE = 16384 };

bool link_open(Link *link, int socket, bool is_host, const Invite *invite, Error *error)
{
    *link = (Link){tls_create(is_host, invite, error), .socket = socket};
    if (!link->tls)
        close(socket);
    return link->tls;
}

void link_close(Link *link)
{
    if (!link->tls)
        return;
    /* Closing with unread input sends a reset, which can make the peer lose our last message. */
    shutdown(link->socket, SHUT_WR);
    link_receive(link);
    close(link->socket);
    tls_destroy(link->tls);
    buffer_free(&link->received);
    buffer_free(&link->queue);
    *link = (Link){0};
}

struct pollfd link_descriptor(const Link *link)
{
    return (struct pollfd){link->socket, link->queue.length > 0 ? POLLIN | POLLOUT : POLLIN, 0};
}

static bool would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

bool link_receive(Link *link)
{
    char bytes[READ_SIZE];
    buffer_clear(&link->received);
    const ssize_t length = recv(link->socket, bytes, sizeof bytes, 0);
    if (length <= 0) {
        link->is_lost |= length == 0 || !would_block();
        return false;
    }
    link->bytes_received += (uint64_t)length;
    tls_receive(link->tls, bytes, (size_t)length, &link->received);
    link->is_lost |= link->received.failed;
    return !link->received.failed;
}

void link_send(Link *link, Buffer *plain)
{
    link->is_lost |= plain->failed;
    if (link->is_lost)
        return;
    tls_send(link->tls, plain, &link->queue);
    if (link->queue.length > 0) {
        const ssize_t sent =
            send(link->socket, link->queue.bytes, link->queue.length, MSG_NOSIGNAL);
        /* An error is left for link_receive() to find, after the peer's last messages. */
        buffer_consume(&link->queue, sent >= 0       ? (size_t)sent
                                     : would_block() ? 0
                                                     : link->queue.length);
    }
    link->is_lost |= link->queue.failed || link->queue.length > LINK_QUEUE_LIMIT;
}

bool link_is_over(const Link *link)
{
    return link->is_lost || tls_state(link->tls) > TLS_OPEN;
}
