/* Invitation codes, from which the TLS key is derived. An empty Invite stands for a public game. */
#pragma once

#include "tlife/base/error.h"

enum {
    /* The length of a random code. Each character carries five bits. */
    INVITE_LENGTH = 26,
    INVITE_SIZE = 128 + 1
};

typedef struct {
    char text[INVITE_SIZE];
} Invite;

/* Makes a random code. */
bool invite_make(Invite *invite, Error *error);
/* Reads a typed code of letters, digits, dashes and underscores. White space is ignored. */
bool invite_parse(const char *text, Invite *invite, Error *error);
/*
 * The form of the code that the key is derived from: lower case, without dashes or underscores, and
 * with 'o' replaced by '0', and 'i' and 'l' by '1'.
 */
Invite invite_canonical(const Invite *invite);
