/* Listening, accepting and connecting. */
#include "socket.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} Address;

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error)
{
    const bool is_bracketed = text[0] == '[';
    const bool is_bare_six = !is_bracketed && strchr(text, ':') != strrchr(text, ':');
    const char *host = text + is_bracketed;
    const size_t length = strcspn(host, is_bracketed ? "]" : is_bare_six ? "" : ":");
    const bool is_closed = is_bracketed && host[length];
    const char *rest = host + length + is_closed;
    uint64_t port = endpoint->port;
    if (length == 0 || length >= sizeof endpoint->host || is_bracketed != is_closed ||
        (*rest && (*rest != ':' || !number_parse_count(rest + 1, UINT16_MAX, &port, error))))
        return error_set_kind(error, ERROR_USAGE,
                              "'%.80s' is not an address such as example.org, 192.0.2.7:2333 or "
                              "[::1]:2333",
                              text);
    text_copy(endpoint->host, length + 1, host);
    endpoint->port = (uint16_t)port;
    return true;
}

EndpointText endpoint_text(const Endpoint *endpoint)
{
    const bool is_six = strchr(endpoint->host, ':');
    EndpointText result;
    snprintf(result.text, sizeof result.text, "%s%s%s:%d", is_six ? "[" : "", endpoint->host,
             is_six ? "]" : "", endpoint->port);
    return result;
}

static struct addrinfo *resolve(const char *host, uint16_t port, int flags, Error *error)
{
    const struct addrinfo hints = {.ai_flags = flags | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    const int failure = getaddrinfo(host, number_text(port).text, &hints, &found);
    if (!failure)
        return found;
    if (flags & AI_NUMERICHOST)
        error_set(error, "'%.80s' is not a numeric address, 'localhost' or 'all'", host);
    else
        error_set(error, "cannot find %.200s: %s", host, gai_strerror(failure));
    return NULL;
}

static bool is_loopback(const Address *address)
{
    return address->any.sa_family == AF_INET
               ? ntohl(address->four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET
               : IN6_IS_ADDR_LOOPBACK(&address->six.sin6_addr);
}

static bool is_wildcard(const Address *address)
{
    return address->any.sa_family == AF_INET ? address->four.sin_addr.s_addr == INADDR_ANY
                                             : IN6_IS_ADDR_UNSPECIFIED(&address->six.sin6_addr);
}

static void spell(const Address *address, char text[ADDRESS_SIZE])
{
    const bool is_four = address->any.sa_family == AF_INET;
    if (getnameinfo(&address->any, is_four ? sizeof address->four : sizeof address->six, text,
                    ADDRESS_SIZE, NULL, 0, NI_NUMERICHOST))
        text[0] = '\0';
}

static void set_option(int socket, int level, int option, int value)
{
    setsockopt(socket, level, option, &value, sizeof value);
}

/* The kernel finds out a peer that has vanished, within a minute, while this process sleeps. */
static int prepared(int socket)
{
    if (socket < 0)
        return socket;
    fcntl(socket, F_SETFL, O_NONBLOCK);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
#ifdef TCP_USER_TIMEOUT
    set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 30);
    set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, 60000);
#endif
    return socket;
}

/* Returns -1, and keeps errno. */
static int abandon(int socket)
{
    const int cause = errno;
    if (socket >= 0)
        close(socket);
    errno = cause;
    return -1;
}

/* An address at which other machines may reach a listener on every address of `family`. */
static void find_own_address(int family, char text[ADDRESS_SIZE])
{
    struct ifaddrs *all;
    text_copy(text, ADDRESS_SIZE, family == AF_INET ? "127.0.0.1" : "::1");
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *one = all; one; one = one->ifa_next) {
        Address address = {0};
        if (!one->ifa_addr || one->ifa_addr->sa_family != family || !(one->ifa_flags & IFF_RUNNING))
            continue;
        memcpy(&address, one->ifa_addr,
               family == AF_INET ? sizeof address.four : sizeof address.six);
        if (!is_loopback(&address) &&
            (family == AF_INET || !IN6_IS_ADDR_LINKLOCAL(&address.six.sin6_addr))) {
            spell(&address, text);
            break;
        }
    }
    freeifaddrs(all);
}

static in_port_t *port_of(Address *address)
{
    return address->any.sa_family == AF_INET ? &address->four.sin_port : &address->six.sin6_port;
}

