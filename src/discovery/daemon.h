/*
 * A connection to the system's DNS-SD daemon. A build has one of avahi.c, bonjour.c and
 * no_daemon.c behind it. The calls may block, and one thread at a time makes them. After any of
 * them has failed, the connection can only be closed.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/discovery/browser.h"

#define SERVICE_TYPE "_tlife._tcp"
#define SERVICE_DOMAIN "local"

typedef struct Daemon Daemon;

/* `wake_descriptor` ends daemon_wait() when it is readable. */
Daemon *daemon_connect(int wake_descriptor, Error *error);
/* Withdraws what was published. Takes NULL. */
void daemon_close(Daemon *daemon);
/* Waits for the daemon, at most until `deadline`, and handles what it has sent. */
bool daemon_wait(Daemon *daemon, Nanoseconds deadline, Error *error);

typedef struct {
    /* If another service has this name, a number is added to it. */
    char name[SERVICE_NAME_SIZE];
    /* The index of the only network interface to announce on, or 0 for all. */
    unsigned interface;
    bool is_ipv4_only;
    uint16_t port;
    TxtRecord txt;
} Publication;

/* Publishes the connection's one service. Later calls may change only the TXT record. */
bool daemon_publish(Daemon *daemon, const Publication *publication, Error *error);

/* A service is seen once for each interface, and with Avahi for each version of IP too. */
enum { MAX_SIGHTINGS = 200 };

/* A service that has been resolved. All of its text is a stranger's. */
typedef struct {
    const char *name, *host_name;
    /* The numeric address, or NULL where the system's own resolver is to look up `host_name`. */
    const char *address;
    unsigned interface;
    uint16_t port;
    const uint8_t *txt;
    size_t txt_length;
} Sighting;

/* `slot` is below MAX_SIGHTINGS. `sighting` replaces what was there, or is NULL if gone. */
typedef void SightingHandler(void *context, size_t slot, const Sighting *sighting);

/* Starts to look for games. daemon_wait() then calls `handler`. */
bool daemon_browse(Daemon *daemon, SightingHandler *handler, void *context, Error *error);
