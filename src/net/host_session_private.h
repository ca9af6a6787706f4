/* The state of a HostSession and its clients, shared by the host_*.c files that implement it. */
#pragma once

#include "flow.h"
#include "guest_id.h"
#include "host_session.h"

enum {
    MAX_EDITS_WAITING = 1024,
    /* A stamp can take a megabyte, so fewer of the waiting edits may be stamps. */
    MAX_STAMPS_WAITING = 64,
    MAX_COPIES_HELD = 4,
    FORMER_GUESTS_KEPT = 256
};

/* The state of the frames that are sent to one guest. */
typedef struct {
    /* The window that the guest asked for. */
    SampleWindow wanted;
    /* `known` is the result of the frames sent in full, and `frame` turns it into `next`. */
    Snapshot known, next;
    /* The world's rule at the latest frame, and what rule_for_guest() made of it. */
    Rule *world_rule, *sent_rule;
    Buffer frame;
    size_t frame_sent;
    /* The world's version and the window that the latest frame was made from. */
    uint64_t version;
    SampleWindow served;
    /*
     * Whether the latest frame has rounded densities, and whether it only replaces the rounded
     * densities of the frame before with exact ones.
     */
    bool is_coarse, is_refinement;

    /* The earliest time for the next frame. */
    Nanoseconds due;
    /* Whether the batch being sampled has this guest's window, and the index of that request. */
    bool is_in_batch;
    size_t request;
} FrameStream;

/* A copy of the universe as a .grd file, shared by the guests who are downloading it. */
typedef struct {
    char *bytes;
    size_t size;
    /* Higher for newer copies, and 0 if this slot is free. */
    uint64_t number;
} SharedCopy;

/* One guest's download of a copy. */
typedef struct {
    /* The serial number of the guest's request, or 0 if there is no request. */
    uint64_t serial;
    /* Whether the copy that is being made will answer this request. */
    bool is_claimed;
    /* NULL until the copy has been made. */
    SharedCopy *copy;
    size_t sent;
} CopyTransfer;

struct Client {
    GuestId id;
    bool is_guest, is_disconnected;
    Author author;
    /* What the guest knows of the protocol. It cannot rise once they have asked for a copy. */
    ProtocolRevision revision;
    bool has_asked_for_copy;
    /* MemberFlag bits. */
    unsigned flags;
    PacketReader reader;
    Buffer output;
    /* The pieces of a stamp that have arrived so far. */
    Buffer stamp;
    /* The state of this client's rate limits. See rate_allows(). */
    Nanoseconds message_busy_until, chat_busy_until, stroke_busy_until, stamp_busy_until;
    /* A change to any of these only sets its flag, as only the latest is sent. */
    bool needs_status, needs_roster, needs_view, needs_pointer, needs_tour;
    /* Whether a guest who gets no STATUS has yet to be told in the chat that it must wait. */
    bool needs_wait_notice;
    FlowControl flow;
    FrameStream stream;
    CopyTransfer download;
};

/*
 * A guest who has left, remembered so that leaving escapes neither moderation nor the chat limit.
 */
typedef struct {
    GuestId id;
    Nanoseconds chat_busy_until;
    unsigned flags;
} FormerGuest;

struct HostSession {
    ChatRoom chat_room;
    uint64_t change_count;
    /* The latest time that the caller gave, and the rate limit on "joined" and "left" notices. */
    Nanoseconds now, presence_busy_until;
    HostView view;
    HostPointer pointer;
    HostTour tour;
    bool asks, allows_new, is_suspended;
    /* A guest keeps the same slot while connected. Free slots are NULL. */
    Client *guests[MAX_GUESTS];
    /* `allows_new` does not apply to `denials`, the guests who lost the right to draw. */
    GuestIdList bans, mutes, denials;
    /* A ring buffer of the guests who left most recently. */
    FormerGuest former_guests[FORMER_GUESTS_KEPT];
    uint64_t former_guest_count;
    GuestEdit edits[MAX_EDITS_WAITING];
    size_t edit_count;

    /* The earliest time for the next batch, and the slot to start from, which rotates. */
    Nanoseconds next_batch;
    size_t first_in_batch;
    SharedCopy copies[MAX_COPIES_HELD];
    uint64_t copies_made;
};

/* A waiting guest has a slot and a name, but is sent nothing about the game. */
static inline bool client_is_waiting(const Client *client)
{
    return client->flags & MEMBER_IS_WAITING;
}

/* The guest in `slot`, or NULL if it is free or they have yet to be let in. */
static inline Client *admitted_guest(const HostSession *session, size_t slot)
{
    Client *client = session->guests[slot];
    return client && !client_is_waiting(client) ? client : NULL;
}

void host_session_handle_chat(HostSession *session, Client *client, const char *text);
/* Sends a notice to one guest. */
void client_notify(Client *client, const char *format, ...) PRINTF_LIKE(2);
/* Adds a notice to the chat, and sends it to all guests who have been let in. */
void host_session_announce(HostSession *session, const char *format, ...) PRINTF_LIKE(2);
/* Announces "NAME VERB.". Only the host is told about a guest who is waiting. */
void host_session_announce_about(HostSession *session, Member member, const char *verb);
/*
 * Announces that a guest has "joined" or "left", unless that guest is muted or such notices are
 * coming too fast. Otherwise joining and leaving would be a way to flood the chat.
 */
void host_session_announce_presence(HostSession *session, const Client *client, const char *verb);
/* Rebuilds the roster from `guests`, and marks it to be sent to each of them. */
void host_session_update_roster(HostSession *session);
/* Disconnects a client without a notice in the chat. */
void host_session_disconnect_quietly(HostSession *session, Client *client, ByeReason reason);

/* Handles a HELLO: refuses the client, or makes it a guest with a unique name and any old mute. */
void host_session_greet(HostSession *session, Client *client, const Hello *hello);
/* Shows the game to a guest. The caller then updates the roster. */
void host_session_admit(HostSession *session, Client *client);
/* Returns the guest who left `age` places before the latest, or NULL if no longer kept. */
const FormerGuest *former_guest_at(const HostSession *session, uint64_t age);
void host_session_mute(HostSession *session, Client *client);

/* Handles a STROKE, a STAMP_PIECE or an UNDO. Returns false if it breaks the protocol. */
bool host_session_handle_edit(HostSession *session, Client *client, const Packet *packet);
/* Discards the waiting edits of `client`, or with NULL those of everyone. */
void host_session_drop_edits(HostSession *session, const Client *client);

/* Each of these adds one piece to the client's output, or returns false if it has none to send. */
bool frame_stream_send_piece(Client *client, Nanoseconds now);
bool download_send_piece(HostSession *session, Client *client, Nanoseconds now);
void frame_stream_free(FrameStream *stream);
/* Makes the next frame give the rule again, in the form that the guest now knows. */
void frame_stream_forget_rule(FrameStream *stream);
/* Cancels the client's download, if any. Unless `serial` is 0, it records a new request. */
void download_restart(HostSession *session, Client *client, uint64_t serial);
