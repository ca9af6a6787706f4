/* The files that a board's pattern, and the patterns that undo can bring back, came from. */
#pragma once

#include "tlife/library/library.h"

enum { SOURCE_FILES_KEPT = 16 };

/*
 * Start it zeroed. Each file is kept under a snapshot's `load_id`, until a later load replaces it.
 */
typedef struct {
    uint64_t load_ids[SOURCE_FILES_KEPT];
    SourceFile files[SOURCE_FILES_KEPT];
} SourceFiles;

/* Returns a SourceFile with an empty path if none is known. */
const SourceFile *source_files_find(const SourceFiles *files, uint64_t load_id);
void source_files_set(SourceFiles *files, uint64_t load_id, const SourceFile *file);
