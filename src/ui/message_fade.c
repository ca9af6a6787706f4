/* Times how long messages are shown. */
#include "message_fade.h"

#include "tlife/base/number.h"

#include <string.h>

#define LEAST_TIME (3 * SECOND)
#define TIME_PER_BYTE (40 * MILLISECOND)
#define FAINT_TIME SECOND

/* How long the messages on show take to read, or 0 if one of them must stay until a key. */
static Nanoseconds reading_time(const MessageLog *log)
{
    Nanoseconds time = LEAST_TIME;
    for (size_t age = 0; age < MIN(message_count_shown(log), MESSAGES_KEPT); age++) {
        const Message *message = message_at(log, age);
        if (message->level >= MESSAGE_ALERT)
            return 0;
        time += (Nanoseconds)strlen(message->text) * TIME_PER_BYTE;
    }
    return time;
}

void message_fade_update(MessageFade *fade, MessageLog *log, Nanoseconds now)
{
    if (fade->additions_seen != log->additions) {
        const Nanoseconds time = reading_time(log);
        *fade = (MessageFade){log->additions, .due = time ? now + time : 0};
    }
    if (fade->due && now >= fade->due && !fade->is_faint) {
        fade->is_faint = true;
        fade->due += FAINT_TIME;
    }
    if (fade->due && now >= fade->due)
        message_dismiss_all(log);
    if (message_count_shown(log) == 0)
        *fade = (MessageFade){.additions_seen = log->additions};
}

Nanoseconds message_fade_deadline(const MessageFade *fade)
{
    return fade->due ? fade->due : NEVER;
}
