/* Fuzzes the input decoder. Its events must be valid, and the same however the bytes are split. */
#include "target.h"

#include "term/decoder.h"

#include <inttypes.h>
#include <string.h>

static void log_event(void *context, const Event *event)
{
    Buffer *log = context;
    switch (event->kind) {
    case EVENT_KEY:
        REQUIRE((event->key & ~(Key)KEY_MODIFIERS) <= K_LAST);
        buffer_printf(log, "key %" PRIu32 "\n", event->key);
        break;
    case EVENT_MOUSE:
        REQUIRE(event->mouse.action <= MOUSE_WHEEL_DOWN && event->mouse.button <= BUTTON_RIGHT);
        REQUIRE(event->mouse.x >= 0 && event->mouse.y >= 0);
        buffer_printf(log, "mouse %d %d %d %d\n", (int)event->mouse.action,
                      (int)event->mouse.button, event->mouse.x, event->mouse.y);
        break;
    case EVENT_PASTE:
        REQUIRE(event->paste.bytes);
        buffer_printf(log, "paste %zu\n", event->paste.length);
        buffer_add(log, event->paste.bytes, event->paste.length);
        break;
    }
}

static Buffer decode(const char *bytes, size_t length, size_t piece, bool with_timeouts)
{
    Buffer log = {0};
    InputDecoder decoder = {
        .handle = log_event, .context = &log, .keys = {.keypad_mode = length % 2}};
    for (size_t at = 0; at < length; at += piece) {
        decoder_feed(&decoder, bytes + at, piece < length - at ? piece : length - at);
        if (with_timeouts && decoder_timeout(&decoder) != NEVER)
            decoder_expire(&decoder);
    }
    /* A limited number of timeouts must leave the decoder waiting for nothing. */
    for (int waits = 0; decoder_timeout(&decoder) != NEVER; waits++) {
        REQUIRE(waits < SEQUENCE_LIMIT);
        decoder_expire(&decoder);
    }
    decoder_free(&decoder);
    return log;
}

bool fuzz_terminal(const char *name, const char *bytes, size_t length)
{
    (void)name;
    Buffer whole = decode(bytes, length, length, false), bytewise = decode(bytes, length, 1, false),
           with_pauses = decode(bytes, length, 1 + length % 7, true);
    REQUIRE(whole.length == bytewise.length &&
            memcmp(buffer_text(&whole), buffer_text(&bytewise), whole.length) == 0);
    const bool had_events = whole.length > 0;
    buffer_free(&whole);
    buffer_free(&bytewise);
    buffer_free(&with_pauses);
    return had_events;
}
