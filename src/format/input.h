/* The bytes of a file or of memory, unpacked if they are gzip, up to FORMAT_SIZE_LIMIT. */
#pragma once

#include "tlife/format/format.h"

typedef struct Input Input;

/* Either an open descriptor, which stays the caller's, or -1 and bytes. */
typedef struct {
    int descriptor;
    const void *bytes;
    size_t length;
} Inlet;

Input *input_open(Inlet inlet, const CancelFlag *cancel, Error *error);
/* Fills `to` unless the input ends first. */
bool input_read(Input *input, uint8_t *to, size_t size, size_t *length, Error *error);
/* Takes NULL. */
void input_close(Input *input);
