/* Tests that both ends of a connection ask the kernel to notice a vanished peer within a minute. */
#include "net/socket.h"
#include "support/harness.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef TCP_KEEPIDLE
#define TCP_KEEPIDLE TCP_KEEPALIVE
#endif

static int option_of(int socket, int level, int option)
{
    int value = 0;
    ck_assert_int_eq(getsockopt(socket, level, option, &value, &(socklen_t){sizeof value}), 0);
    return value;
}

static void assert_gives_up_in_a_minute(int socket)
{
    ck_assert(option_of(socket, SOL_SOCKET, SO_KEEPALIVE));
    const int idle = option_of(socket, IPPROTO_TCP, TCP_KEEPIDLE);
    const int interval = option_of(socket, IPPROTO_TCP, TCP_KEEPINTVL);
    ck_assert_int_eq(idle + interval * option_of(socket, IPPROTO_TCP, TCP_KEEPCNT), 60);
}

TEST(the_keepalive_times_alone_add_up_to_a_minute)
{
    ListenSockets sockets;
    Error error;
    char address[ADDRESS_SIZE];
    assert_ok(listen_sockets_open(&sockets, &(Endpoint){"127.0.0.1", 0}, false, &error), error);
    const int guest = socket_connect(&sockets.endpoint, 60 * SECOND, &error);
    assert_ok(guest >= 0, error);
    ck_assert_int_eq(poll(&(struct pollfd){sockets.descriptors[0], POLLIN, 0}, 1, 60000), 1);
    const int host = socket_accept(sockets.descriptors[0], address);
    assert_gives_up_in_a_minute(guest);
    assert_gives_up_in_a_minute(host);
    close(guest);
    close(host);
    listen_sockets_close(&sockets);
}
