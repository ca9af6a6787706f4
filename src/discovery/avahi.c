/*
 * Talks to Avahi's daemon. Its library brings in D-Bus and systemd's, which would slow every start
 * of tlife, so it is not linked, but loaded with dlopen() when it is needed.
 *
 * Avahi's copy of Bonjour's interface would not do here: it cannot look up an address, and it takes
 * a thread and a D-Bus connection for each game that is seen.
 */
#include "daemon.h"

#if HAVE_AVAHI

#include "tlife/base/dynamic_library.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <avahi-client/client.h>
#include <avahi-client/lookup.h>
#include <avahi-client/publish.h>
#include <avahi-common/alternative.h>
#include <avahi-common/error.h>
#include <avahi-common/malloc.h>
#include <avahi-common/simple-watch.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define AVAHI_FUNCTIONS(X) \
    X(simple_poll_new) X(simple_poll_free) X(simple_poll_get) X(simple_poll_iterate) \
    X(client_new) X(client_free) X(client_errno) X(client_get_state) \
    X(entry_group_new) X(entry_group_free) X(entry_group_commit) \
    X(entry_group_add_service_strlst) X(entry_group_update_service_txt_strlst) \
    X(service_browser_new) X(service_resolver_new) X(service_resolver_free) \
    X(string_list_parse) X(string_list_serialize) X(string_list_free) \
    X(alternative_service_name) X(address_snprint) X(strerror) X(free)
/* clang-format on */

typedef struct {
#define POINTER_TO(name) __typeof__(avahi_##name) *name;
    AVAHI_FUNCTIONS(POINTER_TO)
} AvahiLibrary;

/* A service that is being followed. The slot is free if `resolver` is NULL. */
typedef struct {
    Daemon *daemon;
    AvahiServiceResolver *resolver;
    AvahiIfIndex interface;
    AvahiProtocol protocol;
    char name[SERVICE_NAME_SIZE];
} AvahiSlot;

struct Daemon {
    AvahiLibrary avahi;
    AvahiSimplePoll *poll;
    AvahiClient *client;
    /* The first error that has happened, or AVAHI_OK. */
    int failure;

    /* Its name is empty until there is something to publish. */
    Publication publication;
    AvahiEntryGroup *group;
    bool has_collided, has_new_txt;

    SightingHandler *handler;
    void *context;
    AvahiSlot slots[MAX_SIGHTINGS];
};

/* D-Bus takes two of its locks in one order to connect, and in the other to disconnect. */
static pthread_mutex_t connecting = PTHREAD_MUTEX_INITIALIZER;

/* The library is never unloaded, since D-Bus keeps state for the whole process. */
static bool load_library(AvahiLibrary *avahi, Error *error)
{
#define OFFSET_OF(name) {"avahi_" #name, offsetof(AvahiLibrary, name)},
    static const LibraryFunction functions[] = {AVAHI_FUNCTIONS(OFFSET_OF)};

    void *library = dlopen("libavahi-client.so.3", RTLD_LAZY | RTLD_LOCAL);
    if (!library || dynamic_library_find(library, functions, LENGTH(functions), avahi))
        return error_set(error, "Avahi is not installed; install it (Debian: avahi-daemon and "
                                "libavahi-client3)");
    return true;
}

/* Takes the result of one of Avahi's calls, and returns whether it is a success. */
static bool note(Daemon *daemon, int result)
{
    if (result < 0 && daemon->failure == AVAHI_OK)
        daemon->failure = result;
    return result >= 0;
}

static void note_client_error(Daemon *daemon, AvahiClient *client)
{
    const int failure = daemon->avahi.client_errno(client);
    note(daemon, failure ? failure : AVAHI_ERR_FAILURE);
}

static bool check(const Daemon *daemon, Error *error)
{
    switch (daemon->failure) {
    case AVAHI_OK:
        return true;
    case AVAHI_ERR_NO_DAEMON:
    case AVAHI_ERR_DISCONNECTED:
    case AVAHI_ERR_DBUS_ERROR:
        return error_set(error, "Avahi is not running; start it, as with 'sudo systemctl start "
                                "avahi-daemon'");
    case AVAHI_ERR_NOT_PERMITTED:
        return error_set(error, "Avahi does not permit it; see the [publish] section of "
                                "/etc/avahi/avahi-daemon.conf");
    default:
        return error_set(error, "Avahi failed: %s", daemon->avahi.strerror(daemon->failure));
    }
}

static void on_client_state(AvahiClient *client, AvahiClientState state, void *context)
{
    if (state == AVAHI_CLIENT_FAILURE)
        note_client_error(context, client);
}

