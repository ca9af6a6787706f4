/* The editor's main loop, which joins it to the terminal. */
#pragma once

#include "tlife/term/terminal.h"
#include "tlife/ui/ui.h"

/* Runs until the user quits, and returns 0, or until a signal ends it, and returns the signal. */
int main_loop_run(Terminal *terminal, Ui *ui);
/* Ends the process by the signal that main_loop_run() returned, unless that is 0. */
void main_loop_reraise(int exit_signal);
