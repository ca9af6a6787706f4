/* The argument through which a function that reads or writes a file reports to its caller. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/error.h"

typedef struct {
    /* Setting this flag makes the function fail with ERROR_CANCELLED. It may be NULL. */
    const CancelFlag *cancel;
    /* Receives what was guessed or left out by a call that still succeeded. It may be NULL. */
    Warnings *warnings;
    /* Receives the reason for a failure. */
    Error *error;
} Report;
