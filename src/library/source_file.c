/* Describes the file that a document came from, and notices when it changes on disk. */
#include "listing.h"

#include "tlife/base/clock.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

int128 file_modified_time(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return (int128)status.st_mtim.tv_sec * SECOND + status.st_mtim.tv_nsec;
}

void source_file_describe(SourceFile *source, FileInfo info)
{
    source->is_saved_grid = saved_is_in_folder(source->path.text);
    source->info = info;
    source->modified = (uint64_t)file_modified_time(source->path.text);
}

bool source_file_has_changed(const SourceFile *source)
{
    const uint64_t modified = (uint64_t)file_modified_time(source->path.text);
    return modified != 0 && modified != source->modified;
}
