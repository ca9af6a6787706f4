/* Messages, exit statuses and Ctrl-C, for a program that has not taken over the screen. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/json.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    STATUS_INTERRUPTED = 130,
} Status;

/* From here on Ctrl-C exits with STATUS_INTERRUPTED, and a write that fails raises no signal. */
void console_open(void);
/*
 * The next Ctrl-C raises the flag that this returns, and only the one after it exits. Call it
 * again to lower the flag.
 */
const CancelFlag *console_defer_interrupt(void);

/* One line on standard error, after "tlife: ". */
void console_say(const char *format, ...) PRINTF_LIKE(1);
/* Prints the warnings and forgets them. */
void console_warn(Warnings *warnings);
/* Prints the error and returns the status for its kind. */
Status console_fail(const Error *error);
/* Fails if anything written to standard output so far has not arrived. */
bool console_flush(Error *error);
/* Prints `json` as a line of standard output, and flushes that. */
bool console_print_json(const Json *json, Error *error);
