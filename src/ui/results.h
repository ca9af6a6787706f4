/* Shows the results of commands to the user, as messages, pages and dialogs. */
#pragma once

#include "tlife/commands/run.h"
#include "tlife/ui/ui.h"

/* The requester for commands whose results should be shown. */
Requester results_requester(Ui *ui);
void results_show(Ui *ui, const Request *request, Result *result);
/* Runs a command line with a count, and shows its result. False if it has failed already. */
bool results_run_line(Ui *ui, const char *line, uint64_t count);
