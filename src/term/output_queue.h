/*
 * The queue of bytes for the terminal, with flow control that says when to send another frame.
 *
 * The buffers between the program and the screen can hold megabytes under ssh, and the response to
 * a key would wait behind all of that. So after a few kilobytes of output the queue asks the
 * terminal for its status, and frames are skipped until the reply comes. A terminal that never
 * replies is never waited for.
 *
 * An image can take far longer than that to arrive. So the queue also measures the terminal's
 * speed, and says how much of an image a frame may carry.
 */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/base/clock.h"

/* A zeroed queue is empty. The owner frees `bytes`. */
typedef struct {
    Buffer bytes;
    /* The bytes added since the last status request, and those left to write up to its end. */
    size_t since_request, until_request;
    /* Whether a request was ever made, whether one is unanswered, and whether replies come. */
    bool has_requested, is_waiting, gets_replies;
    Nanoseconds requested_at;
    /* How many bytes are being timed, or 0. */
    size_t timed_bytes;
    /* When those were added, and the shortest time that any reply has taken. */
    Nanoseconds timed_from, latency;
    /* What the terminal can take in without delaying a key noticeably, or 0 if not yet known. */
    size_t budget;
} OutputQueue;

/* Appends a frame, and a status request if one is due. */
void output_queue_add(OutputQueue *queue, const Buffer *frame, Nanoseconds now);
/*
 * Adds a query, and then a status request. Terminals reply in order, so on exit the wait for the
 * status also covers the reply to the query, which may never come.
 */
void output_queue_add_query(OutputQueue *queue, const char *query, Nanoseconds now);
/* Adds the sequence (OSC 52) that puts `text` on the system clipboard. */
void output_queue_add_clipboard(OutputQueue *queue, const char *text);
/* Records that the terminal has replied to a status request. */
void output_queue_note_reply(OutputQueue *queue, Nanoseconds now);
/* How many bytes of images the next frame may have. It is 0 while the terminal is still busy. */
size_t output_queue_image_budget(const OutputQueue *queue, Nanoseconds now);

/*
 * The earliest time for the next frame, or NEVER while bytes are still queued. An `urgent` frame,
 * which is one that responds to the user, need not wait for a reply unless much was sent since the
 * request.
 */
Nanoseconds output_queue_ready_at(const OutputQueue *queue, bool urgent);
/*
 * Writes as much as `descriptor` accepts without blocking. Returns false if the terminal is gone.
 */
bool output_queue_write(OutputQueue *queue, int descriptor, Nanoseconds now);
/*
 * Discards the queued bytes. Returns the time until which a status reply may still arrive, or 0.
 * Before it exits, the caller should read input until then, or the reply would go to the shell.
 */
Nanoseconds output_queue_discard(OutputQueue *queue, Nanoseconds now);
