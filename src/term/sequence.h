/* The meaning of the escape sequences that terminals send. */
#pragma once

#include "tlife/input/event.h"

#include <stdbool.h>

typedef enum {
    /* More bytes must follow. */
    SEQUENCE_PARTIAL,
    /* No sequence starts so: it is Esc, and then other keys. */
    SEQUENCE_TYPED,
    /* Well formed, but of no use. */
    SEQUENCE_IGNORED,
    SEQUENCE_EVENT,
    SEQUENCE_PASTE_START,
    /* The answer to STATUS_QUESTION. */
    SEQUENCE_STATUS,
} SequenceKind;

#define STATUS_QUESTION "\033[5n"
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

/* `bytes` starts with Esc, and without its last byte is partial. Sets *event for SEQUENCE_EVENT. */
SequenceKind sequence_read(const uint8_t *bytes, size_t length, Event *event);
