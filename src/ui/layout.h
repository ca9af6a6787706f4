/* Keeps the board and the dialogs in step with the layout of the screen. */
#pragma once

#include "tlife/ui/ui.h"

/* Call this after anything that may change the layout, such as a new dialog or a setting. */
void layout_update(Ui *ui);
