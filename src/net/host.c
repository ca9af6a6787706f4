/* The host's thread, and the calls that reach into it. */
#include "tlife/net/host.h"

#include "door.h"
#include "feeder.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOAD_INTERVAL (SECOND / 2)

enum { WATCH_OWNER, WATCH_GALLERY, OWN_WATCHES };

struct Host {
    pthread_t thread;
    bool has_thread;
    WakePipe to_thread, to_owner;
    /* These spare the owner the lock while there is nothing for it. */
    atomic_bool has_news, may_have_strokes;

    /* Guarded by `lock`, which the thread lets go of only to sleep. */
    pthread_mutex_t lock;
    bool stopping;
    Door door;
    Feeder feeder;
    uint64_t news_told;
    Nanoseconds load_time, load_work;
};

static void measure_load(Host *host, Nanoseconds now)
{
    if (now - host->load_time < LOAD_INTERVAL)
        return;
    const Nanoseconds work = clock_process_cpu_time();
    const Nanoseconds percent = (now - host->load_time) / 100 * thread_usable_cores();
    room_set_load(host->door.room, (unsigned)((work - host->load_work) / percent));
    host->load_time = now;
    host->load_work = work;
}

static void tell_owner(Host *host)
{
    if (host->news_told == room_news(host->door.room))
        return;
    host->news_told = room_news(host->door.room);
    host->has_news = host->may_have_strokes = true;
    wake_pipe_signal(&host->to_owner);
}

static void *run(void *argument)
{
    Host *host = argument;
    const WakePipe *sample_service = sample_service_wake_pipe(host->feeder.sample_service);
    struct pollfd watches[OWN_WATCHES + DOOR_WATCHES] = {
        [WATCH_OWNER] = {host->to_thread.readable, POLLIN, 0},
        [WATCH_GALLERY] = {sample_service->readable, POLLIN, 0},
    };
    pthread_mutex_lock(&host->lock);
    for (Nanoseconds deadline = 0; !host->stopping;) {
        const size_t count =
            OWN_WATCHES + door_watch(&host->door, watches + OWN_WATCHES, &deadline);
        pthread_mutex_unlock(&host->lock);
        poll(watches, (nfds_t)count, clock_poll_timeout(deadline));
        if (watches[WATCH_OWNER].revents)
            wake_pipe_drain(&host->to_thread);
        if (watches[WATCH_GALLERY].revents)
            wake_pipe_drain(sample_service);
        pthread_mutex_lock(&host->lock);

        const Nanoseconds now = clock_now();
        measure_load(host, now);
        door_receive(&host->door, watches + OWN_WATCHES, now);
        feeder_deliver(&host->feeder, host->door.room, now);
        door_send(&host->door, now);
        deadline = feeder_fetch(&host->feeder, host->door.room, now);
        tell_owner(host);
    }
    pthread_mutex_unlock(&host->lock);
    return NULL;
}

static bool choose_invite(Invite *invite, const HostOptions *options, Error *error)
{
    if (options->is_public)
        return true;
    return options->invite ? invite_parse(options->invite, invite, error)
                           : invite_make(invite, error);
}

static bool set_up(Host *host, const HostOptions *options, Error *error)
{
    Door *door = &host->door;
    Endpoint where = {"localhost", options->port};
    host->to_thread = host->to_owner = (WakePipe){-1, -1};
    pthread_mutex_init(&host->lock, NULL);
    host->load_time = clock_now();
    host->load_work = clock_process_cpu_time();
    host->has_news = true;
    door->room = net_check_available(error) ? room_create(options->name, error) : NULL;
    return door->room && choose_invite(&door->invite, options, error) &&
           (!options->listen || endpoint_parse(options->listen, &where, error)) &&
           wake_pipe_open(&host->to_thread, error) && wake_pipe_open(&host->to_owner, error) &&
           listener_open(&door->listener, &where, options->may_look_up, error);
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
    host->feeder.sample_service = sample_service;
    host->has_thread = thread_start(&host->thread, run, host, error);
    return host->has_thread;
}

static Room *enter(Host *host)
{
    pthread_mutex_lock(&host->lock);
    return host->door.room;
}

/* Ends a change that guests should hear of. */
static void leave(Host *host)
{
    tell_owner(host);
    pthread_mutex_unlock(&host->lock);
    wake_pipe_signal(&host->to_thread);
}

void host_close(Host *host)
{
    if (!host)
        return;
    if (host->has_thread) {
        enter(host);
        host->stopping = true;
        leave(host);
        pthread_join(host->thread, NULL);
    }
    door_close(&host->door);
    feeder_free(&host->feeder);
    room_destroy(host->door.room);
    wake_pipe_close(&host->to_thread);
    wake_pipe_close(&host->to_owner);
    pthread_mutex_destroy(&host->lock);
    free(host);
}

/* It needs no lock, since only the caller's thread changes what it reads. */
Invitation host_invitation(const Host *host)
{
    const Listener *listener = &host->door.listener;
    const size_t length = strlen(invite_canonical(&host->door.invite).text);
    Invitation invitation = {.port = listener->endpoint.port,
                             .is_local = listener->is_local,
                             .is_weak = length > 0 && length < INVITE_LENGTH};
    const EndpointText address = endpoint_text(&listener->endpoint);
    text_copy(invitation.address, sizeof invitation.address, address.text);
    text_copy(invitation.code, sizeof invitation.code, host->door.invite.text);
    /* To a shell, brackets are a pattern. */
    const char *quote = address.text[0] == '[' ? "'" : "";
    snprintf(invitation.command, sizeof invitation.command, "tlife join %s%s%s%s%s", quote,
             address.text, quote, length ? " --invite " : "", host->door.invite.text);
    return invitation;
}

bool host_renew_invite(Host *host, Error *error)
{
    Invite invite;
    if (!invite_make(&invite, error))
        return false;
    enter(host);
    door_set_invite(&host->door, &invite);
    leave(host);
    return true;
}

int host_descriptor(const Host *host)
{
    return host->to_owner.readable;
}

void host_collect(Host *host, ChatRoom *chat_room)
{
    wake_pipe_drain(&host->to_owner);
    if (!atomic_exchange(&host->has_news, false))
        return;
    chat_room_copy_changes(chat_room, room_company(enter(host)));
    pthread_mutex_unlock(&host->lock);
}

size_t host_take_strokes(Host *host, Stroke *strokes, size_t most)
{
    if (!host->may_have_strokes)
        return 0;
    const size_t count = room_take_strokes(enter(host), strokes, most);
    host->may_have_strokes = count == most;
    pthread_mutex_unlock(&host->lock);
    return count;
}

void host_measure_load(Host *host)
{
    enter(host);
    measure_load(host, clock_now());
    host->has_news = true;
    pthread_mutex_unlock(&host->lock);
}

void host_say(Host *host, const char *text)
{
    room_say(enter(host), text);
    leave(host);
}

void host_set_view(Host *host, HostView view)
{
    room_set_view(enter(host), view);
    leave(host);
}

void host_set_locked(Host *host, bool is_locked)
{
    room_set_locked(enter(host), is_locked);
    leave(host);
}

bool host_moderate(Host *host, Moderation action, const char *name, Error *error)
{
    const bool judged = room_judge(enter(host), action, name, error);
    leave(host);
    return judged;
}

bool host_list_bans(Host *host, Buffer *lines, Error *error)
{
    const bool listed = room_list_bans(enter(host), lines, error);
    leave(host);
    return listed;
}
