/*
 * A game that is open to guests. A thread of its own serves them, straight from the runner's
 * gallery, so they cost the owner nothing until they speak or draw. One thread makes these calls.
 */
#pragma once

#include "tlife/net/moderation.h"
#include "tlife/world/sample_service.h"

typedef struct Host Host;

typedef struct {
    const char *name;
    /* An address, "localhost" or "all", perhaps with a port; NULL is "localhost". */
    const char *listen;
    /* Whether `listen` may be any name, for which host_open() then waits. */
    bool may_look_up;
    /* 0 is any that is free. */
    uint16_t port;
    bool is_public;
    /* NULL for a random one. */
    const char *invite;
} HostOptions;

/* Listens. Connections wait until host_start(). */
Host *host_open(const HostOptions *options, Error *error);
/* The gallery must outlast the host. */
bool host_start(Host *host, SampleService *sample_service, Error *error);
/* Tells the guests, without waiting for them. Takes NULL. */
void host_close(Host *host);

typedef struct {
    /* What a guest types into a shell, and its parts. The code is empty if the game is public. */
    char command[450], address[280], code[130];
    uint16_t port;
    /* Whether only this machine can reach it, and whether the code is short enough to guess. */
    bool is_local, is_weak;
} Invitation;

Invitation host_invitation(const Host *host);
/* Those who are in stay in. A public game becomes private. */
bool host_renew_invite(Host *host, Error *error);

/* Readable when there is something to collect, or strokes to take. */
int host_descriptor(const Host *host);
/* Brings `chat_room` up to date. It starts zeroed. */
void host_collect(Host *host, ChatRoom *chat_room);
/* Moves at most `most` strokes, oldest first, and returns how many. */
size_t host_take_strokes(Host *host, Stroke *strokes, size_t most);
/* Has the next host_collect() bring a fresh load. */
void host_measure_load(Host *host);

void host_say(Host *host, const char *text);
void host_set_view(Host *host, HostView view);
void host_set_locked(Host *host, bool is_locked);
/* `name` may be EVERYONE, and never the host's. Mutes and bans reach those who have left too. */
bool host_moderate(Host *host, Moderation action, const char *name, Error *error);
/* A line for each: the name, and any address. */
bool host_list_bans(Host *host, Buffer *lines, Error *error);
