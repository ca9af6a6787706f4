/* A room and its visitors with nothing between them: no sockets, and a clock that a test turns. */
#pragma once

#include "net/room.h"
#include "support/cells.h"
#include "support/hosted_game.h"

typedef struct {
    Seat *seat;
    GuestSession *visit;
    const GuestState *guest_state;
    /* What the host has sent and the link has not yet delivered. */
    Buffer on_the_way;
    uint64_t bytes_sent;
    /* The most that it delivers in a turn, and in one call; 0 for no limit. */
    size_t bytes_per_turn, bytes_per_call;
} Caller;

typedef struct {
    World *world;
    Room *room;
    SampleBatch batch;
    uint64_t version;
    Nanoseconds now;
    Caller callers[MAX_GUESTS + 2];
    size_t count;
} Parlour;

#define TURN (20 * MILLISECOND)

/* Takes over the world. The host is "hana". */
Parlour *parlour_open(World *world);
void parlour_close(Parlour *parlour);
/* With the token of `user`. */
Caller *parlour_call(Parlour *parlour, const char *user, const char *name, const char *address);

/* Moves the clock on by TURN, and all that is ready one step along. */
void parlour_turn(Parlour *parlour);
/* Turns until nothing more is to come. */
void parlour_settle(Parlour *parlour);
void parlour_advance(Parlour *parlour, uint64_t generations);
void parlour_judge(Parlour *parlour, Moderation action, const char *name);
/* Sends what a visit would not. */
void parlour_inject(Parlour *parlour, Caller *caller, Packet packet);

/* The lines as "name: text", "name!: text" for the host and ": text". Valid until the next call. */
const char *transcript(const ChatRoom *chat_room);
/* Asserts that a guest has what the world shows through `window`. */
void assert_sees_world(const GuestState *guest_state, World *world, SampleWindow window);
