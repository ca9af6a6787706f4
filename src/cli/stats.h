/* The line of JSON that --stats prints. */
#pragma once

#include "tlife/game/universe.h"

#include <stdio.h>

void stats_print(FILE *stream, Universe *universe);
/* Parts of it that other JSON shares. Each begins with a comma. */
void stats_print_boundary(FILE *stream, const Boundary *boundary);
void stats_print_box(FILE *stream, const char *key, Rect box);
