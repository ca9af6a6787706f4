/*
 * The files that the editor saved most recently, other than saved grids. Their paths are in
 * $XDG_STATE_HOME/tlife/recent, one to a line, newest first.
 */
#include "listing.h"

#include "tlife/base/safe_file.h"
#include "tlife/base/text.h"

#include <string.h>

enum { MOST_RECENT_FILES = 20 };

static bool path_of_list(Path *path, Error *error)
{
    return path_in_user_folder(path, FOLDER_STATE, "recent", error);
}

/* Reads on to the next line that names a file which still exists. `list` may be NULL. */
static bool read_next(FILE *list, Path *path)
{
    while (list && fgets(path->text, sizeof path->text, list)) {
        path->text[strcspn(path->text, "\r\n")] = '\0';
        if (path->text[0] == '/' && path_is_file(path->text))
            return true;
    }
    return false;
}

typedef struct {
    const char *newest;
    FILE *earlier;
} RecentFiles;

static bool write_list(FILE *stream, void *context, Error *error)
{
    (void)error;
    const RecentFiles *files = context;
    const uint64_t newest_id = path_file_id(files->newest);
    fprintf(stream, "%s\n", files->newest);
    Path path;
    for (int count = 1; count < MOST_RECENT_FILES && read_next(files->earlier, &path);) {
        if (path_file_id(path.text) != newest_id) {
            fprintf(stream, "%s\n", path.text);
            count++;
        }
    }
    return true;
}

bool library_add_recent(const char *path, Error *error)
{
    if (strpbrk(path, "\r\n") || !path_is_file(path) || saved_is_in_folder(path))
        return true;
    Path list;
    if (!path_of_list(&list, error) || !path_make_parents(list.text, error))
        return false;
    RecentFiles files = {path, fopen(list.text, "r")};
    const bool written = safe_file_write(list.text, write_list, &files, error);
    if (files.earlier)
        fclose(files.earlier);
    return written;
}

bool recent_list(Listing *listing, Error *error)
{
    Path path;
    Error no_home;
    FILE *list = path_of_list(&path, &no_home) ? fopen(path.text, "r") : NULL;
    bool listed = true;
    for (int count = 0; listed && count < MOST_RECENT_FILES && read_next(list, &path); count++) {
        const char *name = path_basename(path.text);
        Path folder;
        text_copy_part(folder.text, sizeof folder.text, path.text, (size_t)(name - path.text));
        listed = listing_add(listing, LOCATION_RECENT, name, path_abbreviated(folder.text).text, "",
                             path.text, error);
    }
    if (list)
        fclose(list);
    return listed;
}
