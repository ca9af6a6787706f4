/* Messages, exit statuses and Ctrl-C, for a program that has not taken over the screen. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/json.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_INTERRUPTED = 130,
} ExitStatus;

/* From here on Ctrl-C exits with STATUS_INTERRUPTED, and a write that fails raises no signal. */
void console_open(void);
/*
 * Makes the next Ctrl-C only set the flag that this returns, so that work can be saved. The one
 * after that exits. Calling it again clears the flag.
 */
const CancelFlag *console_defer_interrupt(void);

/* Prints one line on standard error, after "tlife: ". */
void console_print(const char *format, ...) PRINTF_LIKE(1);
/* Prints the warnings and forgets them. */
void console_warn(Warnings *warnings);
/* Prints the error and returns the status for its kind. */
ExitStatus console_fail(const Error *error);
/* Flushes standard output. Fails if anything that was written to it so far has been lost. */
bool console_flush(Error *error);
/* Prints `json` as a line of standard output, and flushes that. */
bool console_print_json(const Json *json, Error *error);
