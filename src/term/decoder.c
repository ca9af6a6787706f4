/*
 * Splits terminal input into characters, escape sequences, control strings and bracketed pastes.
 *
 * A terminal's reply starts with Esc and other characters that the user may also type. So they are
 * held back until the reply is complete, and are reported as keys if it turns out not to be one.
 */
#include "decoder.h"

#include "tlife/base/text.h"

#include <string.h>

enum {
    CTRL_C = 0x03,
    /* An unfinished sequence of up to this length, such as "Esc [ [", may be typed keys. */
    TYPED_LENGTH = 3
};

#define ESCAPE_TIMEOUT (25 * MILLISECOND)
#define STRING_TIMEOUT (250 * MILLISECOND)
#define SEQUENCE_TIMEOUT (500 * MILLISECOND)
#define REPLY_TIMEOUT SECOND
#define PASTE_TIMEOUT (2 * SECOND)

static void send_key(const InputDecoder *decoder, Key key)
{
    decoder->handle(decoder->context, &(Event){.kind = EVENT_KEY, .key = key});
}

static Key key_of(uint8_t byte)
{
    switch (byte) {
    case '\r':
    case '\n':
        return K_ENTER;
    case '\t':
        return K_TAB;
    case '\b':
    case DELETE:
        return K_BACKSPACE;
    case ESCAPE:
        return K_ESCAPE;
    case 0:
        return KEY_WITH_CTRL | ' ';
    default:
        return byte >= ' ' ? byte : KEY_WITH_CTRL | (byte + (byte < ESCAPE ? 0x60U : 0x40U));
    }
}

static void send_pending_as_keys(InputDecoder *decoder)
{
    while (decoder->sent < decoder->length)
        send_key(decoder, key_of(decoder->pending[decoder->sent++]));
}

static void forget_pending(InputDecoder *decoder)
{
    decoder->length = decoder->sent = 0;
}

static bool may_start_paste(const InputDecoder *decoder)
{
    return decoder->length <= strlen(PASTE_START) &&
           memcmp(decoder->pending, PASTE_START, decoder->length) == 0;
}

static void keep_pasted(InputDecoder *decoder, const void *bytes, size_t length)
{
    if (length > PASTE_LIMIT - decoder->paste.length || decoder->paste.failed) {
        decoder->overflowed = true;
        buffer_free(&decoder->paste);
    }
    if (!decoder->overflowed)
        buffer_add(&decoder->paste, bytes, length);
}

static void end_paste(InputDecoder *decoder)
{
    decoder->pasting = decoder->stalled = decoder->overflowed = false;
    decoder->end_matched = 0;
    buffer_free(&decoder->paste);
}

static void send_paste(InputDecoder *decoder)
{
    Event event = {.kind = EVENT_PASTE, .paste = {NULL, 0}};
    if (!decoder->overflowed && !decoder->paste.failed)
        event.paste = (Paste){buffer_text(&decoder->paste), decoder->paste.length};
    decoder->handle(decoder->context, &event);
    end_paste(decoder);
}

/* Handles bytes inside a paste. Returns how many it consumed, which may be none. */
static size_t feed_paste(InputDecoder *decoder, const uint8_t *bytes, size_t length)
{
    /* Ctrl-C cancels a paste whose end marker never arrives. */
    if (decoder->stalled && bytes[0] == CTRL_C) {
        end_paste(decoder);
        return 0;
    }
    decoder->stalled = false;
    if (bytes[0] == (uint8_t)PASTE_END[decoder->end_matched]) {
        if (++decoder->end_matched == strlen(PASTE_END))
            send_paste(decoder);
        return 1;
    }
    const uint8_t *escape = memchr(bytes, ESCAPE, length);
    const size_t plain = escape ? (size_t)(escape - bytes) : length;
    keep_pasted(decoder, PASTE_END, decoder->end_matched);
    keep_pasted(decoder, bytes, plain);
    decoder->end_matched = 0;
    return plain;
}

/*
 * The feed functions below return true if they consumed `byte`. They return false if it only ended
 * the pending bytes, and has to be fed again.
 */

static bool feed_sequence(InputDecoder *decoder, uint8_t byte)
{
    if (decoder->length == SEQUENCE_LIMIT && decoder->sent) {
        send_pending_as_keys(decoder);
        forget_pending(decoder);
        return false;
    }
    /* An overlong sequence keeps only its start and its last byte. A '?' makes it ignored. */
    if (decoder->length == SEQUENCE_LIMIT)
        decoder->pending[--decoder->length - 1] = '?';
    decoder->pending[decoder->length++] = byte;

    if (control_string_starts(decoder->pending, decoder->length))
        return true;

    Event event;
    SequenceKind kind = sequence_read(&decoder->keys, decoder->pending, decoder->length, &event);
    if (kind == SEQUENCE_PARTIAL)
        return true;
    if (kind == SEQUENCE_REPORT)
        graphics_replies_read(&decoder->graphics, decoder->pending, decoder->length);
    /* Once the Esc has been reported as a key, only pastes and replies are recognised. */
    if (decoder->sent && (kind == SEQUENCE_EVENT || kind == SEQUENCE_IGNORED))
        kind = SEQUENCE_TYPED;
    decoder->length--;
    if (kind == SEQUENCE_TYPED && (decoder->length <= TYPED_LENGTH || decoder->sent))
        send_pending_as_keys(decoder);
    forget_pending(decoder);
    decoder->pasting = kind == SEQUENCE_PASTE_START;
    decoder->status_replies += kind == SEQUENCE_STATUS;
    if (kind == SEQUENCE_EVENT)
        decoder->handle(decoder->context, &event);
    return kind != SEQUENCE_TYPED;
}

