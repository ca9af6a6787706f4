/*
 * The guest's side of the protocol, as a state machine: the caller feeds it the bytes from the host
 * and sends the bytes that it produces. It uses no sockets or TLS, and validates everything that
 * the host sends.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/guest_edit.h"
#include "tlife/world/snapshot.h"

typedef struct GuestSession GuestSession;

typedef enum {
    HOST_PRESENT,
    /* The host said that it was about to be stopped, as by Ctrl-Z. */
    HOST_SUSPENDED,
    /* The host has not answered for some seconds. It may have been stopped without warning. */
    HOST_SILENT,
} HostPresence;

/* Everything that a guest knows about the game. It remains readable after the session ends. */
typedef struct {
    /* The name that the host gave this guest. It is empty until the host has answered. */
    Nickname name;
    /* This guest's MemberFlag bits. */
    unsigned flags;
    /* Whether the host has yet to let this guest in. */
    bool is_waiting;
    HostPresence presence;
    ChatRoom chat_room;
    HostView view;
    HostPointer pointer;
    HostTour tour;
    Snapshot snapshot;
    /* How many times `view` and `snapshot` have been updated. */
    uint64_t view_count, frame_count;
    bool has_ended;
    Error end_reason;
} GuestState;

/* Creates a session and queues its HELLO message, with this user's token. */
GuestSession *guest_session_create(const char *name, Error *error);
void guest_session_destroy(GuestSession *session);
const GuestState *guest_session_state(const GuestSession *session);

/* Handles bytes from the host, which may be split anywhere. Invalid ones end the session. */
void guest_session_feed(GuestSession *session, const char *bytes, size_t length);
/*
 * Tells the session the time. Call it after feeding, and at the time that it returns, which may be
 * NEVER. It checks that a host which has been quiet still answers.
 */
Nanoseconds guest_session_tick(GuestSession *session, Nanoseconds now);
/* Ends the session with `reason`, unless it has already ended. */
void guest_session_end(GuestSession *session, const char *reason);
bool guest_session_has_output(const GuestSession *session);
/* The bytes to send to the host now. The caller removes from the buffer what it has sent. */
Buffer *guest_session_output(GuestSession *session);

/*
 * Sets the part of the universe that frames should show. A window that is larger than the protocol
 * allows is shrunk around its centre.
 */
void guest_session_set_window(GuestSession *session, SampleWindow window);
/* Whether the protocol allows a window of this size. */
bool guest_window_fits(SampleWindow window);
bool guest_session_say(GuestSession *session, const char *text, Error *error);
/* Fails with the reason if this guest may not make such an edit now. */
bool guest_session_check_edit(const GuestSession *session, GuestEditKind kind, Error *error);
bool guest_session_draw(GuestSession *session, Stroke stroke, Error *error);
/* The stamp's cells must lie in its area. It fails if the stamp is too large, or comes too soon. */
bool guest_session_stamp(GuestSession *session, const Stamp *stamp, Error *error);
/* The host answers with a notice in the chat. */
bool guest_session_undo(GuestSession *session, Error *error);
/* Asks the host to send the roster again, to get a current figure for its processor load. */
void guest_session_request_roster(GuestSession *session);

/* The download of a copy of the whole universe, which arrives as the text of a .grd file. */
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

/* Asks the host for a copy. Fails if the previous download has not been dropped. */
bool guest_session_request_download(GuestSession *session, Error *error);
/* A complete download does not change until it is dropped, so another thread may read it. */
const Download *guest_session_download(const GuestSession *session);
/* Frees the download, and cancels it if it is still in progress. */
void guest_session_drop_download(GuestSession *session);
