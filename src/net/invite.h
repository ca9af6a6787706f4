/* Invitation codes. Where one is taken, "" stands for a public game. */
#pragma once

#include "tlife/base/error.h"

enum {
    /* Five bits a character. */
    INVITE_LENGTH = 26,
    INVITE_SIZE = 128 + 1
};

typedef struct {
    char text[INVITE_SIZE];
} Invite;

bool invite_make(Invite *invite, Error *error);
/* Keeps a code that someone typed, if it is letters, digits and dashes. Spaces are dropped. */
bool invite_parse(const char *text, Invite *invite, Error *error);
/* The spelling that the key is made from: no case or dashes, and look-alikes made one. */
Invite invite_canonical(const Invite *invite);
