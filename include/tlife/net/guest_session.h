/*
 * A guest's end of the protocol: bytes go in, bytes come out. It knows nothing of sockets or TLS,
 * and believes nothing that it has not checked.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/game.h"
#include "tlife/world/snapshot.h"

typedef struct GuestSession GuestSession;

/* All that a guest knows of the game. It stays as it was when the visit ends. */
typedef struct {
    /* As the host has it; empty until the guest is let in. */
    Nickname name;
    unsigned flags;
    ChatRoom chat_room;
    HostView view;
    Snapshot snapshot;
    /* How many times each of those two has been replaced. */
    uint64_t view_count, frame_count;
    bool has_ended;
    Error end_reason;
} GuestState;

/* Says hello, with this user's token. */
GuestSession *guest_session_create(const char *name, Error *error);
void guest_session_destroy(GuestSession *visit);
const GuestState *guest_session_state(const GuestSession *visit);

/* Takes any bytes at all. */
void guest_session_feed(GuestSession *visit, const char *bytes, size_t length);
/* Does nothing if it has ended already. */
void guest_session_end(GuestSession *visit, const char *reason);
bool guest_session_has_output(const GuestSession *visit);
/* What is to be sent now. The caller consumes it. */
Buffer *guest_session_output(GuestSession *visit);

/* A window beyond the protocol's limits is cut down about its middle. */
void guest_session_set_window(GuestSession *visit, SampleWindow window);
bool guest_session_say(GuestSession *visit, const char *text, Error *error);
bool guest_session_draw(GuestSession *visit, Stroke stroke, Error *error);
/* Has the roster sent again, for the sake of the load in it. */
void guest_session_request_roster(GuestSession *visit);

/* A copy of the whole universe, as the text of a .grd file. */
typedef struct {
    enum {
        DOWNLOAD_NONE,
        DOWNLOAD_REQUESTED,
        DOWNLOAD_RECEIVING,
        DOWNLOAD_COMPLETE,
        DOWNLOAD_FAILED
    } state;
    Buffer text;
    uint64_t size, generation;
    Error error;
} Download;

bool guest_session_request_download(GuestSession *visit, Error *error);
/* Once it is whole it does not change until it is dropped. */
const Download *guest_session_download(const GuestSession *visit);
void guest_session_drop_download(GuestSession *visit);
