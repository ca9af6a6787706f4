/* The actions that a host can take against or for a guest. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/game.h"

typedef enum {
    /* Lets a waiting guest in. */
    MODERATION_ADMIT,
    MODERATION_MUTE,
    /* Lifts a mute. */
    MODERATION_VOICE,
    /* These grant and withdraw the right to draw. */
    MODERATION_ALLOW,
    MODERATION_DENY,
    MODERATION_KICK,
    MODERATION_BAN,
    MODERATION_UNBAN,
} Moderation;

/* Stands for all guests in place of a name. No guest can have this name. */
#define EVERYONE "all"
