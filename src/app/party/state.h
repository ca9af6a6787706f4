/* The inside of a party, for the files of this folder. */
#pragma once

#include "../editor.h"

#include "tlife/net/guest.h"
#include "tlife/net/host.h"

enum { NEWS_LINES = 4 };

/* Where a guest's drawing stands. */
typedef struct {
    uint8_t brush;
    /* The world's after the guest's last stroke. */
    uint64_t revision;
} Hand;

struct Party {
    /* Exactly one of these is set. */
    Host *host;
    Guest *guest;
    ChatRoom chat_room;

    /* How many lines have been seen in the chat panel, and when the latest ones came. */
    uint64_t lines_read;
    Nanoseconds arrivals[NEWS_LINES];
    /* When a list of who is there, if one is open, wants a fresh load. */
    Nanoseconds load_due;

    /* The host's. */
    HostView view_told;
    Hand hands[MAX_GUESTS];
    bool has_strokes_out, is_closing;

    /* A guest's. */
    uint64_t frames_seen;
    bool is_following, knows_of_end;
    Path saving_to;
};

/* party.c. The caller sets `host` or `guest` at once. */
Party *party_begin(App *app, Error *error);
/* Fails, saying how to get there, unless this is a hosted game, or one hosted here. */
bool party_require(const App *app, Error *error);
bool party_require_host(const App *app, Error *error);
/* Takes in the company as it is now. */
void party_catch_up(App *app);

void hosting_service(App *app);
void visiting_service(App *app);
void hosting_aim(App *app);
void visiting_aim(App *app);
const GuestState *visiting_outlook(const App *app);
/* strokes.c: has the guests' strokes drawn, a batch at a time. */
void strokes_submit(App *app);
/* chat.c: when a line that is on show will leave the board. */
Nanoseconds chat_deadline(const App *app);
