/* Remembers which file each of the latest loads came from. */
#include "source_files.h"

const SourceFile *source_files_find(const SourceFiles *files, uint64_t load_id)
{
    static const SourceFile none = {0};
    const uint64_t slot = load_id % SOURCE_FILES_KEPT;
    return files->load_ids[slot] == load_id ? &files->files[slot] : &none;
}

void source_files_set(SourceFiles *files, uint64_t load_id, const SourceFile *file)
{
    const uint64_t slot = load_id % SOURCE_FILES_KEPT;
    files->load_ids[slot] = load_id;
    files->files[slot] = *file;
}
