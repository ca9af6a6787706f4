/*
 * The host's end of the protocol: bytes and time go in, bytes come out. It knows nothing of
 * sockets, TLS or threads.
 */
#pragma once

#include "packet.h"

#include "tlife/net/moderation.h"
#include "tlife/world/sample_service.h"

typedef struct Room Room;
/* One connection, which is a guest from its hello until it is sent away. */
typedef struct Seat Seat;

/* Reads the bans. */
Room *room_create(const char *host_name, Error *error);
/* All seats must have been left. */
void room_destroy(Room *room);

/* `address` is numeric, or empty for loopback. NULL when out of memory. */
Seat *seat_create(const char *address);
void room_leave(Room *room, Seat *seat);
/* Takes any bytes at all. An empty feed counts against the guest's rate, as a message does. */
void room_feed(Room *room, Seat *seat, const char *bytes, size_t length, Nanoseconds now);
/* What is to be sent now. The caller consumes it. */
Buffer *room_output(Room *room, Seat *seat, Nanoseconds now);
void room_dismiss(Room *room, Seat *seat, ByeReason reason);
bool seat_is_guest(const Seat *seat);
/* Whether nothing will follow its output. */
bool seat_is_dismissed(const Seat *seat);

const ChatRoom *room_company(const Room *room);
/* Grows whenever the company changes or a stroke arrives. */
uint64_t room_news(const Room *room);
void room_say(Room *room, const char *text);
void room_set_view(Room *room, HostView view);
void room_set_locked(Room *room, bool is_locked);
void room_set_load(Room *room, unsigned load);
/* Moves at most `most` of the strokes that wait, oldest first, and returns how many. */
size_t room_take_strokes(Room *room, Stroke *strokes, size_t most);

/* room_moderate.c */
bool room_judge(Room *room, Moderation action, const char *name, Error *error);
/* A line for each: the name, and any address. */
bool room_list_bans(Room *room, Buffer *lines, Error *error);

/*
 * room_frames.c. Fills in the sights of the guests who are due a frame of `version`. If there are
 * none, returns when to try again; NEVER if that takes a change or a message.
 */
Nanoseconds room_plan(Room *room, SampleBatch *batch, uint64_t version, Nanoseconds now);
void room_deliver(Room *room, const SampleBatch *batch, Nanoseconds now);

/* room_copies.c. Whether anyone waits for a copy. They are then the ones that the next serves. */
bool room_claim_copy(Room *room);
/* Takes over `bytes`, which are NULL unless the outcome is COPY_FOLLOWS. */
void room_deliver_copy(Room *room, CopyHead head, char *bytes);
