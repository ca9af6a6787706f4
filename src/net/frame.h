/* A snapshot as the changes from the one that a guest has. */
#pragma once

#include "tlife/base/buffer.h"
#include "tlife/world/snapshot.h"

enum { FRAME_LIMIT = 2 << 20 };

/* `known` starts zeroed at both ends. A failure shows in `out`. */
void frame_write(Buffer *out, const Snapshot *known, const Snapshot *next);
/* False if it is malformed or describes what cannot exist, and when out of memory. */
bool frame_read(const Buffer *frame, const Snapshot *known, Snapshot *next);
/* Whether `next` has anything to show that `known` has not. */
bool frame_is_news(const Snapshot *known, const Snapshot *next);
/* Rounds the densities of a sample that is zoomed out to powers of two, which take fewer bytes. */
void frame_coarsen(Sample *sample);
