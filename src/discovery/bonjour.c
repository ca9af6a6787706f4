/*
 * Talks to Bonjour's daemon, mDNSResponder. Where that runs, the system's resolver asks it for
 * names in .local, so addresses are not looked up here. Each operation has a connection of its own.
 */
#include "daemon.h"

#if HAVE_BONJOUR

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <arpa/inet.h>
#include <dns_sd.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* A service that is being followed. The slot is free if `resolver` is NULL. */
typedef struct {
    Daemon *daemon;
    DNSServiceRef resolver;
    uint32_t interface;
    char name[SERVICE_NAME_SIZE];
} BonjourSlot;

struct Daemon {
    int wake_descriptor;
    /* The registration or the browser, once there is one. */
    DNSServiceRef operation;
    /* The first error that has happened, or 0. */
    DNSServiceErrorType failure;

    SightingHandler *handler;
    void *context;
    BonjourSlot slots[MAX_SIGHTINGS];
};

static void note(Daemon *daemon, DNSServiceErrorType result)
{
    if (!daemon->failure)
        daemon->failure = result;
}

static bool check(const Daemon *daemon, Error *error)
{
    return !daemon->failure ||
           error_set(error,
                     "Bonjour failed with error %d; start mDNSResponder, and allow this terminal "
                     "to use the local network",
                     (int)daemon->failure);
}

Daemon *daemon_connect(int wake_descriptor, Error *error)
{
    Daemon *daemon = memory_new(sizeof *daemon, error);
    if (daemon)
        daemon->wake_descriptor = wake_descriptor;
    return daemon;
}

void daemon_close(Daemon *daemon)
{
    if (!daemon)
        return;
    for (size_t i = 0; i < MAX_SIGHTINGS; i++)
        if (daemon->slots[i].resolver)
            DNSServiceRefDeallocate(daemon->slots[i].resolver);
    if (daemon->operation)
        DNSServiceRefDeallocate(daemon->operation);
    free(daemon);
}

static struct pollfd descriptor_of(DNSServiceRef operation)
{
    return (struct pollfd){operation ? DNSServiceRefSockFD(operation) : -1, POLLIN, 0};
}

/* The browser comes last, because its results change the slots. */
bool daemon_wait(Daemon *daemon, Nanoseconds deadline, Error *error)
{
    enum { POLL_OPERATION = MAX_SIGHTINGS, POLL_WAKE, POLL_COUNT };
    struct pollfd descriptors[POLL_COUNT];
    for (size_t i = 0; i < MAX_SIGHTINGS; i++)
        descriptors[i] = descriptor_of(daemon->slots[i].resolver);
    descriptors[POLL_OPERATION] = descriptor_of(daemon->operation);
    descriptors[POLL_WAKE] = (struct pollfd){daemon->wake_descriptor, POLLIN, 0};
    poll(descriptors, POLL_COUNT, clock_poll_timeout(deadline));
    for (size_t i = 0; i < MAX_SIGHTINGS; i++)
        if (descriptors[i].revents)
            note(daemon, DNSServiceProcessResult(daemon->slots[i].resolver));
    if (descriptors[POLL_OPERATION].revents)
        note(daemon, DNSServiceProcessResult(daemon->operation));
    return check(daemon, error);
}

static void DNSSD_API on_registered(DNSServiceRef operation, DNSServiceFlags flags,
                                    DNSServiceErrorType result, const char *name, const char *type,
                                    const char *domain, void *context)
{
    (void)operation, (void)flags, (void)name, (void)type, (void)domain;
    note(context, result);
}

bool daemon_publish(Daemon *daemon, const Publication *publication, Error *error)
{
    const uint8_t *txt = publication->txt.bytes;
    const uint16_t length = (uint16_t)publication->txt.length;
    if (daemon->operation)
        note(daemon, DNSServiceUpdateRecord(daemon->operation, NULL, 0, length, txt, 0));
    else
        note(daemon,
             DNSServiceRegister(&daemon->operation, 0, publication->interface, publication->name,
                                SERVICE_TYPE, SERVICE_DOMAIN, NULL, htons(publication->port),
                                length, txt, on_registered, daemon));
    return check(daemon, error);
}

/* This is called again whenever the records change. */
static void DNSSD_API on_resolved(DNSServiceRef resolver, DNSServiceFlags flags, uint32_t interface,
                                  DNSServiceErrorType result, const char *full_name,
                                  const char *host_name, uint16_t port, uint16_t length,
                                  const unsigned char *txt, void *context)
{
    (void)resolver, (void)flags, (void)full_name;
    const BonjourSlot *slot = context;
    const Daemon *daemon = slot->daemon;
    const Sighting sighting = {slot->name, host_name, NULL, interface, ntohs(port), txt, length};
    daemon->handler(daemon->context, (size_t)(slot - daemon->slots), result ? NULL : &sighting);
}

/* A service that has no slot, or that cannot be resolved, is left out. */
static void follow(Daemon *daemon, uint32_t interface, const char *name)
{
    for (BonjourSlot *slot = daemon->slots; slot < daemon->slots + MAX_SIGHTINGS; slot++) {
        if (slot->resolver)
            continue;
        *slot = (BonjourSlot){daemon, .interface = interface};
        if (!text_copy(slot->name, sizeof slot->name, name) ||
            DNSServiceResolve(&slot->resolver, 0, interface, name, SERVICE_TYPE, SERVICE_DOMAIN,
                              on_resolved, slot))
            slot->resolver = NULL;
        return;
    }
}

static void forget(Daemon *daemon, uint32_t interface, const char *name)
{
    for (size_t i = 0; i < MAX_SIGHTINGS; i++) {
        BonjourSlot *slot = &daemon->slots[i];
        if (!slot->resolver || slot->interface != interface || strcmp(slot->name, name) != 0)
            continue;
        DNSServiceRefDeallocate(slot->resolver);
        slot->resolver = NULL;
        daemon->handler(daemon->context, i, NULL);
    }
}

static void DNSSD_API on_browsed(DNSServiceRef operation, DNSServiceFlags flags, uint32_t interface,
                                 DNSServiceErrorType result, const char *name, const char *type,
                                 const char *domain, void *context)
{
    (void)operation, (void)type, (void)domain;
    if (result)
        note(context, result);
    else if (flags & kDNSServiceFlagsAdd)
        follow(context, interface, name);
    else
        forget(context, interface, name);
}

bool daemon_browse(Daemon *daemon, SightingHandler *handler, void *context, Error *error)
{
    daemon->handler = handler;
    daemon->context = context;
    note(daemon, DNSServiceBrowse(&daemon->operation, 0, kDNSServiceInterfaceIndexAny, SERVICE_TYPE,
                                  SERVICE_DOMAIN, on_browsed, daemon));
    return check(daemon, error);
}

#endif
