/* Publishes a game's listing where the game can be reached, and spaces out its changes. */
#include "tlife/discovery/announcer.h"

#include "daemon_thread.h"
#include "update_limit.h"

#include "tlife/base/memory.h"
#include "tlife/base/random.h"
#include "tlife/base/text.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

struct Announcer {
    DaemonThread thread;
    /* The `address` of the listing. */
    char address[LISTING_TEXT_SIZE];

    /* The thread's lock guards these two. */
    GameListing wanted;
    bool has_listing;

    /* Only the thread uses the rest. */
    Publication publication;
    GameListing published;
    bool is_published;
    UpdateLimit limit;
};

static bool begin(DaemonThread *thread, Error *error)
{
    Announcer *announcer = (Announcer *)thread;
    (void)error;
    announcer->is_published = false;
    announcer->limit.next = 0;
    return true;
}

/*
 * The name stays while the title changes. Its random part spares a class of identical machines from
 * settling their collisions one at a time.
 */
static void choose_name(Publication *publication, const GameListing *listing)
{
    snprintf(publication->name, sizeof publication->name, "%.32s's game (%06x)", listing->host,
             (unsigned)(random_fresh_seed() & 0xFFFFFF));
}

static bool update(DaemonThread *thread, Nanoseconds *deadline, Error *error)
{
    Announcer *announcer = (Announcer *)thread;
    pthread_mutex_lock(&thread->lock);
    const GameListing listing = announcer->wanted;
    const bool has_listing = announcer->has_listing;
    pthread_mutex_unlock(&thread->lock);

    if (!has_listing || (announcer->is_published && listing_equal(&listing, &announcer->published)))
        return true;
    if (clock_now() < announcer->limit.next) {
        *deadline = announcer->limit.next;
        return true;
    }
    if (!announcer->publication.name[0])
        choose_name(&announcer->publication, &listing);
    announcer->publication.txt = listing_write(&listing);
    if (!daemon_publish(thread->daemon, &announcer->publication, error))
        return false;
    announcer->published = listing;
    announcer->is_published = true;
    update_limit_spend(&announcer->limit, clock_now());
    return true;
}

static bool has_address(const struct ifaddrs *interface, const char *address)
{
    const int family = interface->ifa_addr ? interface->ifa_addr->sa_family : AF_UNSPEC;
    const socklen_t size =
        family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    char text[NI_MAXHOST];
    return (family == AF_INET || family == AF_INET6) &&
           getnameinfo(interface->ifa_addr, size, text, sizeof text, NULL, 0, NI_NUMERICHOST) ==
               0 &&
           strcmp(text, address) == 0;
}

/* The index of the network interface that has this address, or 0. */
static unsigned find_interface(const char *address)
{
    struct ifaddrs *all;
    unsigned index = 0;
    if (getifaddrs(&all) != 0)
        return 0;
    for (const struct ifaddrs *one = all; one && !index; one = one->ifa_next)
        if (has_address(one, address))
            index = if_nametoindex(one->ifa_name);
    freeifaddrs(all);
    return index;
}

Announcer *announcer_open(const char *address, uint16_t port, Error *error)
{
    static const DaemonWork work = {begin, update};
    Announcer *announcer = memory_new(sizeof *announcer, error);
    if (!announcer)
        return NULL;
    announcer->publication.port = port;
    announcer->publication.is_ipv4_only = address[0] && !strchr(address, ':');
    if (address[0] && strcmp(address, "0.0.0.0") != 0) {
        announcer->publication.interface = find_interface(address);
        /* The scope of a link-local address means nothing on another machine. */
        text_copy_part(announcer->address, sizeof announcer->address, address,
                       strcspn(address, "%"));
    }
    return daemon_thread_start(&announcer->thread, &work, error) ? announcer : NULL;
}

void announcer_close(Announcer *announcer)
{
    if (announcer)
        daemon_thread_stop(&announcer->thread);
}

void announcer_set_listing(Announcer *announcer, const GameListing *listing)
{
    pthread_mutex_lock(&announcer->thread.lock);
    announcer->wanted = *listing;
    listing_set_text(announcer->wanted.address, announcer->address);
    announcer->has_listing = true;
    pthread_mutex_unlock(&announcer->thread.lock);
    wake_pipe_signal(&announcer->thread.to_thread);
}

int announcer_descriptor(const Announcer *announcer)
{
    return announcer->thread.to_owner.readable;
}

bool announcer_check(Announcer *announcer, Error *error)
{
    return daemon_thread_check(&announcer->thread, error);
}
