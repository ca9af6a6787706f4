/* Filling a Listing, and the shelves on disk that do so. */
#pragma once

#include "tlife/library/library.h"

/* Copies the strings. `path` may be NULL. */
bool listing_add(Listing *listing, LibraryLocation location, const char *name, const char *group,
                 const char *summary, const char *path, Error *error);
/* Sorts the entries from `first` on by name, and among equal names by path. */
void listing_sort(Listing *listing, size_t first);

/* Each adds to `listing`. A folder that is missing or cannot be read adds nothing. */
bool saved_list(Listing *listing, Error *error);
bool folders_list(LibraryLocation location, Listing *listing, Error *error);

/*
 * The saved grid that `name` means: the one with that very file name, or else the newest of that
 * name under any rule. NULL if there is none. *rivals is how many there were to choose from.
 */
const LibraryEntry *saved_find(const Listing *saved, const char *name, size_t *rivals);
