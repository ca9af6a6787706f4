/* The inside of a room, for the files that make it up. */
#pragma once

#include "flow.h"
#include "passport.h"
#include "room.h"

enum { MOST_STROKES_WAITING = 1024, MOST_COPIES_HELD = 4, DEPARTURES_KEPT = 256 };

typedef struct {
    SampleWindow wanted;
    /* What the guest has once all that was sent arrives, and what `frame` turns that into. */
    Snapshot known, next;
    Buffer frame;
    size_t frame_sent;
    /* What the latest frame was made from. */
    uint64_t version;
    SampleWindow served;
    /* Whether it rounded densities, and whether it only puts right those of the one before. */
    bool is_coarse, is_refinement;

    Nanoseconds due;
    /* Its sight in the round that is out. */
    bool is_in_round;
    size_t sight;
} Picture;

typedef struct {
    char *bytes;
    size_t size;
    uint64_t number;
} Copy;

typedef struct {
    /* The guest's number for its request; 0 if it has none. */
    uint64_t serial;
    bool is_claimed;
    /* NULL until it is made. */
    Copy *copy;
    size_t sent;
} Download;

struct Seat {
    Passport passport;
    bool is_guest, is_dismissed;
    unsigned flags;
    Inbox inbox;
    Buffer output;
    Nanoseconds messages_busy, chat_busy, strokes_busy;
    /* Only the latest of each is worth sending. */
    bool lacks_roster, lacks_view;
    Flow flow;
    Picture picture;
    Download download;
};

/* A guest who has left, and who must gain nothing by that. */
typedef struct {
    Passport passport;
    Nanoseconds chat_busy;
} Departure;

struct Room {
    ChatRoom chat_room;
    uint64_t news;
    /* As last told, and the state of the rate at which comings and goings are announced. */
    Nanoseconds now, passages_busy;
    HostView view;
    /* A guest keeps its place; NULL is a free one. */
    Seat *guests[MAX_GUESTS];
    PassportList bans, mutes;
    /* A ring of the latest. */
    Departure departures[DEPARTURES_KEPT];
    uint64_t departure_count;
    Stroke strokes[MOST_STROKES_WAITING];
    size_t stroke_count;

    Nanoseconds next_round;
    size_t first_in_round;
    Copy copies[MOST_COPIES_HELD];
    uint64_t copies_made;
};

/* room.c */
void room_announce(Room *room, const char *format, ...) PRINTF_LIKE(2);
/* That a guest has "joined" or "left". */
void room_announce_passage(Room *room, const Seat *seat, const char *verb);
void room_update_roster(Room *room);
/* Sends it away without a word to the others. */
void room_remove(Room *room, Seat *seat, ByeReason reason);

/* room_moderate.c: refuses the seat, or gives it a name of its own and its marks. */
void room_greet(Room *room, Seat *seat, const Hello *hello);
void room_mute(Room *room, Seat *seat);

/* Each writes one piece, and returns false if it has none. */
bool picture_send_piece(Seat *seat, Nanoseconds now);
bool download_send_piece(Room *room, Seat *seat, Nanoseconds now);
void picture_free(Picture *picture);
/* Ends any download, and unless `serial` is 0 asks for another. */
void download_restart(Room *room, Seat *seat, uint64_t serial);
