/* The lines of the config file that ui_read_config() has put off until there is a board. */
#pragma once

#include "tlife/ui/ui.h"

/* Runs them in order, and then frees them. */
void config_run_postponed(Ui *ui);
void config_free_postponed(Ui *ui);
