/*
 * A guest's connection to a hosted game. It carries a GuestSession over a socket and TLS. Only
 * guest_join() blocks; after that the caller drives it from a poll() loop.
 */
#pragma once

#include "tlife/format/format.h"
#include "tlife/net/guest_session.h"

#include <poll.h>

typedef struct Guest Guest;

typedef struct {
    /* The host's name or address. If it ends with a port, that overrides `port`. */
    const char *address;
    uint16_t port;
    const char *name;
    /* The invitation code, or NULL to join a public game. */
    const char *invite;
    /* If the host is slow to answer, this is called once with a line for the user. May be NULL. */
    void (*on_waiting)(const char *text);
} GuestOptions;

enum { GUEST_MAX_DESCRIPTORS = 2 };

/*
 * Connects, and returns once the host has welcomed the guest, who may still have to be let in. On
 * failure it returns NULL, and sets *needs_invite if the reason was that the game is private and no
 * code was given.
 */
Guest *guest_join(const GuestOptions *options, bool *needs_invite, Error *error);
/* Disconnects and frees the guest. `guest` may be NULL. */
void guest_leave(Guest *guest);

/*
 * The protocol session. Messages queued on it are sent by the next guest_update(), and
 * guest_descriptors() asks poll() to wake the caller for that.
 */
GuestSession *guest_session(const Guest *guest);
/* Fills in the descriptors to poll, and returns how many there are. */
size_t guest_descriptors(const Guest *guest, struct pollfd descriptors[GUEST_MAX_DESCRIPTORS]);
/* When guest_update() is due even if no descriptor is ready, or NEVER. */
Nanoseconds guest_deadline(const Guest *guest);
/* Sends and receives what it can without blocking. */
void guest_update(Guest *guest, Nanoseconds now);
/* The bytes received so far, including the overhead of TLS but not that of TCP. */
uint64_t guest_bytes_received(const Guest *guest);

/* Reads a complete download, on any thread. Free *document even after a failure. */
bool download_read(const Download *download, Document *document, const CancelFlag *cancel,
                   Error *error);

/*
 * Starts to download the whole universe and save it, in the background. It fails if any other
 * download is in progress.
 */
bool guest_save(Guest *guest, const char *path, Format format, Palette palette, Error *error);
bool guest_is_saving(const Guest *guest);
void guest_cancel_save(Guest *guest);

typedef struct {
    bool succeeded;
    Error error;
    Warnings warnings;
} SaveOutcome;

/* Advances a save. Returns true, with *outcome, once for each that ends and was not cancelled. */
bool guest_collect_save(Guest *guest, SaveOutcome *outcome);
