/* What a hosted game says about itself on the local network, and its DNS-SD TXT record. */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { LISTING_TEXT_SIZE = 64, MAX_LISTED_PLAYERS = 999, TXT_RECORD_SIZE = 1300 };

typedef enum {
    /* The listing names no kind of access, or one from a later release. */
    ACCESS_UNKNOWN,
    ACCESS_OPEN,
    /* There is no code, and the host lets each guest in. */
    ACCESS_ASK,
    ACCESS_CODE,
    ACCESS_LOCKED,
} GameAccess;

/* Start it zeroed, and fill in its texts with listing_set_text(). */
typedef struct {
    char title[LISTING_TEXT_SIZE], host[LISTING_TEXT_SIZE], rule[LISTING_TEXT_SIZE];
    /* This counts the host. It is 0 if the listing does not say. */
    unsigned players;
    GameAccess access;
    /* The one numeric address at which the game listens, or "" for any address of its machine. */
    char address[LISTING_TEXT_SIZE];
} GameListing;

/* Copies `text` and makes it printable. One that is too long is cut, and ends with "...". */
void listing_set_text(char field[LISTING_TEXT_SIZE], const char *text);
bool listing_equal(const GameListing *a, const GameListing *b);

/* Strings of the form KEY=VALUE, each after a byte that gives its length. */
typedef struct {
    uint8_t bytes[TXT_RECORD_SIZE];
    size_t length;
} TxtRecord;

TxtRecord listing_write(const GameListing *listing);
/*
 * Reads a stranger's record. The texts come out printable, and whatever is missing or makes no
 * sense is left zero. Returns false if the record is malformed or of another version.
 */
bool listing_read(const uint8_t *bytes, size_t length, GameListing *listing);
