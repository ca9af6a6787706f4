/* Text in the message line. Text that is too long for the line wraps, and extends upwards. */
#pragma once

#include "tlife/screen/screen.h"

/* How many rows message_text_draw() takes. */
int message_text_rows(Area line, const char *text);
/* Draws `text` so that its last row is `line`, and returns how many rows it took. */
int message_text_draw(const Screen *screen, Area line, Role role, const char *text);