static bool feed_character(InputDecoder *decoder, uint8_t byte)
{
    if ((byte & 0xC0) != 0x80) {
        forget_pending(decoder);
        return false;
    }
    const uint8_t lead = decoder->pending[0];
    decoder->pending[decoder->length++] = byte;
    if (decoder->length == (lead >= 0xF0 ? 4U : lead >= 0xE0 ? 3U : 2U)) {
        decoder->pending[decoder->length] = '\0';
        const char *text = (const char *)decoder->pending;
        const uint32_t character = utf8_next(&text);
        forget_pending(decoder);
        if (character != REPLACEMENT_CHARACTER && text_is_printable(character))
            send_key(decoder, character);
    }
    return true;
}

/* Feeds a byte while no escape sequence is pending. */
static bool feed_text(InputDecoder *decoder, uint8_t byte)
{
    if (decoder->length > 0)
        return feed_character(decoder, byte);
    if (byte == ESCAPE || byte >= 0xC0)
        decoder->pending[decoder->length++] = byte;
    else if (byte < 0x80)
        send_key(decoder, key_of(byte));
    return true;
}

static bool has_pending_string(const InputDecoder *decoder)
{
    return control_string_starts(decoder->pending, decoder->length);
}

static bool has_pending_reply(const InputDecoder *decoder)
{
    return decoder->length >= STRING_LIMIT - 1 ||
           control_string_is_reply(decoder->pending, decoder->length);
}

/*
 * Gives up on an unfinished control string, and reports it as typed keys unless it is a reply. An
 * Esc at its end may start another sequence, so it stays pending.
 */
static void abandon_string(InputDecoder *decoder)
{
    uint8_t held[STRING_LIMIT];
    const size_t length = decoder->length;
    memcpy(held, decoder->pending, length);
    size_t next = decoder->sent;
    if (has_pending_reply(decoder))
        next = length - (held[length - 1] == ESCAPE);
    forget_pending(decoder);
    for (; next < 2; next++)
        send_key(decoder, key_of(held[next]));
    while (next < length)
        next += feed_text(decoder, held[next]);
}

static bool feed_string(InputDecoder *decoder, uint8_t byte)
{
    /* An overlong string keeps only its start and its last two bytes. */
    if (decoder->length == STRING_LIMIT)
        decoder->pending[--decoder->length - 1] = decoder->pending[STRING_LIMIT - 1];
    decoder->pending[decoder->length++] = byte;
    const StringStatus status = control_string_read(decoder->pending, decoder->length);
    if (status == STRING_COMPLETE) {
        control_string_read_background(decoder->pending, decoder->length, &decoder->background,
                                       &decoder->background_rgb);
        graphics_replies_read(&decoder->graphics, decoder->pending, decoder->length);
        forget_pending(decoder);
    }
    if (status != STRING_INTERRUPTED)
        return true;
    decoder->length--;
    abandon_string(decoder);
    return false;
}

static bool feed_byte(InputDecoder *decoder, uint8_t byte)
{
    if (decoder->length == 0 || decoder->pending[0] != ESCAPE)
        return feed_text(decoder, byte);
    return has_pending_string(decoder) ? feed_string(decoder, byte) : feed_sequence(decoder, byte);
}

void decoder_feed(InputDecoder *decoder, const void *bytes, size_t length)
{
    const uint8_t *input = bytes;
    for (size_t used = 0; used < length;)
        used += decoder->pasting ? feed_paste(decoder, input + used, length - used)
                                 : feed_byte(decoder, input[used]);
}

static bool looks_typed(const InputDecoder *decoder)
{
    const bool brackets = decoder->length == TYPED_LENGTH && decoder->pending[2] == '[';
    return decoder->length < TYPED_LENGTH || brackets || decoder->sent > 0;
}

Nanoseconds decoder_timeout(const InputDecoder *decoder)
{
    if (decoder->pasting)
        return decoder->stalled ? NEVER : PASTE_TIMEOUT;
    if (decoder->sent == decoder->length || decoder->pending[0] != ESCAPE)
        return NEVER;
    if (has_pending_string(decoder) && has_pending_reply(decoder))
        return REPLY_TIMEOUT;
    if (looks_typed(decoder))
        return ESCAPE_TIMEOUT;
    if (has_pending_string(decoder))
        return STRING_TIMEOUT;
    return may_start_paste(decoder) ? NEVER : SEQUENCE_TIMEOUT;
}

void decoder_expire(InputDecoder *decoder)
{
    if (decoder_timeout(decoder) == NEVER)
        return;
    if (decoder->pasting) {
        decoder->stalled = true;
        return;
    }
    if (has_pending_string(decoder) && decoder->length > 2)
        abandon_string(decoder);
    if (decoder->length == 0 || decoder->pending[0] != ESCAPE)
        return;
    if (looks_typed(decoder) || decoder->length == TYPED_LENGTH)
        send_pending_as_keys(decoder);
    /* The rest of a paste or of a reply may only be late, so its start is remembered. */
    if (!may_start_paste(decoder) && !has_pending_string(decoder))
        forget_pending(decoder);
}

void decoder_free(InputDecoder *decoder)
{
    end_paste(decoder);
}
