/* What keys do when no dialog is open. */
#pragma once

#include "tlife/ui/ui.h"

/* The digits typed on the board. They are a count, unless a '/' follows and makes them a rule. */
typedef struct {
    char text[20];
} TypedDigits;

void keys_handle(Ui *ui, Key key);
