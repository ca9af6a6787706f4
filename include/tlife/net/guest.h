/* A visit to a hosted game, over a socket. Only guest_join() waits. */
#pragma once

#include "tlife/format/format.h"
#include "tlife/net/guest_session.h"

#include <poll.h>

typedef struct Guest Guest;

typedef struct {
    /* A host's name or address, perhaps with a port, which then wins over `port`. */
    const char *address;
    uint16_t port;
    const char *name;
    /* NULL tries the key of public games. */
    const char *invite;
} GuestOptions;

enum { GUEST_MAX_DESCRIPTORS = 2 };

/* Returns once the host has let it in. *needs_invite tells whether it failed for want of a code. */
Guest *guest_join(const GuestOptions *options, bool *needs_invite, Error *error);
/* Takes NULL. */
void guest_leave(Guest *guest);

/* What is asked of it is sent by the next guest_update(), which the watches then call for. */
GuestSession *guest_session(const Guest *guest);
size_t guest_descriptors(const Guest *guest, struct pollfd watches[GUEST_MAX_DESCRIPTORS]);
void guest_update(Guest *guest);
/* With TLS's own, but not TCP's. */
uint64_t guest_bytes_received(const Guest *guest);

/* Fetches a copy of the whole universe and saves it, in the background. One at a time. */
bool guest_save(Guest *guest, const char *path, Format format, Palette palette, Error *error);
bool guest_is_saving(const Guest *guest);
void guest_cancel_save(Guest *guest);

typedef struct {
    bool succeeded;
    Error error;
    Warnings warnings;
} SaveOutcome;

/* True once for each save that was not cancelled. */
bool guest_collect_save(Guest *guest, SaveOutcome *outcome);
