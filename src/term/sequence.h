/*
 * Parses the escape sequences that terminals send for keys, the mouse, pastes and status replies.
 */
#pragma once

#include "tlife/input/event.h"

#include <stdbool.h>

enum { ESCAPE = 0x1B, DELETE = 0x7F, KEY_STRING_SIZE = 16, MAX_KEY_STRINGS = 32 };

/* What the terminal's terminfo entry says about its keys. A zeroed one says nothing. */
typedef struct {
    /* Whether the terminal is in keypad mode, where the numeric keypad sends sequences. */
    bool keypad_mode;
    size_t count;
    struct {
        char bytes[KEY_STRING_SIZE];
        Key key;
    } strings[MAX_KEY_STRINGS];
} TerminalKeys;

typedef enum {
    /* More bytes must follow. */
    SEQUENCE_PARTIAL,
    /* The bytes start no sequence, so the user typed Esc and then other keys. */
    SEQUENCE_TYPED,
    /* A well-formed sequence that the program has no use for. */
    SEQUENCE_IGNORED,
    /* A reply to a query, whether tlife's or another program's, in a form that nobody would type.
     */
    SEQUENCE_REPORT,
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
 * and without its last byte must have been SEQUENCE_PARTIAL. The strings in `keys` take
 * precedence over the sequences that are common to most terminals.
 */
SequenceKind sequence_read(const TerminalKeys *keys, const uint8_t *bytes, size_t length,
                           Event *event);
