/* What both ends of a hosted game speak of: who is there, what they say, and what they draw. */
#pragma once

#include "tlife/life/geometry.h"
#include "tlife/world/pace.h"

#include <stddef.h>

enum {
    DEFAULT_PORT = 2333,
    MAX_GUESTS = 64,
    NICKNAME_SIZE = 16 + 1,
    CHAT_SIZE = 400 + 1,
    CHAT_KEPT = 500,
    LONGEST_STROKE = 4096
};

/* Fails, naming the package to install, if this build can neither host nor join. */
bool net_check_available(Error *error);

typedef struct {
    char text[NICKNAME_SIZE];
} Nickname;

/* ASCII letters and digits, and after the first of them '_', '-' and '.' too. */
bool nickname_check(const char *text, Error *error);
/* The user's login, as far as it makes a name. */
Nickname nickname_of_user(void);
/* Whether a reader could take one for the other, as with "Alice" and "A1ice_". */
bool nickname_resembles(const char *a, const char *b);

typedef enum {
    MEMBER_MUTED = 1 << 0,
    MEMBER_MAY_DRAW = 1 << 1,
} MemberFlag;

typedef struct {
    Nickname name;
    unsigned flags;
} Member;

typedef struct {
    /* The host is first. */
    Member members[1 + MAX_GUESTS];
    size_t count;
    bool is_locked;
    /* How much of the host's processors its tlife uses, in percent. */
    unsigned load;
} Roster;

typedef enum {
    SPEAKER_GUEST,
    SPEAKER_HOST,
    /* A notice, which has no name. */
    SPEAKER_GAME,
} Speaker;

typedef struct {
    Speaker speaker;
    Nickname name;
    char text[CHAT_SIZE];
} ChatLine;

/* Start it zeroed. All its text is printable. */
typedef struct {
    Roster roster;
    /* How many lines there have been, of which the last CHAT_KEPT are kept. */
    uint64_t line_count;
    ChatLine lines[CHAT_KEPT];
} ChatRoom;

void chat_room_add_line(ChatRoom *chat_room, const ChatLine *line);
/* The newest has age 0. NULL if it is not kept. */
const ChatLine *chat_room_line(const ChatRoom *chat_room, uint64_t age);
/* Brings a copy up to date, at the cost of what is new. */
void chat_room_copy_changes(ChatRoom *copy, const ChatRoom *original);

/* How the host sees the board. A guest has still to bring `scale` and `colouring` into range. */
typedef struct {
    Point centre;
    int scale, colouring;
    uint64_t colour_seed;
    Pace pace;
} HostView;

typedef enum {
    /* The cell `to` dies if it is in state `ink`, and otherwise gets that state. */
    STROKE_TOGGLE,
    /* A line that draws or rubs out as the last toggle did. */
    STROKE_DRAG,
    /* Lines in `ink`: one that begins an edit, and one that goes on with it. */
    STROKE_PEN_DOWN,
    STROKE_PEN,
} StrokeKind;

typedef struct {
    StrokeKind kind;
    Point from, to;
    uint8_t ink;
    /* Which guest's it is, below MAX_GUESTS. The host fills it in. */
    uint8_t author;
} Stroke;

/* Whether it is on the plane, and at most LONGEST_STROKE cells each way. */
bool stroke_is_valid(const Stroke *stroke);
