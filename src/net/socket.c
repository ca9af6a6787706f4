/* Parses addresses, and listens, accepts and connects on TCP sockets. */
#include "socket.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/net/bound_address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/types.h>
#include <unistd.h>

enum {
    /* The first byte of an IPv4 loopback address. Not every system defines IN_LOOPBACKNET. */
    LOOPBACK_NETWORK = 127,
    /* A silent peer is probed after this long, and dropped if it answers none of the probes. */
    KEEPALIVE_IDLE_SECONDS = 30,
    KEEPALIVE_INTERVAL_SECONDS = 10,
    KEEPALIVE_PROBES = 3,
    PEER_TIMEOUT_SECONDS = KEEPALIVE_IDLE_SECONDS + KEEPALIVE_PROBES * KEEPALIVE_INTERVAL_SECONDS
};

typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} SocketAddress;

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error)
{
    const bool is_bracketed = text[0] == '[';
    const bool is_bare_ipv6 = !is_bracketed && strchr(text, ':') != strrchr(text, ':');
    const char *host = text + is_bracketed;
    const size_t length = strcspn(host, is_bracketed ? "]" : is_bare_ipv6 ? "" : ":");
    const bool is_closed = is_bracketed && host[length];
    const char *rest = host + length + is_closed;
    uint64_t port = endpoint->port;
    if (length == 0 || length >= sizeof endpoint->host || is_bracketed != is_closed ||
        (*rest && (*rest != ':' || !number_parse_count(rest + 1, UINT16_MAX, &port, error))))
        return error_set_kind(
            error, ERROR_USAGE,
            "'%.80s' is not an address; write it like example.org, 192.0.2.7:2333 or [::1]:2333",
            text);
    text_copy(endpoint->host, length + 1, host);
    endpoint->port = (uint16_t)port;
    return true;
}

EndpointText endpoint_text(const Endpoint *endpoint)
{
    const bool is_ipv6 = strchr(endpoint->host, ':');
    EndpointText result;
    snprintf(result.text, sizeof result.text, "%s%s%s:%d", is_ipv6 ? "[" : "", endpoint->host,
             is_ipv6 ? "]" : "", endpoint->port);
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
        error_set(error, "cannot find the host '%.200s': %s", host, gai_strerror(failure));
    return NULL;
}

static bool is_loopback(const SocketAddress *address)
{
    return address->any.sa_family == AF_INET
               ? ntohl(address->ipv4.sin_addr.s_addr) >> 24 == LOOPBACK_NETWORK
               : IN6_IS_ADDR_LOOPBACK(&address->ipv6.sin6_addr);
}

static bool is_wildcard(const SocketAddress *address)
{
    return address->any.sa_family == AF_INET ? address->ipv4.sin_addr.s_addr == INADDR_ANY
                                             : IN6_IS_ADDR_UNSPECIFIED(&address->ipv6.sin6_addr);
}

static void format_address(const SocketAddress *address, char text[ADDRESS_SIZE])
{
    const bool is_ipv4 = address->any.sa_family == AF_INET;
    if (getnameinfo(&address->any, is_ipv4 ? sizeof address->ipv4 : sizeof address->ipv6, text,
                    ADDRESS_SIZE, NULL, 0, NI_NUMERICHOST))
        text[0] = '\0';
}

static void set_option(int socket, int level, int option, int value)
{
    setsockopt(socket, level, option, &value, sizeof value);
}

/*
 * Has the kernel detect a vanished peer within a minute, even while this process is idle. Systems
 * differ in which of these options they have.
 */
static void enable_keepalive(int socket)
{
    set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
#if defined(TCP_KEEPIDLE)
    set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_IDLE_SECONDS);
#elif defined(TCP_KEEPALIVE)
    set_option(socket, IPPROTO_TCP, TCP_KEEPALIVE, KEEPALIVE_IDLE_SECONDS);
#endif
#ifdef TCP_KEEPINTVL
    set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_INTERVAL_SECONDS);
#endif
#ifdef TCP_KEEPCNT
    set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, KEEPALIVE_PROBES);
#endif
#ifdef TCP_USER_TIMEOUT
    /* No probes are sent while data is unacknowledged, so that case needs a limit of its own. */
    set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, 1000 * PEER_TIMEOUT_SECONDS);
#endif
}

/* Makes a socket non-blocking and turns on keep-alive. Returns `socket`, which may be -1. */
static int configure_socket(int socket)
{
    if (socket < 0)
        return socket;
    fcntl(socket, F_SETFL, O_NONBLOCK);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    enable_keepalive(socket);
    return socket;
}

/* Closes `socket` without changing errno, and returns -1. */
static int close_failed(int socket)
{
    const int cause = errno;
    if (socket >= 0)
        close(socket);
    errno = cause;
    return -1;
}

/* Finds an address of this machine in `family` that others may reach, or else loopback. */
static void find_own_address(int family, char text[ADDRESS_SIZE])
{
    struct ifaddrs *all;
    text_copy(text, ADDRESS_SIZE, family == AF_INET ? "127.0.0.1" : "::1");
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *one = all; one; one = one->ifa_next) {
        SocketAddress address = {0};
        if (!one->ifa_addr || one->ifa_addr->sa_family != family || !(one->ifa_flags & IFF_RUNNING))
            continue;
        memcpy(&address, one->ifa_addr,
               family == AF_INET ? sizeof address.ipv4 : sizeof address.ipv6);
        if (!is_loopback(&address) &&
            (family == AF_INET || !IN6_IS_ADDR_LINKLOCAL(&address.ipv6.sin6_addr))) {
            format_address(&address, text);
            break;
        }
    }
    freeifaddrs(all);
}

