/* What a host can do about guests. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/net/company.h"

typedef enum {
    VERDICT_MUTE,
    VERDICT_VOICE,
    /* The right to draw. */
    VERDICT_ALLOW,
    VERDICT_DENY,
    VERDICT_KICK,
    VERDICT_BAN,
    VERDICT_UNBAN,
} Verdict;

/* In place of a name. Nobody can be called this. */
#define EVERYONE "all"
