/* The status line: the counters, the rule, the edges and the speed. It is always one row. */
#pragma once

#include "tlife/screen/screen.h"

void status_line_draw(const Screen *screen, Area line);
