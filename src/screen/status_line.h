/* The status line, under the board. If its fields do not fit in `line`, it extends upwards. */
#pragma once

#include "tlife/screen/screen.h"

/* The first row that the status line takes. */
int status_line_top(const Editor *editor, Area line);
/* Draws it, and returns its first row. */
int status_line_draw(const Screen *screen, Area line);
