/*
 * Parses the escape sequences that terminals send for keys, the mouse, pastes and status replies.
 */
#pragma once

#include "tlife/input/event.h"

#include <stdbool.h>

typedef enum {
    /* More bytes must follow. */
    SEQUENCE_PARTIAL,
    /* The bytes start no sequence, so the user typed Esc and then other keys. */
    SEQUENCE_TYPED,
    /* A well-formed sequence that the program has no use for. */
    SEQUENCE_IGNORED,
    SEQUENCE_EVENT,
    SEQUENCE_PASTE_START,
    /* The reply to STATUS_REQUEST. */
    SEQUENCE_STATUS,
} SequenceKind;

#define STATUS_REQUEST "\033[5n"
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

/*
 * Classifies `bytes`, and sets *event if the result is SEQUENCE_EVENT. `bytes` must start with Esc,
 * and without its last byte must have been SEQUENCE_PARTIAL.
 */
SequenceKind sequence_read(const uint8_t *bytes, size_t length, Event *event);