static in_port_t *port_of(SocketAddress *address)
{
    return address->any.sa_family == AF_INET ? &address->ipv4.sin_port : &address->ipv6.sin6_port;
}

/* Adds a listening socket. The first one decides the port and the address given to guests. */
static bool listen_at(ListenSockets *sockets, const struct addrinfo *info)
{
    SocketAddress address = {0};
    socklen_t size = info->ai_addrlen;
    memcpy(&address, info->ai_addr, MIN(size, sizeof address));
    *port_of(&address) = htons(sockets->endpoint.port);
    const int descriptor = configure_socket(socket(info->ai_family, SOCK_STREAM, 0));
    if (descriptor < 0)
        return false;
    set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    if (info->ai_family == AF_INET6)
        set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    if (bind(descriptor, &address.any, size) != 0 || listen(descriptor, SOMAXCONN) != 0 ||
        getsockname(descriptor, &address.any, &size) != 0)
        return close_failed(descriptor) >= 0;

    sockets->descriptors[sockets->count++] = descriptor;
    sockets->is_local &= is_loopback(&address);
    if (sockets->count > 1)
        return true;
    sockets->endpoint.port = ntohs(*port_of(&address));
    if (is_wildcard(&address))
        find_own_address(info->ai_family, sockets->endpoint.host);
    else
        format_address(&address, sockets->endpoint.host);
    return true;
}

/*
 * Listens on each address of `host`, skipping any that cannot be used. Returns false if the host
 * cannot be resolved, or if the port is in use and no socket is listening yet.
 */
static bool listen_on_host(ListenSockets *sockets, const char *host, int flags, Error *error)
{
    struct addrinfo *found = resolve(host, 0, flags, error);
    bool may_continue = found;
    for (const struct addrinfo *info = found; info && may_continue; info = info->ai_next) {
        if (sockets->count == MAX_LISTEN_SOCKETS || listen_at(sockets, info))
            continue;
        const bool is_in_use = errno == EADDRINUSE;
        may_continue = !is_in_use || sockets->count > 0;
        if (is_in_use)
            error_set(error, "port %d is in use; choose another, or 0 for any free port",
                      sockets->endpoint.port);
        else
            error_from_errno(error, "cannot listen on %.200s, port %d", host,
                             sockets->endpoint.port);
    }
    if (found)
        freeaddrinfo(found);
    return may_continue;
}

bool listen_sockets_open(ListenSockets *sockets, const Endpoint *where, bool may_look_up,
                         Error *error)
{
    static const char *const pairs[][3] = {
        {"localhost", "127.0.0.1", "::1"}, {"all", "0.0.0.0", "::"}, {"::", "0.0.0.0", "::"}};
    *sockets = (ListenSockets){.endpoint = *where, .is_local = true};
    for (size_t i = 0; i < LENGTH(pairs); i++) {
        if (strcmp(where->host, pairs[i][0]) != 0)
            continue;
        if (listen_on_host(sockets, pairs[i][1], AI_NUMERICHOST, error))
            listen_on_host(sockets, pairs[i][2], AI_NUMERICHOST, error);
        return sockets->count > 0;
    }
    listen_on_host(sockets, where->host, may_look_up ? 0 : AI_NUMERICHOST, error);
    return sockets->count > 0;
}

BoundAddress bound_address(const char *listen, const char *invited)
{
    Endpoint where = {"", 0};
    Error ignored;
    BoundAddress bound = {""};
    endpoint_parse(listen, &where, &ignored);
    if (strcmp(where.host, "all") == 0 || strcmp(where.host, "::") == 0)
        return bound;
    if (strcmp(where.host, "0.0.0.0") != 0)
        endpoint_parse(invited, &where, &ignored);
    text_copy(bound.text, sizeof bound.text, where.host);
    return bound;
}

void listen_sockets_close(ListenSockets *sockets)
{
    while (sockets->count > 0)
        close(sockets->descriptors[--sockets->count]);
}

int socket_accept(int listening, char address[ADDRESS_SIZE])
{
    SocketAddress peer = {0};
    const int accepted = configure_socket(accept(listening, &peer.any, &(socklen_t){sizeof peer}));
    address[0] = '\0';
    if (accepted >= 0 && !is_loopback(&peer))
        format_address(&peer, address);
    return accepted;
}

static int connect_to(const struct addrinfo *info, Nanoseconds timeout)
{
    const int descriptor = configure_socket(socket(info->ai_family, SOCK_STREAM, 0));
    if (descriptor < 0 ||
        (connect(descriptor, info->ai_addr, info->ai_addrlen) != 0 && errno != EINPROGRESS))
        return close_failed(descriptor);
    const Nanoseconds deadline = clock_now() + timeout;
    int ready, cause = ETIMEDOUT;
    do
        ready = poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, clock_poll_timeout(deadline));
    while (ready < 0 && errno == EINTR);
    if (ready > 0)
        getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    errno = cause;
    return cause ? close_failed(descriptor) : descriptor;
}

int socket_connect(const Endpoint *endpoint, Nanoseconds timeout, Error *error)
{
    struct addrinfo *found = resolve(endpoint->host, endpoint->port, 0, error);
    int connected = -1;
    for (const struct addrinfo *info = found; info && connected < 0; info = info->ai_next) {
        connected = connect_to(info, timeout);
        if (connected < 0)
            error_from_errno(error, "cannot reach a game at %s", endpoint_text(endpoint).text);
    }
    if (found)
        freeaddrinfo(found);
    return connected;
}
