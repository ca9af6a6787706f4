/* Pattern files in the current folder, the folders of TLIFE_PATH and Golly's collection. */
#include "listing.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_DEPTH = 6,
    /* A TLIFE_PATH of "/" must not hang the browser. */
    MAX_VISITS = 100000,
};

static const char *const golly_folders[] = {
    "/usr/share/golly/Patterns",
    "/usr/local/share/golly/Patterns",
    "/opt/homebrew/share/golly/Patterns",
    "/Applications/Golly/Patterns",
};

typedef struct {
    LibraryLocation location;
    Listing *listing;
    /* Where in each path the part that names its group begins. */
    size_t group_start;
    int visits;
    Error *error;
} Walk;

static bool walk_folder(Walk *walk, const char *folder, int depth);

static bool visit(Walk *walk, const char *folder, const char *name, int depth)
{
    Path path;
    struct stat status;
    if (name[0] == '.' || !path_format(&path, walk->error, "%s/%s", folder, name))
        return true;
    /* Links to folders are not followed: they may lead in a circle. */
    if (depth > 0 && lstat(path.text, &status) == 0 && S_ISDIR(status.st_mode))
        return walk_folder(walk, path.text, depth - 1);
    if (!format_is_pattern_name(name) || stat(path.text, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    return listing_add(walk->listing, walk->location, name, folder + walk->group_start,
                       number_bytes((uint128)status.st_size).text, path.text, walk->error);
}

static bool walk_folder(Walk *walk, const char *folder, int depth)
{
    DIR *files = opendir(folder);
    if (!files)
        return true;
    bool listed = true;
    for (const struct dirent *file;
         listed && walk->visits++ < MAX_VISITS && (file = readdir(files));)
        listed = visit(walk, folder, file->d_name, depth);
    closedir(files);
    return listed;
}

/* Groups are named from the root's own name down: "Patterns/Life/Guns". */
static bool walk_root(Walk *walk, const char *typed, int depth)
{
    Path root;
    if (!path_resolve(&root, typed, walk->error))
        return true;
    while (root.text[1] && (text_ends_with(root.text, "/") || text_ends_with(root.text, "/.")))
        root.text[strlen(root.text) - 1] = '\0';
    walk->group_start = (size_t)(path_basename(root.text) - root.text);
    return walk_folder(walk, root.text, depth);
}

static bool walk_search_path(Walk *walk)
{
    const char *folders = getenv("TLIFE_PATH");
    while (folders && *(folders += strspn(folders, ":"))) {
        Path folder;
        const size_t length = strcspn(folders, ":");
        text_copy_part(folder.text, sizeof folder.text, folders, length);
        if (!walk_root(walk, folder.text, MAX_DEPTH))
            return false;
        folders += length;
    }
    return true;
}

static bool walk_golly(Walk *walk)
{
    for (size_t i = 0; i < LENGTH(golly_folders); i++)
        if (path_is_folder(golly_folders[i]))
            return walk_root(walk, golly_folders[i], MAX_DEPTH);
    return true;
}

bool folders_list(LibraryLocation location, Listing *listing, Error *error)
{
    Walk walk = {.location = location, .listing = listing, .error = error};
    const size_t first = listing->count;
    const bool listed = location == LOCATION_GOLLY         ? walk_golly(&walk)
                        : location == LOCATION_SEARCH_PATH ? walk_search_path(&walk)
                                                           : walk_root(&walk, ".", 0);
    listing_sort(listing, first);
    return listed;
}
