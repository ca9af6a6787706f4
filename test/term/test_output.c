/* The way out: the spool, the pacing of frames, and the clipboard. */
#include "support/harness.h"
#include "term/outbox.h"
#include "term/sequence.h"
#include "term/spool.h"
#include "tlife/base/memory.h"
#include "tlife/base/thread.h"

#include <fcntl.h>
#include <unistd.h>

static Outbox outbox;

static void add_frame(size_t length, Nanoseconds now)
{
    Buffer frame = {0};
    buffer_printf(&frame, "%*s", (int)length, "");
    outbox_add(&outbox, &frame, now);
    buffer_free(&frame);
}

/* Returns whether the terminal was asked for its status. */
static bool send_frame(size_t length, Nanoseconds now)
{
    add_frame(length, now);
    const bool asks = strstr(buffer_text(&outbox.bytes), STATUS_QUESTION) != NULL;
    const int sink = open("/dev/null", O_WRONLY);
    ck_assert(outbox_write(&outbox, sink));
    close(sink);
    return asks;
}

TEST(a_terminal_that_never_answers_is_asked_once_and_not_waited_for)
{
    ck_assert(!send_frame(100, SECOND) && send_frame(9000, SECOND));
    ck_assert(!send_frame(9000, 60 * SECOND));
    ck_assert_int_eq(outbox_ready_at(&outbox, false), 0);
    ck_assert(outbox_abandon(&outbox, 60 * SECOND) < 60 * SECOND);
}

TEST(frames_wait_for_an_answer_but_a_key_does_not)
{
    send_frame(9000, SECOND);
    outbox_take_answer(&outbox);
    ck_assert(send_frame(9000, SECOND));
    const Nanoseconds ready = outbox_ready_at(&outbox, false);
    ck_assert(ready > SECOND && ready != NEVER);
    ck_assert_int_eq(outbox_ready_at(&outbox, true), 0);

    ck_assert(!send_frame(9000, SECOND));
    ck_assert_int_eq(outbox_ready_at(&outbox, true), ready);
    outbox_take_answer(&outbox);
    ck_assert_int_eq(outbox_ready_at(&outbox, false), 0);
}

TEST_EACH(on_leaving_only_a_question_that_was_sent_is_waited_for, 2)
{
    send_frame(9000, SECOND);
    outbox_take_answer(&outbox);
    if (_i)
        send_frame(9000, SECOND);
    else
        add_frame(9000, SECOND);
    ck_assert_int_eq(outbox_abandon(&outbox, SECOND) > SECOND, _i);
}

TEST(a_full_line_holds_frames_back_and_a_closed_one_is_lost)
{
    WakePipe line;
    Error error;
    assert_ok(wake_pipe_open(&line, &error), error);
    add_frame(4 << 20, SECOND);
    ck_assert(outbox_write(&outbox, line.writable) && outbox_write(&outbox, line.writable));
    ck_assert(outbox_ready_at(&outbox, true) == NEVER);
    wake_pipe_close(&line);
    ck_assert(!outbox_write(&outbox, line.writable));
}

static const char *const encodings[][2] = {
    {"", "\033]52;c;\a"},
    {"o", "\033]52;c;bw==\a"},
    {"o!", "\033]52;c;byE=\a"},
    {"3o!", "\033]52;c;M28h\a"},
    {"\xff\xfe\xfd\n", "\033]52;c;//79Cg==\a"},
};

TEST_EACH(the_clipboard_is_sent_in_base64, LENGTH(encodings))
{
    outbox_add_clipboard(&outbox, encodings[_i][0]);
    ck_assert_str_eq(buffer_text(&outbox.bytes), encodings[_i][1]);
}

TEST(the_spool_keeps_more_than_a_pipe_holds_in_order)
{
    Error error;
    Spool *spool = spool_open(&error);
    assert_ok(spool, error);
    Buffer expected = {0}, collected = {0};
    for (int i = 1; i <= 200000; i++) {
        fprintf(spool_stream(spool), "%d ", i);
        buffer_printf(&expected, "%d ", i);
        if (i % 50000 == 0)
            spool_collect(spool, &collected);
    }
    ck_assert(strcmp(buffer_text(&collected), buffer_text(&expected)) == 0);
    spool_close(spool);
    buffer_free(&expected);
    buffer_free(&collected);
}
