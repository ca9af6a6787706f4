/*
 * A hosted game, which guests can join. A network thread serves the guests and gets their cells
 * directly from the runner's SampleService, so the owner has work to do only when guests chat or
 * draw. The owner must make all these calls from one thread.
 */
#pragma once

#include "tlife/net/guest_edit.h"
#include "tlife/net/moderation.h"
#include "tlife/world/sample_service.h"

typedef struct Host Host;

typedef struct {
    const char *name;
    /*
     * Where to listen: an address, "localhost" or "all", optionally with a port. NULL means
     * "localhost".
     */
    const char *listen;
    /* Whether `listen` may be a host name. host_open() then blocks while it is resolved. */
    bool may_look_up;
    /* 0 picks any free port. */
    uint16_t port;
    bool is_public;
    /* The invitation code, or NULL for a random one. A public game has none. */
    const char *invite;
    /* Whether each guest waits for MODERATION_ADMIT. Such a game starts with no code. */
    bool asks;
} HostOptions;

/* Starts listening. Connections are not accepted until host_start(). */
Host *host_open(const HostOptions *options, Error *error);
/* Starts the network thread. `sample_service` must outlive the host. */
bool host_start(Host *host, SampleService *sample_service, Error *error);
/* Tells the guests that the game has ended, without waiting for them. `host` may be NULL. */
void host_close(Host *host);

typedef struct {
    /* The shell command that joins the game, and its parts. A public game's code is empty. */
    char command[450], address[280], code[130];
    uint16_t port;
    /* Whether only this machine can connect, and whether the code is short enough to guess. */
    bool is_local, is_weak;
    /* See HostOptions. */
    bool asks;
} Invitation;

Invitation host_invitation(const Host *host);
/* Replaces the invitation code. Current guests stay, and a public game becomes private. */
bool host_renew_invite(Host *host, Error *error);

/* Becomes readable when host_collect() or host_take_edits() has something new. */
int host_descriptor(const Host *host);
/* Brings `chat_room` up to date. Pass the same one each time, zeroed before the first call. */
void host_collect(Host *host, ChatRoom *chat_room);
/* Moves up to `limit` waiting edits into `edits`, oldest first, and returns how many. */
size_t host_take_edits(Host *host, GuestEdit *edits, size_t limit);
/* Makes the next host_collect() update the processor load in the roster. */
void host_measure_cpu_load(Host *host);

void host_say(Host *host, const char *text);
/* Sends a notice to one guest, unless they have left. */
void host_tell(Host *host, Author author, const char *text);
void host_set_view(Host *host, HostView view);
void host_set_pointer(Host *host, HostPointer pointer);
void host_set_tour(Host *host, const HostTour *tour);
void host_set_locked(Host *host, bool is_locked);
/* Whether guests who are let in from now on may draw, unless that right was taken from them. */
void host_set_allows_new(Host *host, bool allows_new);
/* Tells the guests before it returns, so that the process can then be stopped. */
void host_set_suspended(Host *host, bool is_suspended);
/*
 * Applies `action` to the guest `name`, or to all guests if that is EVERYONE. It fails for the
 * host's own name. Mute, voice and ban also work on a guest who has recently left.
 */
bool host_moderate(Host *host, Moderation action, const char *name, Error *error);
/* Appends a line for each ban, with the name and the address if there is one. */
bool host_list_bans(Host *host, Buffer *lines, Error *error);
