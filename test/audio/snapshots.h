/* Snapshots of small patterns, from which the tests make notes. */
#pragma once

#include "audio/notes.h"

/*
 * A snapshot of `picture` on the plane under Life, with its top-left cell at `corner`. The picture
 * is rows of '.' and 'o', each ending in '/'.
 */
Snapshot snapshot_of(const char *picture, Point corner, uint64_t generation);