/* The first socket settles the port and the address that guests are told. */
static bool listen_at(Listener *listener, const struct addrinfo *info)
{
    Address address = {0};
    socklen_t size = info->ai_addrlen;
    memcpy(&address, info->ai_addr, MIN(size, sizeof address));
    *port_of(&address) = htons(listener->endpoint.port);
    const int made = prepared(socket(info->ai_family, SOCK_STREAM, 0));
    if (made < 0)
        return false;
    set_option(made, SOL_SOCKET, SO_REUSEADDR, 1);
    if (info->ai_family == AF_INET6)
        set_option(made, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    if (bind(made, &address.any, size) != 0 || listen(made, SOMAXCONN) != 0 ||
        getsockname(made, &address.any, &size) != 0)
        return abandon(made) >= 0;

    listener->sockets[listener->count++] = made;
    listener->is_local &= is_loopback(&address);
    if (listener->count > 1)
        return true;
    listener->endpoint.port = ntohs(*port_of(&address));
    if (is_wildcard(&address))
        find_own_address(info->ai_family, listener->endpoint.host);
    else
        spell(&address, listener->endpoint.host);
    return true;
}

/* A family that the machine lacks is passed over, but a first choice that is taken is not. */
static bool listen_on_host(Listener *listener, const char *host, int flags, Error *error)
{
    struct addrinfo *found = resolve(host, 0, flags, error);
    bool may_go_on = found;
    for (const struct addrinfo *info = found; info && may_go_on; info = info->ai_next) {
        if (listener->count == MOST_LISTENERS || listen_at(listener, info))
            continue;
        const bool is_taken = errno == EADDRINUSE;
        may_go_on = !is_taken || listener->count > 0;
        if (is_taken)
            error_set(error, "port %d is in use: choose another, or 0 for any that is free",
                      listener->endpoint.port);
        else
            error_from_errno(error, "cannot listen on %.200s, port %d", host,
                             listener->endpoint.port);
    }
    if (found)
        freeaddrinfo(found);
    return may_go_on;
}

bool listener_open(Listener *listener, const Endpoint *where, bool may_look_up, Error *error)
{
    static const char *const pairs[][3] = {
        {"localhost", "127.0.0.1", "::1"}, {"all", "0.0.0.0", "::"}, {"::", "0.0.0.0", "::"}};
    *listener = (Listener){.endpoint = *where, .is_local = true};
    for (size_t i = 0; i < LENGTH(pairs); i++) {
        if (strcmp(where->host, pairs[i][0]) != 0)
            continue;
        if (listen_on_host(listener, pairs[i][1], AI_NUMERICHOST, error))
            listen_on_host(listener, pairs[i][2], AI_NUMERICHOST, error);
        return listener->count > 0;
    }
    listen_on_host(listener, where->host, may_look_up ? 0 : AI_NUMERICHOST, error);
    return listener->count > 0;
}

void listener_close(Listener *listener)
{
    while (listener->count > 0)
        close(listener->sockets[--listener->count]);
}

int socket_accept(int listening, char address[ADDRESS_SIZE])
{
    Address peer = {0};
    const int accepted = prepared(accept(listening, &peer.any, &(socklen_t){sizeof peer}));
    address[0] = '\0';
    if (accepted >= 0 && !is_loopback(&peer))
        spell(&peer, address);
    return accepted;
}

static int connect_to(const struct addrinfo *info, Nanoseconds patience)
{
    const int made = prepared(socket(info->ai_family, SOCK_STREAM, 0));
    if (made < 0 || (connect(made, info->ai_addr, info->ai_addrlen) != 0 && errno != EINPROGRESS))
        return abandon(made);
    const Nanoseconds deadline = clock_now() + patience;
    int ready, cause = ETIMEDOUT;
    do
        ready = poll(&(struct pollfd){made, POLLOUT, 0}, 1, clock_poll_timeout(deadline));
    while (ready < 0 && errno == EINTR);
    if (ready > 0)
        getsockopt(made, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    errno = cause;
    return cause ? abandon(made) : made;
}

int socket_connect(const Endpoint *endpoint, Nanoseconds patience, Error *error)
{
    struct addrinfo *found = resolve(endpoint->host, endpoint->port, 0, error);
    int connected = -1;
    for (const struct addrinfo *info = found; info && connected < 0; info = info->ai_next) {
        connected = connect_to(info, patience);
        if (connected < 0)
            error_from_errno(error, "cannot reach a game at %s", endpoint_text(endpoint).text);
    }
    if (found)
        freeaddrinfo(found);
    return connected;
}
