/* Lists the songs and folders in a folder. */
#include "song_list.h"

#include "tlife/audio/song.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The parent folder sorts first, then the other folders, and then the songs. */
static int rank_of(const char *name)
{
    return strcmp(name, PARENT_FOLDER) == 0 ? 0 : text_ends_with(name, "/") ? 1 : 2;
}

static int compare(const void *left, const void *right)
{
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcasecmp(a, b);
}

static bool add(SongList *list, const char *name)
{
    char **names = memory_grow(list->names, &list->capacity, list->count + 1, sizeof *names);
    if (!names)
        return false;
    list->names = names;
    names[list->count] = memory_copy_text(name);
    return names[list->count] && ++list->count;
}

/* Adds an entry of the folder if it is a song or a folder. False only when memory runs out. */
static bool add_if_wanted(SongList *list, const char *name)
{
    Path path;
    Error ignored;
    if (name[0] == '.' || !path_format(&path, &ignored, "%s/%s", list->folder.text, name))
        return true;
    if (path_is_folder(path.text))
        return !path_format(&path, &ignored, "%s/", name) || add(list, path.text);
    return !song_has_extension(name) || add(list, name);
}

bool song_list_read(SongList *list, const char *folder, Error *error)
{
    SongList fresh = {0};
    DIR *stream = realpath(folder, fresh.folder.text) ? opendir(fresh.folder.text) : NULL;
    if (!stream)
        return error_from_errno(error, "cannot open %s", path_abbreviated(folder).text);
    bool has_memory = strcmp(fresh.folder.text, "/") == 0 || add(&fresh, PARENT_FOLDER);
    for (const struct dirent *entry; has_memory && (entry = readdir(stream));)
        has_memory = add_if_wanted(&fresh, entry->d_name);
    closedir(stream);
    if (!has_memory) {
        song_list_free(&fresh);
        return error_no_memory(error);
    }
    if (fresh.count > 0)
        qsort(fresh.names, fresh.count, sizeof *fresh.names, compare);
    song_list_free(list);
    *list = fresh;
    return true;
}

void song_list_free(SongList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (SongList){0};
}

bool song_list_is_folder(const SongList *list, size_t index)
{
    return text_ends_with(list->names[index], "/");
}

bool song_list_path(const SongList *list, size_t index, Path *path, Error *error)
{
    return path_format(path, error, "%s/%s", list->folder.text, list->names[index]);
}

size_t song_list_find(const SongList *list, const char *name)
{
    size_t index = 0;
    while (index < list->count && !(text_starts_with(list->names[index], name) &&
                                    strcspn(list->names[index], "/") == strlen(name)))
        index++;
    return index;
}
