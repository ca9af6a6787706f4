/* Queues output, and paces frames by the terminal's answers. */
#include "outbox.h"

#include "sequence.h"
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
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = strlen(text);
    buffer_add_text(&outbox->bytes, "\033]52;c;");
    for (size_t at = 0; at < length; at += 3) {
        const size_t count = MIN(length - at, 3);
        uint32_t bits = 0;
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)text[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        buffer_add(&outbox->bytes, group, sizeof group);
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
