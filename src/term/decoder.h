/* Turns the bytes that a terminal sends into events. It reads no clock and no descriptor. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/base/clock.h"
#include "tlife/input/event.h"

enum { PASTE_LIMIT = 64 << 20, SEQUENCE_LIMIT = 48 };

/* Start it zeroed, but for `handle` and `context`. */
typedef struct {
    EventHandler *handle;
    void *context;
    /* How many answers to STATUS_QUESTION have come. */
    uint64_t answers;

    /* An unfinished sequence or character. The first `sent` bytes have gone out as keys. */
    uint8_t pending[SEQUENCE_LIMIT];
    size_t length, sent;

    bool pasting, stalled, overflowed;
    Buffer paste;
    /* How much of PASTE_END the latest bytes are. */
    size_t ending;
} Decoder;

/* The events do not depend on how the bytes are split between calls. */
void decoder_feed(Decoder *decoder, const void *bytes, size_t length);
/* How long a silence must last before decoder_expire() is due; NEVER if none matters. */
Nanoseconds decoder_patience(const Decoder *decoder);
/* Decides that what is unfinished was typed, such as a lone Esc. */
void decoder_expire(Decoder *decoder);
void decoder_free(Decoder *decoder);
