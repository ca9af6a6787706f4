/* Running a command. Keys, the mouse, the config file, -c and the tests all come through here. */
#pragma once

#include "tlife/commands/result.h"
#include "tlife/input/event.h"

/*
 * Who is to get a command's result. `receive` is called exactly once, on the editor's thread: at
 * once, or from a later update of the board if the command has work to do on the world. Closing
 * the board ends its commands as cancelled.
 *
 * The result is freed afterwards. To keep its page, move it out and leave a zeroed one behind.
 */
typedef struct {
    void (*receive)(void *context, const Request *request, Result *result);
    void *context;
} Requester;

/* Runs a command on the current board. Returns false if it has failed already. */
bool command_run(Editor *editor, const Request *request, Requester requester);
/* Parses a line and runs it. A line that cannot be parsed gives a failed result. */
bool command_run_line(Editor *editor, const char *line, const char *origin, Requester requester);
/* Makes text that was pasted into the terminal a floating paste, as `stamp` does with a file. */
bool command_paste_text(Editor *editor, Paste paste, Requester requester);
