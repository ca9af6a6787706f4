/* Messages, exit statuses and signals, for a program that has not taken over the screen. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/json.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
    /* The status after a signal is this plus the signal's number. */
    STATUS_SIGNAL_BASE = 128,
} ExitStatus;

/* From here on Ctrl-C exits with status 130, and a write that fails raises no signal. */
void console_open(void);
/*
 * Makes the next Ctrl-C, SIGTERM or SIGHUP only set the flag that this returns, so that work can be
 * saved. After that Ctrl-C exits, and the other two do nothing. Calling it again clears the flag.
 */
const CancelFlag *console_defer_interrupt(void);
/* Whether one of those signals has arrived, and the exit status that reports it. */
bool console_was_interrupted(void);
ExitStatus console_interrupted_status(void);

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
