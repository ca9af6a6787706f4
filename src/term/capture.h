/*
 * A stdio stream whose output is collected in memory. Curses writes to one instead of the terminal,
 * because it would block on a slow terminal, and keys would not be handled meanwhile.
 */
#pragma once

#include "tlife/base/buffer.h"

#include <stdio.h>

typedef struct OutputCapture OutputCapture;

OutputCapture *capture_open(Error *error);
/* `capture` may be NULL. */
void capture_close(OutputCapture *capture);
FILE *capture_stream(const OutputCapture *capture);
/* Appends everything written since the last call. If memory ran out, sets `to->failed`. */
void capture_collect(OutputCapture *capture, Buffer *to);
