/* Fades out the messages on the screen once there has been time to read them. Errors stay. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/message_log.h"

/* Start it zeroed. */
typedef struct {
    /* The `additions` of the log when it was last looked at. */
    uint64_t additions_seen;
    /* When the messages turn faint or, if they have, when they go. It is 0 if they stay. */
    Nanoseconds due;
    bool is_faint;
} MessageFade;

/* Call it after anything that may have added a message, and at message_fade_deadline(). */
void message_fade_update(MessageFade *fade, MessageLog *log, Nanoseconds now);
Nanoseconds message_fade_deadline(const MessageFade *fade);
