/*
 * A stream whose bytes collect in memory. Curses writes to one in place of the terminal, since it
 * would wait for a slow terminal, and keys with it.
 */
#pragma once

#include "tlife/base/buffer.h"

#include <stdio.h>

typedef struct Spool Spool;

Spool *spool_open(Error *error);
/* Takes NULL. */
void spool_close(Spool *spool);
FILE *spool_stream(const Spool *spool);
/* Appends all that was written since the last call. If memory ran out, `to` has failed. */
void spool_collect(Spool *spool, Buffer *to);
