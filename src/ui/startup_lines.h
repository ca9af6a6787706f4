/* The lines of -c, which the editor runs one after another as it starts. */
#pragma once

#include "tlife/ui/startup.h"

/* Start it zeroed, which leaves nothing to run. */
typedef struct {
    /* What is still to be done. Each line is taken off the front as it is started. */
    StartupCommands remaining;
    /* Whether a line has been started and has not ended. A question does not end it, but the answer
     * does. */
    bool is_running;
    /* Whether the running line has asked a question. */
    bool has_asked;
} StartupLines;

/* Runs as many of the remaining commands as can be run now. */
void startup_lines_continue(Ui *ui);
/* Whether keys have to wait, because they would otherwise get in between two of the commands. */
bool startup_lines_block_input(const Ui *ui);
