/*
 * The data that the host and the guests of a game share: nicknames, the roster, the chat, the
 * host's view, pointer and tour, and the strokes that guests draw.
 */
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

/* Fails if this build cannot host or join games. The error names the package to install. */
bool net_check_available(Error *error);

typedef struct {
    char text[NICKNAME_SIZE];
} Nickname;

/* A valid name is 1 to 16 ASCII letters and digits. '_', '-' and '.' may follow the first. */
bool nickname_check(const char *text, Error *error);
/* The user's login name without the characters that a nickname cannot have, or "player". */
Nickname nickname_of_user(void);
/* Whether a reader could mistake one name for the other, as with "Alice" and "A1ice_". */
bool nickname_resembles(const char *a, const char *b);

typedef enum {
    MEMBER_MUTED = 1 << 0,
    MEMBER_MAY_DRAW = 1 << 1,
    /* The rest are known only to the host. A waiting guest has yet to be let in. */
    MEMBER_IS_WAITING = 1 << 2,
    /* Their tlife cannot show the host's pointer, stamp or undo. */
    MEMBER_IS_OUTDATED = 1 << 3,
} MemberFlag;

typedef struct {
    Nickname name;
    /* MemberFlag bits. */
    unsigned flags;
} Member;

/* Who is in the game. */
typedef struct {
    /* The host is first. In the host's own roster, `waiting_count` more follow these `count`. */
    Member members[1 + MAX_GUESTS];
    size_t count, waiting_count;
    /* A locked game lets no more guests join. */
    bool is_locked;
    /* The share of the host's processors that its tlife process uses, in percent. */
    unsigned load;
} Roster;

/* How many of `members` are in use: the host, the guests, and those who are waiting. */
static inline size_t roster_length(const Roster *roster)
{
    return roster->count + roster->waiting_count;
}

typedef enum {
    SPEAKER_GUEST,
    SPEAKER_HOST,
    /* A notice from the program, such as "bob joined.". It has no name. */
    SPEAKER_GAME,
} Speaker;

typedef struct {
    Speaker speaker;
    Nickname name;
    char text[CHAT_SIZE];
} ChatLine;

/* The roster and the chat log. A zeroed one is empty. All of its text is printable. */
typedef struct {
    Roster roster;
    /* The number of lines ever added. `lines` is a ring buffer of the last CHAT_KEPT. */
    uint64_t line_count;
    ChatLine lines[CHAT_KEPT];
} ChatRoom;

void chat_room_add_line(ChatRoom *chat_room, const ChatLine *line);
/* Returns the line that is `age` lines before the newest, or NULL if it is not kept. */
const ChatLine *chat_room_line(const ChatRoom *chat_room, uint64_t age);
/* Updates `copy` to match `original`. Only the roster and the new lines are copied. */
void chat_room_copy_changes(ChatRoom *copy, const ChatRoom *original);

/* The host's view and speed. A guest must check the range of `scale` and `colouring` itself. */
typedef struct {
    Point centre;
    int scale, colouring;
    uint64_t colour_seed;
    Pace pace;
} HostView;

/* What the host is pointing at. The cursor is left out while it is off the host's own screen. */
typedef struct {
    bool has_cursor;
    Point cursor;
    /* RECT_NONE if nothing is selected. */
    Rect selection;
} HostPointer;

bool host_pointer_equal(const HostPointer *a, const HostPointer *b);

/* The step of the tour that the host is at. Its caption is empty while there is no tour. */
typedef struct {
    bool shows_neighbours;
    char caption[CHAT_SIZE];
} HostTour;

static inline bool tour_is_running(const HostTour *tour)
{
    return tour->caption[0] != '\0';
}

typedef enum {
    /* Kills the cell `to` if it is in state `ink`, and otherwise gives it that state. */
    STROKE_TOGGLE,
    /* A line that draws or erases, whichever the guest's last toggle did. */
    STROKE_DRAG,
    /* Lines in state `ink`. STROKE_PEN_DOWN begins an edit, and STROKE_PEN continues it. */
    STROKE_PEN_DOWN,
    STROKE_PEN,
} StrokeKind;

/* One drawing action of a guest. */
typedef struct {
    StrokeKind kind;
    Point from, to;
    /* The state to draw. */
    uint8_t ink;
} Stroke;

/* Whether the stroke is within the coordinate limits, and spans at most LONGEST_STROKE cells. */
bool stroke_is_valid(const Stroke *stroke);
