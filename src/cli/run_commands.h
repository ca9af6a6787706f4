/* The lines of -c for `tlife run`: the editor's commands, run without a screen. */
#pragma once

#include "options.h"

#include "tlife/library/library.h"
#include "tlife/world/universe.h"

typedef enum {
    COMMANDS_DONE,
    /* A command failed, asked a question, or was interrupted, which gives ERROR_CANCELLED. */
    COMMANDS_FAILED,
    /* One of them was `quit`, so nothing more is to be run or written. */
    COMMANDS_QUIT,
} CommandsOutcome;

/*
 * Runs the lines in order on *universe, which came from `source`. It prints their warnings, and a
 * line of JSON for each that reports something. Afterwards *universe is the result, and may be a
 * different object. It is NULL only if the commands could not be started.
 */
CommandsOutcome run_commands(Universe **universe, const SourceFile *source, const Options *options,
                             const CancelFlag *cancel, Error *error);
