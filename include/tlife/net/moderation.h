/* What a host can do about guests. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/game.h"

typedef enum {
    MODERATION_MUTE,
    MODERATION_VOICE,
    /* The right to draw. */
    MODERATION_ALLOW,
    MODERATION_DENY,
    MODERATION_KICK,
    MODERATION_BAN,
    MODERATION_UNBAN,
} Moderation;

/* In place of a name. Nobody can be called this. */
#define EVERYONE "all"
