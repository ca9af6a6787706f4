/* The message line, between the status line and the hints. */
#pragma once

#include "tlife/screen/screen.h"

/* Draws whatever most needs saying, and returns how many rows that took. */
int message_line_draw(const Screen *screen, const InputState *input);
