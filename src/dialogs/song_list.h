/* The folders and songs in one folder, as the music player lists them. */
#pragma once

#include "tlife/base/path.h"

#include <stddef.h>

#define PARENT_FOLDER "../"

/* Start it zeroed. */
typedef struct {
    Path folder;
    /* PARENT_FOLDER comes first, then the folders with a slash at the end, then the songs. */
    char **names;
    size_t count, capacity;
} SongList;

/* A failure leaves the list as it was. */
bool song_list_read(SongList *list, const char *folder, Error *error);
void song_list_free(SongList *list);

bool song_list_is_folder(const SongList *list, size_t index);
bool song_list_path(const SongList *list, size_t index, Path *path, Error *error);
/* The index of a song or a folder, by its name without a slash, or `count` if it is not there. */
size_t song_list_find(const SongList *list, const char *name);
