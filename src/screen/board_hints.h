/* The hints that are shown while no dialog is open. They follow what the user is doing. */
#pragma once

#include "tlife/screen/screen.h"

void board_hints_draw(const Screen *screen);
