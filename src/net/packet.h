/* The messages of man/tlife-protocol.7, to and from bytes. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/life/sample.h"
#include "tlife/net/game.h"

enum {
    PROTOCOL_VERSION = 1,
    HEADER_SIZE = 4,
    /* The longest bodies. */
    GUEST_BODY_LIMIT = 512,
    HOST_BODY_LIMIT = 2048,

    TOKEN_SIZE = 16,
    PIECE_SIZE = 1024,
    /* What may be sent and not yet acknowledged. */
    MOST_PIECES_AHEAD = 64,
    MOST_FRAMES_AHEAD = 2,
    COPY_LIMIT = 32 << 20
};

typedef enum {
    PACKET_HELLO = 1,
    PACKET_VIEW,
    PACKET_ACK,
    PACKET_SAY,
    PACKET_STROKE,
    PACKET_ASK_ROSTER,
    PACKET_ASK_COPY,

    /* From here on they are the host's. */
    PACKET_WELCOME = 64,
    PACKET_BYE,
    PACKET_ROSTER,
    PACKET_LINE,
    PACKET_HOST_VIEW,
    PACKET_FRAME_PIECE,
    PACKET_COPY,
    PACKET_COPY_PIECE,
} PacketType;

typedef enum {
    BYE_CLOSED,
    BYE_LOCKED,
    BYE_FULL,
    BYE_BANNED,
    BYE_KICKED,
    BYE_BREACH,
    BYE_FLOOD,
    BYE_COUNT
} ByeReason;

typedef enum {
    COPY_FOLLOWS,
    COPY_TOO_LARGE,
    COPY_FAILED,
} CopyOutcome;

typedef struct {
    uint8_t bytes[TOKEN_SIZE];
} Token;

typedef struct {
    Token token;
    Nickname name;
} Hello;

typedef struct {
    /* Of a frame only. A first piece drops any frame that is unfinished. */
    bool is_first, is_last;
    size_t length;
    uint8_t bytes[PIECE_SIZE];
} Piece;

typedef struct {
    uint64_t serial;
    CopyOutcome outcome;
    uint64_t size, generation;
} CopyHead;

typedef struct {
    PacketType type;
    union {
        Hello hello;
        SampleWindow window;
        /* Of pieces acknowledged, or the serial of a copy. */
        uint64_t number;
        char text[CHAT_SIZE];
        Stroke stroke;
        Nickname name;
        ByeReason reason;
        Roster roster;
        ChatLine line;
        HostView view;
        Piece piece;
        CopyHead copy;
    };
} Packet;

void packet_write(Buffer *out, Packet packet);

/* Gathers packets from bytes that may be split anywhere. Start it zeroed but for `from_host`. */
typedef struct {
    bool from_host;
    size_t length;
    uint8_t bytes[HEADER_SIZE + HOST_BODY_LIMIT];
} Inbox;

typedef enum {
    INBOX_EMPTY,
    INBOX_PACKET,
    /* After these two the inbox is of no more use. */
    INBOX_OTHER_VERSION,
    INBOX_MALFORMED,
} InboxResult;

/* Takes from *bytes as far as the end of the next packet, whose every field is then in range. */
InboxResult inbox_take(Inbox *inbox, const char **bytes, const char *end, Packet *packet);
