/*
 * Bytes on their way to the terminal, and whether it is ready for another frame.
 *
 * Between here and the screen lie buffers, of megabytes under ssh, and a key would seem to lag by
 * all that they hold. So after a good deal of output the terminal is asked for its status, and
 * frames are skipped until it answers. One that never answers is only never waited for.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/base/clock.h"

/* Start it zeroed. */
typedef struct {
    Buffer bytes;
    /* Bytes added since the latest question, and those still to write up to its end. */
    size_t since_question, until_question;
    bool has_asked, is_waiting, gets_answers;
    Nanoseconds asked_at;
} Outbox;

void outbox_add(Outbox *outbox, const Buffer *frame, Nanoseconds now);
/* Adds the sequence (OSC 52) that puts `text` on the system clipboard. */
void outbox_add_clipboard(Outbox *outbox, const char *text);
void outbox_take_answer(Outbox *outbox);

/* When a frame may follow; NEVER while bytes wait. One that answers a key is more `urgent`. */
Nanoseconds outbox_ready_at(const Outbox *outbox, bool urgent);
/* Writes what `descriptor` takes without waiting. False if the terminal has gone. */
bool outbox_write(Outbox *outbox, int descriptor);
/* Forgets the bytes. Returns until when an answer may yet come, which must not reach the shell. */
Nanoseconds outbox_abandon(Outbox *outbox, Nanoseconds now);
