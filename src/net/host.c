/*
 * Runs the host's network thread, which polls the connections and the SampleService, and implements
 * the calls that the owner's thread makes, under a lock.
 */
#include "tlife/net/host.h"

#include "fetcher.h"
#include "listener.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOAD_INTERVAL (SECOND / 2)

enum { POLL_OWNER, POLL_SAMPLES, OWN_DESCRIPTORS };

struct Host {
    pthread_t thread;
    bool has_thread, asks;
    WakePipe to_thread, to_owner;
    /* These let the owner skip the lock when there is nothing to collect. */
    atomic_bool has_changes, may_have_edits;

    /* `lock` guards the fields below. The network thread releases it only while it polls. */
    pthread_mutex_t lock;
    bool stopping;
    Listener listener;
    Fetcher fetcher;
    /* The session's change count when the owner was last woken. */
    uint64_t notified_change_count;
    /* The clock and the process's CPU time when the load was last measured. */
    Nanoseconds load_time, load_cpu_time;
};

static void measure_load(Host *host, Nanoseconds now)
{
    if (now - host->load_time < LOAD_INTERVAL)
        return;
    const Nanoseconds cpu_time = clock_process_cpu_time();
    const Nanoseconds percent = (now - host->load_time) / 100 * thread_usable_cores();
    host_session_set_load(host->listener.session,
                          (unsigned)((cpu_time - host->load_cpu_time) / percent));
    host->load_time = now;
    host->load_cpu_time = cpu_time;
}

static void notify_owner(Host *host)
{
    if (host->notified_change_count == host_session_change_count(host->listener.session))
        return;
    host->notified_change_count = host_session_change_count(host->listener.session);
    host->has_changes = host->may_have_edits = true;
    wake_pipe_signal(&host->to_owner);
}

static void *run_network_thread(void *argument)
{
    Host *host = argument;
    const WakePipe *samples_ready = sample_service_wake_pipe(host->fetcher.sample_service);
    struct pollfd descriptors[OWN_DESCRIPTORS + LISTENER_MAX_DESCRIPTORS] = {
        [POLL_OWNER] = {host->to_thread.readable, POLLIN, 0},
        [POLL_SAMPLES] = {samples_ready->readable, POLLIN, 0},
    };
    pthread_mutex_lock(&host->lock);
    for (Nanoseconds deadline = 0; !host->stopping;) {
        const size_t count =
            OWN_DESCRIPTORS +
            listener_descriptors(&host->listener, descriptors + OWN_DESCRIPTORS, &deadline);
        pthread_mutex_unlock(&host->lock);
        poll(descriptors, (nfds_t)count, clock_poll_timeout(deadline));
        if (descriptors[POLL_OWNER].revents)
            wake_pipe_drain(&host->to_thread);
        if (descriptors[POLL_SAMPLES].revents)
            wake_pipe_drain(samples_ready);
        pthread_mutex_lock(&host->lock);

        const Nanoseconds now = clock_now();
        measure_load(host, now);
        listener_receive(&host->listener, descriptors + OWN_DESCRIPTORS, now);
        fetcher_deliver(&host->fetcher, host->listener.session, now);
        listener_send(&host->listener, now);
        deadline = fetcher_request(&host->fetcher, host->listener.session, now);
        notify_owner(host);
    }
    pthread_mutex_unlock(&host->lock);
    return NULL;
}

static bool choose_invite(Invite *invite, const HostOptions *options, Error *error)
{
    if (options->is_public || options->asks)
        return true;
    return options->invite ? invite_parse(options->invite, invite, error)
                           : invite_make(invite, error);
}

static bool set_up(Host *host, const HostOptions *options, Error *error)
{
    Listener *listener = &host->listener;
    Endpoint where = {"localhost", options->port};
    host->to_thread = host->to_owner = (WakePipe){-1, -1};
    pthread_mutex_init(&host->lock, NULL);
    host->load_time = clock_now();
    host->load_cpu_time = clock_process_cpu_time();
    host->has_changes = true;
    listener->session =
        net_check_available(error) ? host_session_create(options->name, error) : NULL;
    host->asks = options->asks;
    if (listener->session && host->asks)
        host_session_ask_before_admitting(listener->session);
    return listener->session && choose_invite(&listener->invite, options, error) &&
           (!options->listen || endpoint_parse(options->listen, &where, error)) &&
           wake_pipe_open(&host->to_thread, error) && wake_pipe_open(&host->to_owner, error) &&
           listen_sockets_open(&listener->sockets, &where, options->may_look_up, error);
}

Host *host_open(const HostOptions *options, Error *error)
{
    Host *host = memory_zeroed(1, sizeof *host);
    if (host ? set_up(host, options, error) : error_no_memory(error))
        return host;
    host_close(host);
    return NULL;
}