static void on_wake(AvahiWatch *watch, int descriptor, AvahiWatchEvent event, void *context)
{
    (void)watch, (void)descriptor, (void)event, (void)context;
}

static bool set_up(Daemon *daemon, int wake_descriptor, Error *error)
{
    const AvahiLibrary *avahi = &daemon->avahi;
    if (!load_library(&daemon->avahi, error))
        return false;
    daemon->poll = avahi->simple_poll_new();
    const AvahiPoll *poll = daemon->poll ? avahi->simple_poll_get(daemon->poll) : NULL;
    if (!poll || !poll->watch_new(poll, wake_descriptor, AVAHI_WATCH_IN, on_wake, NULL))
        return error_no_memory(error);
    int failure = AVAHI_ERR_NO_DAEMON;
    pthread_mutex_lock(&connecting);
    daemon->client = avahi->client_new(poll, 0, on_client_state, daemon, &failure);
    pthread_mutex_unlock(&connecting);
    if (!daemon->client)
        note(daemon, failure);
    return check(daemon, error);
}

Daemon *daemon_connect(int wake_descriptor, Error *error)
{
    Daemon *daemon = memory_new(sizeof *daemon, error);
    if (!daemon || set_up(daemon, wake_descriptor, error))
        return daemon;
    daemon_close(daemon);
    return NULL;
}

/* The client owns the group, the browser and the resolvers, and the poll owns the watch. */
void daemon_close(Daemon *daemon)
{
    if (!daemon)
        return;
    if (daemon->client) {
        pthread_mutex_lock(&connecting);
        daemon->avahi.client_free(daemon->client);
        pthread_mutex_unlock(&connecting);
    }
    if (daemon->poll)
        daemon->avahi.simple_poll_free(daemon->poll);
    free(daemon);
}

static void on_group_state(AvahiEntryGroup *group, AvahiEntryGroupState state, void *context)
{
    Daemon *daemon = context;
    (void)group;
    daemon->has_collided |= state == AVAHI_ENTRY_GROUP_COLLISION;
    if (state == AVAHI_ENTRY_GROUP_FAILURE)
        note_client_error(daemon, daemon->client);
}

static void take_next_name(Daemon *daemon)
{
    char *name = daemon->avahi.alternative_service_name(daemon->publication.name);
    if (note(daemon, name ? AVAHI_OK : AVAHI_ERR_NO_MEMORY))
        text_copy(daemon->publication.name, sizeof daemon->publication.name, name);
    daemon->avahi.free(name);
}

/* Adds the service to a new group, or else gives the group the new TXT record. */
static void send_service(Daemon *daemon, AvahiStringList *txt)
{
    const AvahiLibrary *avahi = &daemon->avahi;
    const Publication *service = &daemon->publication;
    const AvahiIfIndex interface = service->interface ? (int)service->interface : AVAHI_IF_UNSPEC;
    const AvahiProtocol protocol = service->is_ipv4_only ? AVAHI_PROTO_INET : AVAHI_PROTO_UNSPEC;
    if (daemon->group) {
        note(daemon, avahi->entry_group_update_service_txt_strlst(
                         daemon->group, interface, protocol, 0, service->name, SERVICE_TYPE,
                         SERVICE_DOMAIN, txt));
        return;
    }
    daemon->group = avahi->entry_group_new(daemon->client, on_group_state, daemon);
    if (!daemon->group) {
        note_client_error(daemon, daemon->client);
        return;
    }
    int result;
    while ((result = avahi->entry_group_add_service_strlst(
                daemon->group, interface, protocol, 0, service->name, SERVICE_TYPE, SERVICE_DOMAIN,
                NULL, service->port, txt)) == AVAHI_ERR_COLLISION &&
           daemon->failure == AVAHI_OK)
        take_next_name(daemon);
    if (note(daemon, result))
        note(daemon, avahi->entry_group_commit(daemon->group));
}

/* A service names its machine, so it is withdrawn while the daemon is choosing that name. */
static void update_group(Daemon *daemon)
{
    const AvahiLibrary *avahi = &daemon->avahi;
    if (!daemon->publication.name[0] || daemon->failure != AVAHI_OK)
        return;
    const bool is_running = avahi->client_get_state(daemon->client) == AVAHI_CLIENT_S_RUNNING;
    if (daemon->group && (daemon->has_collided || !is_running)) {
        avahi->entry_group_free(daemon->group);
        daemon->group = NULL;
    }
    if (daemon->has_collided)
        take_next_name(daemon);
    daemon->has_collided = false;
    if (!is_running || (daemon->group && !daemon->has_new_txt))
        return;
    daemon->has_new_txt = false;
    const TxtRecord *record = &daemon->publication.txt;
    AvahiStringList *txt = NULL;
    if (note(daemon, avahi->string_list_parse(record->bytes, record->length, &txt)))
        send_service(daemon, txt);
    avahi->string_list_free(txt);
}

