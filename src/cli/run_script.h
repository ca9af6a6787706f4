/* Runs a Lua script for `tlife run`. */
#pragma once

#include "run_commands.h"

#include "tlife/editor/editor.h"
#include "tlife/script/script.h"

/*
 * How often to show progress, and to look for an interruption, whose signal may go to another
 * thread.
 */
#define POLL_INTERVAL (50 * MILLISECOND)

/*
 * Runs the script at `path` to its end, and takes the answers that it has used off `input`. Its
 * messages go to standard error.
 */
CommandsOutcome run_script(Editor *editor, const char *path, ScriptInput *input,
                           const CancelFlag *cancel, Error *error);
