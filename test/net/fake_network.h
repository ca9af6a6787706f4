/*
 * Connects a HostSession to GuestSessions in memory. There are no sockets or threads, and time
 * passes only when the test advances it.
 */
#pragma once

#include "net/host_session.h"
#include "support/cells.h"
#include "support/hosted_game.h"

/* Both ends of one guest's connection. */
typedef struct {
    Client *client;
    GuestSession *guest_session;
    const GuestState *guest_state;
    /* The bytes that the host has sent and the guest has not yet received. */
    Buffer in_flight;
    uint64_t bytes_sent;
    /* The most bytes delivered to the guest in one tick, and in one call. 0 means no limit. */
    size_t bytes_per_tick, bytes_per_call;
} FakeGuest;

typedef struct {
    World *world;
    HostSession *session;
    SampleBatch batch;
    uint64_t version;
    Nanoseconds now;
    FakeGuest guests[MAX_GUESTS + 2];
    size_t count;
} FakeNetwork;

#define TICK (20 * MILLISECOND)

/* Takes ownership of `world`. The host is called "hana". */
FakeNetwork *fake_network_open(World *world);
void fake_network_close(FakeNetwork *network);
/* Adds a guest with the token of `user`, who will claim `revision`. No bytes move yet. */
FakeGuest *fake_network_connect(FakeNetwork *network, const char *user, const char *name,
                                const char *address, ProtocolRevision revision);
/* Connects a guest of the latest revision, and runs until idle. */
FakeGuest *fake_network_join(FakeNetwork *network, const char *user, const char *name,
                             const char *address);

/* Advances the clock by TICK, makes the frames that are due, and carries bytes both ways. */
void fake_network_tick(FakeNetwork *network);
/* Ticks until no bytes are moving and no frame is due. */
void fake_network_run_until_idle(FakeNetwork *network);
/* Steps the world. */
void fake_network_advance(FakeNetwork *network, uint64_t generations);
void fake_network_moderate(FakeNetwork *network, Moderation action, const char *name);
/* Sends a packet to the host directly, so that it can be one that a GuestSession would not send. */
void fake_network_inject(FakeNetwork *network, FakeGuest *guest, Packet packet);

/*
 * The chat as text: "name: text" for a guest, "name!: text" for the host, and ": text" for a
 * notice. The result is valid until the next call.
 */
const char *transcript(const ChatRoom *chat_room);
/* Asserts that a guest's snapshot matches the part of the world in `window`. */
void assert_sees_world(const GuestState *guest_state, World *world, SampleWindow window);