bool daemon_publish(Daemon *daemon, const Publication *publication, Error *error)
{
    if (!daemon->publication.name[0])
        daemon->publication = *publication;
    daemon->publication.txt = publication->txt;
    daemon->has_new_txt = true;
    update_group(daemon);
    return check(daemon, error);
}

bool daemon_wait(Daemon *daemon, Nanoseconds deadline, Error *error)
{
    if (daemon->avahi.simple_poll_iterate(daemon->poll, clock_poll_timeout(deadline)) != 0)
        note(daemon, AVAHI_ERR_OS);
    update_group(daemon);
    return check(daemon, error);
}

/* This is called again whenever the records change, and with a failure once they have expired. */
static void on_resolved(AvahiServiceResolver *resolver, AvahiIfIndex interface,
                        AvahiProtocol protocol, AvahiResolverEvent event, const char *name,
                        const char *type, const char *domain, const char *host_name,
                        const AvahiAddress *address, uint16_t port, AvahiStringList *txt,
                        AvahiLookupResultFlags flags, void *context)
{
    (void)resolver, (void)protocol, (void)type, (void)domain, (void)flags;
    const AvahiSlot *slot = context;
    Daemon *daemon = slot->daemon;
    const size_t index = (size_t)(slot - daemon->slots);
    if (event != AVAHI_RESOLVER_FOUND || !address) {
        daemon->handler(daemon->context, index, NULL);
        return;
    }
    char numeric[AVAHI_ADDRESS_STR_MAX];
    uint8_t bytes[TXT_RECORD_SIZE];
    daemon->avahi.address_snprint(numeric, sizeof numeric, address);
    const size_t length = daemon->avahi.string_list_serialize(txt, bytes, sizeof bytes);
    daemon->handler(
        daemon->context, index,
        &(Sighting){name, host_name, numeric, (unsigned)interface, port, bytes, length});
}

/* A service that has no slot, or whose name Avahi will not resolve, is left out. */
static void follow(Daemon *daemon, AvahiIfIndex interface, AvahiProtocol protocol, const char *name)
{
    for (AvahiSlot *slot = daemon->slots; slot < daemon->slots + MAX_SIGHTINGS; slot++) {
        if (slot->resolver)
            continue;
        *slot = (AvahiSlot){daemon, .interface = interface, .protocol = protocol};
        if (text_copy(slot->name, sizeof slot->name, name))
            slot->resolver = daemon->avahi.service_resolver_new(daemon->client, interface, protocol,
                                                                name, SERVICE_TYPE, SERVICE_DOMAIN,
                                                                protocol, 0, on_resolved, slot);
        return;
    }
}

static void forget(Daemon *daemon, AvahiIfIndex interface, AvahiProtocol protocol, const char *name)
{
    for (size_t i = 0; i < MAX_SIGHTINGS; i++) {
        AvahiSlot *slot = &daemon->slots[i];
        if (!slot->resolver || slot->interface != interface || slot->protocol != protocol ||
            strcmp(slot->name, name) != 0)
            continue;
        daemon->avahi.service_resolver_free(slot->resolver);
        slot->resolver = NULL;
        daemon->handler(daemon->context, i, NULL);
    }
}

static void on_browsed(AvahiServiceBrowser *browser, AvahiIfIndex interface, AvahiProtocol protocol,
                       AvahiBrowserEvent event, const char *name, const char *type,
                       const char *domain, AvahiLookupResultFlags flags, void *context)
{
    (void)browser, (void)type, (void)domain, (void)flags;
    Daemon *daemon = context;
    if (event == AVAHI_BROWSER_NEW)
        follow(daemon, interface, protocol, name);
    else if (event == AVAHI_BROWSER_REMOVE)
        forget(daemon, interface, protocol, name);
    else if (event == AVAHI_BROWSER_FAILURE)
        note_client_error(daemon, daemon->client);
}

bool daemon_browse(Daemon *daemon, SightingHandler *handler, void *context, Error *error)
{
    daemon->handler = handler;
    daemon->context = context;
    if (!daemon->avahi.service_browser_new(daemon->client, AVAHI_IF_UNSPEC, AVAHI_PROTO_UNSPEC,
                                           SERVICE_TYPE, SERVICE_DOMAIN, 0, on_browsed, daemon))
        note_client_error(daemon, daemon->client);
    return check(daemon, error);
}

#endif
