/* Queues output, and paces frames by the terminal's answers. */
#include "outbox.h"

#include "sequence.h"
#include "tlife/base/base64.h"
#include "tlife/base/number.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BYTES_PER_QUESTION = 4096 };

#define ANSWER_PATIENCE (5 * SECOND)
#define FIRST_ANSWER_PATIENCE (200 * MILLISECOND)
#define PARTING_PATIENCE SECOND

static void ask(Outbox *outbox, Nanoseconds now)
{
    buffer_add_text(&outbox->bytes, STATUS_QUESTION);
    outbox->since_question = 0;
    outbox->until_question = outbox->bytes.length;
    outbox->has_asked = outbox->is_waiting = true;
    outbox->asked_at = now;
}

void outbox_add(Outbox *outbox, const Buffer *frame, Nanoseconds now)
{
    /* The first question goes ahead of its frame, to learn sooner whether answers come. */
    if (!outbox->has_asked && outbox->since_question + frame->length >= BYTES_PER_QUESTION)
        ask(outbox, now);
    buffer_add(&outbox->bytes, frame->bytes, frame->length);
    outbox->since_question += frame->length;

    const bool answered = !outbox->is_waiting || now >= outbox->asked_at + ANSWER_PATIENCE;
    if (outbox->gets_answers && answered && outbox->since_question >= BYTES_PER_QUESTION)
        ask(outbox, now);
}

void outbox_add_clipboard(Outbox *outbox, const char *text)
{
    /* A multiple of three bytes needs no padding, so the pieces can be joined. */
    enum { PIECE_SIZE = 3 * 256 };
    const size_t length = strlen(text);
    buffer_add_text(&outbox->bytes, "\033]52;c;");
    for (size_t at = 0; at < length; at += PIECE_SIZE) {
        char digits[BASE64_DIGITS(PIECE_SIZE) + 3];
        base64_encode(text + at, MIN(length - at, PIECE_SIZE), digits);
        buffer_add_text(&outbox->bytes, digits);
    }
    buffer_add_char(&outbox->bytes, '\a');
}

void outbox_take_answer(Outbox *outbox)
{
    outbox->gets_answers = outbox->has_asked;
    outbox->is_waiting = false;
}

Nanoseconds outbox_ready_at(const Outbox *outbox, bool urgent)
{
    if (outbox->bytes.length > 0)
        return NEVER;
    if (!outbox->gets_answers || !outbox->is_waiting ||
        (urgent && outbox->since_question < BYTES_PER_QUESTION))
        return 0;
    return outbox->asked_at + ANSWER_PATIENCE;
}

bool outbox_write(Outbox *outbox, int descriptor)
{
    if (outbox->bytes.length == 0)
        return true;
    const ssize_t written = write(descriptor, outbox->bytes.bytes, outbox->bytes.length);
    if (written < 0)
        return errno == EAGAIN || errno == EINTR;
    buffer_consume(&outbox->bytes, (size_t)written);
    outbox->until_question -= MIN(outbox->until_question, (size_t)written);
    return true;
}

Nanoseconds outbox_abandon(Outbox *outbox, Nanoseconds now)
{
    const bool expected = outbox->is_waiting && outbox->until_question == 0;
    buffer_clear(&outbox->bytes);
    outbox->has_asked &= outbox->gets_answers || outbox->until_question == 0;
    outbox->is_waiting = false;
    outbox->until_question = 0;
    if (!expected)
        return 0;
    return outbox->gets_answers ? now + PARTING_PATIENCE : outbox->asked_at + FIRST_ANSWER_PATIENCE;
}
