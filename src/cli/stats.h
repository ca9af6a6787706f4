/* The line of JSON that --stats prints. */
#pragma once

#include "tlife/game/universe.h"

#include <stdio.h>

void stats_print(FILE *stream, Universe *universe);
