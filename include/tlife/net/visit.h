/*
 * A guest's end of the protocol: bytes go in, bytes come out. It knows nothing of sockets or TLS,
 * and believes nothing that it has not checked.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/company.h"
#include "tlife/world/snapshot.h"

typedef struct Visit Visit;

/* All that a guest knows of the game. It stays as it was when the visit ends. */
typedef struct {
    /* As the host has it; empty until the guest is let in. */
    Nickname name;
    unsigned marks;
    Company company;
    HostView view;
    Snapshot snapshot;
    /* How many times each of those two has been replaced. */
    uint64_t view_count, frame_count;
    bool has_ended;
    Error ending;
} Outlook;

/* Says hello, with this user's token. */
Visit *visit_create(const char *name, Error *error);
void visit_destroy(Visit *visit);
const Outlook *visit_outlook(const Visit *visit);

/* Takes any bytes at all. */
void visit_feed(Visit *visit, const char *bytes, size_t length);
/* Does nothing if it has ended already. */
void visit_end(Visit *visit, const char *reason);
bool visit_has_output(const Visit *visit);
/* What is to be sent now. The caller consumes it. */
Buffer *visit_output(Visit *visit);

/* A window beyond the protocol's limits is cut down about its middle. */
void visit_set_window(Visit *visit, SampleWindow window);
bool visit_say(Visit *visit, const char *text, Error *error);
bool visit_draw(Visit *visit, GuestStroke stroke, Error *error);
/* Has the roster sent again, for the sake of the load in it. */
void visit_ask_roster(Visit *visit);

/* A copy of the whole universe, as the text of a .grd file. */
typedef struct {
    enum { DELIVERY_NONE, DELIVERY_ASKED, DELIVERY_COMING, DELIVERY_WHOLE, DELIVERY_FAILED } state;
    Buffer text;
    uint64_t size, generation;
    Error error;
} Delivery;

bool visit_ask_copy(Visit *visit, Error *error);
/* Once it is whole it does not change until it is dropped. */
const Delivery *visit_copy(const Visit *visit);
void visit_drop_copy(Visit *visit);