bool host_start(Host *host, SampleService *sample_service, Error *error)
{
    host->fetcher.sample_service = sample_service;
    host->has_thread = thread_start(&host->thread, run_network_thread, host, error);
    return host->has_thread;
}

static HostSession *lock_session(Host *host)
{
    pthread_mutex_lock(&host->lock);
    return host->listener.session;
}

/* Releases the lock after a change, and wakes the network thread to send it to the guests. */
static void unlock_and_wake(Host *host)
{
    notify_owner(host);
    pthread_mutex_unlock(&host->lock);
    wake_pipe_signal(&host->to_thread);
}

void host_close(Host *host)
{
    if (!host)
        return;
    if (host->has_thread) {
        lock_session(host);
        host->stopping = true;
        unlock_and_wake(host);
        pthread_join(host->thread, NULL);
    }
    listener_close(&host->listener);
    fetcher_free(&host->fetcher);
    host_session_destroy(host->listener.session);
    wake_pipe_close(&host->to_thread);
    wake_pipe_close(&host->to_owner);
    pthread_mutex_destroy(&host->lock);
    free(host);
}

/* This needs no lock, because only the caller's thread changes the fields that it reads. */
Invitation host_invitation(const Host *host)
{
    const ListenSockets *sockets = &host->listener.sockets;
    const size_t length = strlen(invite_canonical(&host->listener.invite).text);
    Invitation invitation = {.port = sockets->endpoint.port,
                             .is_local = sockets->is_local,
                             .is_weak = length > 0 && length < INVITE_LENGTH,
                             .asks = host->asks};
    const EndpointText address = endpoint_text(&sockets->endpoint);
    text_copy(invitation.address, sizeof invitation.address, address.text);
    text_copy(invitation.code, sizeof invitation.code, host->listener.invite.text);
    /* An IPv6 address is quoted, because a shell would treat its brackets as a pattern. */
    const char *quote = address.text[0] == '[' ? "'" : "";
    snprintf(invitation.command, sizeof invitation.command, "tlife join %s%s%s%s%s", quote,
             address.text, quote, length ? " --invite " : "", host->listener.invite.text);
    return invitation;
}

bool host_renew_invite(Host *host, Error *error)
{
    Invite invite;
    if (!invite_make(&invite, error))
        return false;
    lock_session(host);
    listener_set_invite(&host->listener, &invite);
    unlock_and_wake(host);
    return true;
}

int host_descriptor(const Host *host)
{
    return host->to_owner.readable;
}

void host_collect(Host *host, ChatRoom *chat_room)
{
    wake_pipe_drain(&host->to_owner);
    if (!atomic_exchange(&host->has_changes, false))
        return;
    chat_room_copy_changes(chat_room, host_session_chat_room(lock_session(host)));
    pthread_mutex_unlock(&host->lock);
}

size_t host_take_edits(Host *host, GuestEdit *edits, size_t limit)
{
    if (!host->may_have_edits)
        return 0;
    const size_t count = host_session_take_edits(lock_session(host), edits, limit);
    host->may_have_edits = count == limit;
    pthread_mutex_unlock(&host->lock);
    return count;
}

void host_measure_cpu_load(Host *host)
{
    lock_session(host);
    measure_load(host, clock_now());
    host->has_changes = true;
    pthread_mutex_unlock(&host->lock);
}

void host_say(Host *host, const char *text)
{
    host_session_say(lock_session(host), text);
    unlock_and_wake(host);
}

void host_tell(Host *host, Author author, const char *text)
{
    host_session_tell(lock_session(host), author, text);
    unlock_and_wake(host);
}

void host_set_view(Host *host, HostView view)
{
    host_session_set_view(lock_session(host), view);
    unlock_and_wake(host);
}

void host_set_pointer(Host *host, HostPointer pointer)
{
    host_session_set_pointer(lock_session(host), pointer);
    unlock_and_wake(host);
}

void host_set_tour(Host *host, const HostTour *tour)
{
    host_session_set_tour(lock_session(host), tour);
    unlock_and_wake(host);
}

void host_set_allows_new(Host *host, bool allows_new)
{
    host_session_set_allows_new(lock_session(host), allows_new);
    unlock_and_wake(host);
}

void host_set_suspended(Host *host, bool is_suspended)
{
    host_session_set_suspended(lock_session(host), is_suspended);
    listener_flush(&host->listener, clock_now());
    unlock_and_wake(host);
}

void host_set_locked(Host *host, bool is_locked)
{
    host_session_set_locked(lock_session(host), is_locked);
    unlock_and_wake(host);
}

bool host_moderate(Host *host, Moderation action, const char *name, Error *error)
{
    const bool succeeded = host_session_moderate(lock_session(host), action, name, error);
    unlock_and_wake(host);
    return succeeded;
}

bool host_list_bans(Host *host, Buffer *lines, Error *error)
{
    const bool listed = host_session_list_bans(lock_session(host), lines, error);
    unlock_and_wake(host);
    return listed;
}
