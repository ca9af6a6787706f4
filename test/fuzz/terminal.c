/* Fuzzes terminal input: the events are well formed, and the same however the bytes are split. */
#include "target.h"

#include "term/decoder.h"

#include <inttypes.h>
#include <string.h>

static void note_event(void *context, const Event *event)
{
    Buffer *notes = context;
    switch (event->kind) {
    case EVENT_KEY:
        REQUIRE((event->key & ~(Key)KEY_MODIFIERS) <= K_LAST);
        buffer_printf(notes, "key %" PRIu32 "\n", event->key);
        break;
    case EVENT_MOUSE:
        REQUIRE(event->mouse.action <= MOUSE_WHEEL_DOWN && event->mouse.button <= BUTTON_RIGHT);
        REQUIRE(event->mouse.x >= 0 && event->mouse.y >= 0);
        buffer_printf(notes, "mouse %d %d %d %d\n", (int)event->mouse.action,
                      (int)event->mouse.button, event->mouse.x, event->mouse.y);
        break;
    case EVENT_PASTE:
        REQUIRE(event->paste.bytes);
        buffer_printf(notes, "paste %zu\n", event->paste.length);
        buffer_add(notes, event->paste.bytes, event->paste.length);
        break;
    }
}

static Buffer decode(const char *bytes, size_t length, size_t piece, bool with_silences)
{
    Buffer notes = {0};
    Decoder decoder = {.handle = note_event, .context = &notes};
    for (size_t at = 0; at < length; at += piece) {
        decoder_feed(&decoder, bytes + at, piece < length - at ? piece : length - at);
        if (with_silences && decoder_patience(&decoder) != NEVER)
            decoder_expire(&decoder);
    }
    /* Silence must bring it to rest. */
    for (int waits = 0; decoder_patience(&decoder) != NEVER; waits++) {
        REQUIRE(waits < SEQUENCE_LIMIT);
        decoder_expire(&decoder);
    }
    decoder_free(&decoder);
    return notes;
}

bool fuzz_terminal(const char *name, const char *bytes, size_t length)
{
    (void)name;
    Buffer whole = decode(bytes, length, length, false), singly = decode(bytes, length, 1, false),
           halting = decode(bytes, length, 1 + length % 7, true);
    REQUIRE(whole.length == singly.length &&
            memcmp(buffer_text(&whole), buffer_text(&singly), whole.length) == 0);
    const bool had_events = whole.length > 0;
    buffer_free(&whole);
    buffer_free(&singly);
    buffer_free(&halting);
    return had_events;
}
