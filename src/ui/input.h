/* The part of input.c that the rest of this folder uses. */
#pragma once

#include "tlife/ui/ui.h"

/* Handles queued events, in order, until one of them has to wait again. */
void input_handle_waiting(Ui *ui);
