/* Accepts the host's connections, limits their rate and number, and serves each until it closes. */
#include "listener.h"

#include "flow.h"

#include <string.h>

#define HANDSHAKE_TIMEOUT (10 * SECOND)
/* How long a disconnected client is given to read the reason before its socket is closed. */
#define CLOSING_TIMEOUT (5 * SECOND)

static const RateLimit accept_rate = {200, 20 * MILLISECOND};

static bool is_non_guest(const Connection *connection)
{
    return connection->client && !client_is_guest(connection->client);
}

static void close_connection(Listener *listener, Connection *connection)
{
    host_session_remove_client(listener->session, connection->client);
    link_close(&connection->link);
    *connection = (Connection){0};
}

size_t listener_descriptors(const Listener *listener,
                            struct pollfd descriptors[LISTENER_MAX_DESCRIPTORS],
                            Nanoseconds *deadline)
{
    size_t count = 0;
    const Nanoseconds next_accept = rate_next(accept_rate, listener->accept_busy_until);
    const bool is_throttled = next_accept > clock_now();
    if (is_throttled)
        *deadline = MIN(*deadline, next_accept);
    for (size_t i = 0; i < listener->sockets.count; i++)
        descriptors[count++] =
            (struct pollfd){is_throttled ? -1 : listener->sockets.descriptors[i], POLLIN, 0};
    for (const Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++) {
        if (connection->client)
            descriptors[count++] = link_descriptor(&connection->link);
        if (is_non_guest(connection))
            *deadline = MIN(*deadline, connection->deadline);
    }
    return count;
}

/*
 * Returns a free slot. If there are too many connections that are not guests, it closes the oldest
 * of them, preferring one from the same address. So idle connections cannot keep guests out.
 */
static Connection *find_slot(Listener *listener, const char *address)
{
    Connection *free_slot = NULL, *oldest = NULL, *oldest_same_address = NULL;
    size_t non_guests = 0;
    for (Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++) {
        if (!connection->client && !free_slot)
            free_slot = connection;
        if (!is_non_guest(connection))
            continue;
        non_guests++;
        if (!oldest || connection->deadline < oldest->deadline)
            oldest = connection;
        if (strcmp(connection->address, address) == 0 &&
            (!oldest_same_address || connection->deadline < oldest_same_address->deadline))
            oldest_same_address = connection;
    }
    if (non_guests < MAX_NON_GUESTS)
        return free_slot;
    Connection *slot = oldest_same_address ? oldest_same_address : oldest;
    close_connection(listener, slot);
    return slot;
}

static void accept_one(Listener *listener, int listening, Nanoseconds now)
{
    Connection connection = {.deadline = now + HANDSHAKE_TIMEOUT};
    Error ignored;
    /* A failed accept counts against the rate too, so a lack of descriptors is no busy loop. */
    const int socket = rate_allows(accept_rate, &listener->accept_busy_until, now)
                           ? socket_accept(listening, connection.address)
                           : -1;
    if (socket < 0 || !link_open(&connection.link, socket, true, &listener->invite, &ignored))
        return;
    connection.client = client_create(connection.address);
    if (connection.client)
        *find_slot(listener, connection.address) = connection;
    else
        link_close(&connection.link);
}

void listener_receive(Listener *listener, const struct pollfd *descriptors, Nanoseconds now)
{
    const struct pollfd *descriptor = descriptors + listener->sockets.count;
    for (Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++) {
        if (!connection->client || !(descriptor++->revents & ~POLLOUT))
            continue;
        /* A disconnected client that keeps sending is not waiting for the reason, so drop it. */
        const bool has_received = link_receive(&connection->link);
        connection->link.is_lost |=
            connection->is_closing && connection->link.received.length > GUEST_BODY_LIMIT;
        if (has_received)
            host_session_feed(listener->session, connection->client,
                              buffer_text(&connection->link.received),
                              connection->link.received.length, now);
    }
    for (size_t i = 0; i < listener->sockets.count; i++)
        if (descriptors[i].revents)
            accept_one(listener, listener->sockets.descriptors[i], now);
}

/* Sends the client's output. Returns false if the connection should now be closed. */
static bool send_to(Listener *listener, Connection *connection, Nanoseconds now)
{
    if (client_is_disconnected(connection->client) && !connection->is_closing) {
        connection->is_closing = true;
        connection->deadline = now + CLOSING_TIMEOUT;
    }
    link_send(&connection->link, host_session_output(listener->session, connection->client, now));
    return !link_is_over(&connection->link) &&
           (client_is_guest(connection->client) || now < connection->deadline);
}

void listener_send(Listener *listener, Nanoseconds now)
{
    /* Dropping a guest queues messages for the others, so repeat until nobody is dropped. */
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        for (Connection *connection = listener->connections;
             connection < listener->connections + MAX_CONNECTIONS; connection++) {
            if (connection->client && !send_to(listener, connection, now)) {
                close_connection(listener, connection);
                has_dropped = true;
            }
        }
    }
}

void listener_flush(Listener *listener, Nanoseconds now)
{
    for (Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++)
        if (connection->client)
            send_to(listener, connection, now);
}

void listener_set_invite(Listener *listener, const Invite *invite)
{
    listener->invite = *invite;
    for (Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++)
        if (is_non_guest(connection))
            host_session_disconnect(listener->session, connection->client, BYE_LOCKED);
}

void listener_close(Listener *listener)
{
    listen_sockets_close(&listener->sockets);
    for (Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++) {
        if (!connection->client)
            continue;
        host_session_disconnect(listener->session, connection->client, BYE_CLOSED);
        link_send(&connection->link, host_session_output(listener->session, connection->client, 0));
    }
    for (Connection *connection = listener->connections;
         connection < listener->connections + MAX_CONNECTIONS; connection++)
        if (connection->client)
            close_connection(listener, connection);
}
