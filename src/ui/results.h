/* Shows the results of commands to the user, as messages, pages and dialogs. */
#pragma once

#include "tlife/commands/run.h"
#include "tlife/ui/ui.h"

/* The requester for commands whose results should be shown. */
Requester results_requester(Ui *ui);
/*
 * Shows a result. If it is a question, `asker` is passed to dialogs_ask(). Returns false if the
 * command failed, or if its page or dialog could not be opened.
 */
bool results_show(Ui *ui, const Request *request, Result *result, const Requester *asker);
/* Runs a command line with a count, and shows its result. False if it has failed already. */
bool results_run_line(Ui *ui, const char *line, uint64_t count);
