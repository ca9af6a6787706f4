/*
 * The host's side of the protocol, as a state machine: the caller feeds it each client's bytes and
 * the time, and sends the bytes that it produces. It uses no sockets, TLS or threads.
 */
#pragma once

#include "packet.h"

#include "tlife/net/guest_edit.h"
#include "tlife/net/moderation.h"
#include "tlife/world/sample_service.h"

typedef struct HostSession HostSession;
/* One connection to the host. It counts as a guest from its HELLO until it is disconnected. */
typedef struct Client Client;

/* Creates a session, and loads the user's ban file. */
HostSession *host_session_create(const char *host_name, Error *error);
/* All clients must have been removed first. `session` may be NULL. */
void host_session_destroy(HostSession *session);

/* `address` is numeric, or empty for loopback. Returns NULL when out of memory. */
Client *client_create(const char *address);
/* Frees a client whose connection has closed. If it was a guest, the others are told. */
void host_session_remove_client(HostSession *session, Client *client);
/*
 * Handles bytes from a client, which may be split anywhere. Invalid ones disconnect the client. A
 * call with no bytes counts against the client's message rate, as a message does.
 */
void host_session_feed(HostSession *session, Client *client, const char *bytes, size_t length,
                       Nanoseconds now);
/* The bytes to send to the client now. The caller removes from the buffer what it has sent. */
Buffer *host_session_output(HostSession *session, Client *client, Nanoseconds now);
/* Queues a BYE with `reason`, and stops serving the client. The caller still has to remove it. */
void host_session_disconnect(HostSession *session, Client *client, ByeReason reason);
bool client_is_guest(const Client *client);
/* Whether the client has been disconnected, so that nothing will be added to its output. */
bool client_is_disconnected(const Client *client);

const ChatRoom *host_session_chat_room(const HostSession *session);
/* A counter that increases whenever the roster or the chat changes, or an edit arrives. */
uint64_t host_session_change_count(const HostSession *session);
void host_session_set_load(HostSession *session, unsigned load);
/* Has each guest who joins from now on wait for MODERATION_ADMIT. */
void host_session_ask_before_admitting(HostSession *session);

/* These implement the host_ functions of the same names. */
void host_session_say(HostSession *session, const char *text);
void host_session_tell(HostSession *session, Author author, const char *text);
void host_session_set_view(HostSession *session, HostView view);
void host_session_set_pointer(HostSession *session, HostPointer pointer);
void host_session_set_tour(HostSession *session, const HostTour *tour);
void host_session_set_locked(HostSession *session, bool is_locked);
void host_session_set_allows_new(HostSession *session, bool allows_new);
void host_session_set_suspended(HostSession *session, bool is_suspended);
size_t host_session_take_edits(HostSession *session, GuestEdit *edits, size_t limit);

/* Implements host_moderate(). See host_moderation.c. */
bool host_session_moderate(HostSession *session, Moderation action, const char *name, Error *error);
/* Appends a line for each ban, with the name and the address if there is one. */
bool host_session_list_bans(HostSession *session, Buffer *lines, Error *error);

/*
 * Fills `batch` with the windows of the guests who are due a frame, given that the world is at
 * `version`. If it adds none, it returns when to try again, or NEVER if only a change to the world
 * or a message can make a frame due. See host_frames.c.
 */
Nanoseconds host_session_plan_frames(HostSession *session, SampleBatch *batch, uint64_t version,
                                     Nanoseconds now);
/*
 * Encodes frames from the answered batch. The processor time that a frame takes, as measured by
 * `cpu_clock`, decides how soon its guest may have the next.
 */
void host_session_deliver_samples(HostSession *session, const SampleBatch *batch, Nanoseconds now,
                                  Nanoseconds (*cpu_clock)(void));

/*
 * Returns whether any guest is waiting for a copy of the universe, and marks those guests as the
 * ones that the next host_session_deliver_copy() answers. See host_copies.c.
 */
bool host_session_claim_copy(HostSession *session);
/* Takes ownership of `bytes`, which must be NULL unless the outcome is COPY_FOLLOWS. */
void host_session_deliver_copy(HostSession *session, CopyHeader header, char *bytes);
