/* The messages of the protocol in man/tlife-protocol.7, and their conversion to and from bytes. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/life/sample.h"
#include "tlife/net/game.h"

enum {
    PROTOCOL_VERSION = 1,
    HEADER_SIZE = 4,
    /* The maximum size of a message body from a guest, and from the host. */
    GUEST_BODY_LIMIT = 512,
    HOST_BODY_LIMIT = 2048,

    TOKEN_SIZE = 16,
    /* Frames and copies of the universe are sent in pieces of up to this many bytes. */
    PIECE_SIZE = 1024,
    /* A stamp's pieces are smaller, to fit in a guest's message. */
    STAMP_PIECE_SIZE = 500,
    /* The most pieces, and the most whole frames, that may be sent and not yet acknowledged. */
    MAX_PIECES_AHEAD = 64,
    MAX_FRAMES_AHEAD = 2,
    /* The maximum size in bytes of a copy of the universe. */
    COPY_LIMIT = 32 << 20
};

/* How much of the protocol one end knows. Each revision adds to the one before. */
typedef enum {
    REVISION_BASIC,
    /* Every family of rules. */
    REVISION_ALL_RULES,
    /* STATUS, POINTER, TOUR, STAMP_PIECE and UNDO. */
    REVISION_POINTER_AND_STAMPS,
    REVISION_LATEST = REVISION_POINTER_AND_STAMPS
} ProtocolRevision;

typedef enum {
    /* The messages that a guest sends. */
    PACKET_HELLO = 1,
    PACKET_VIEW,
    PACKET_ACK,
    PACKET_SAY,
    PACKET_STROKE,
    PACKET_ASK_ROSTER,
    PACKET_ASK_COPY,
    PACKET_STAMP_PIECE,
    PACKET_UNDO,

    /* The messages that the host sends. */
    PACKET_WELCOME = 64,
    PACKET_BYE,
    PACKET_ROSTER,
    PACKET_LINE,
    PACKET_HOST_VIEW,
    PACKET_FRAME_PIECE,
    PACKET_COPY,
    PACKET_COPY_PIECE,
    PACKET_STATUS,
    PACKET_POINTER,
    PACKET_TOUR,
} PacketType;

typedef enum {
    BYE_CLOSED,
    BYE_LOCKED,
    BYE_FULL,
    BYE_BANNED,
    BYE_KICKED,
    BYE_PROTOCOL_ERROR,
    BYE_FLOOD,
    BYE_COUNT
} ByeReason;

typedef enum {
    COPY_FOLLOWS,
    COPY_TOO_LARGE,
    COPY_FAILED,
} CopyOutcome;

/* Random bytes that identify a user across games. */
typedef struct {
    uint8_t bytes[TOKEN_SIZE];
} GuestToken;

typedef struct {
    GuestToken token;
    Nickname name;
} Hello;

typedef struct {
    /* A first piece discards an unfinished frame. Stamps use only `is_last`, copies neither. */
    bool is_first, is_last;
    size_t length;
    uint8_t bytes[PIECE_SIZE];
} Piece;

/* The host's answer to a request for a copy. `serial` is the number of that request. */
typedef struct {
    uint64_t serial;
    CopyOutcome outcome;
    uint64_t size, generation;
} CopyHeader;

typedef struct {
    /* The latest ProtocolRevision that the host knows, which may be past those named here. */
    unsigned revision;
    /* Whether this guest has yet to be let in. */
    bool is_waiting;
    bool is_suspended;
} HostStatus;

typedef struct {
    PacketType type;
    union {
        Hello hello;
        SampleWindow window;
        /* The number of pieces for PACKET_ACK, or the serial number for PACKET_ASK_COPY. */
        uint64_t number;
        char text[CHAT_SIZE];
        Stroke stroke;
        Nickname name;
        ByeReason reason;
        Roster roster;
        ChatLine line;
        HostView view;
        Piece piece;
        CopyHeader copy;
        HostStatus status;
        HostPointer pointer;
        HostTour tour;
    };
} Packet;

/* Appends the packet's bytes. When out of memory, it sets `out->failed`. */
void packet_write(Buffer *out, Packet packet);

/* Assembles packets from bytes that may be split anywhere. Zero it, and set `from_host`. */
typedef struct {
    bool from_host;
    size_t length;
    uint8_t bytes[HEADER_SIZE + HOST_BODY_LIMIT];
} PacketReader;

typedef enum {
    READ_INCOMPLETE,
    READ_PACKET,
    /* After either of these results, the reader cannot be used again. */
    READ_OTHER_VERSION,
    READ_MALFORMED,
} PacketReadResult;

/*
 * Consumes input up to the end of the next packet, advancing *bytes. If it returns READ_PACKET,
 * every field of *packet has been checked to be in range.
 */
PacketReadResult packet_read(PacketReader *reader, const char **bytes, const char *end,
                             Packet *packet);
