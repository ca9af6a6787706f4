/* Replaces a file atomically: even after a crash it has either the old contents or the new. */
#pragma once

#include "tlife/base/error.h"

#include <stdio.h>

/* The callback that writes the new contents. It need not check the stream for errors. */
typedef bool SafeFileWriter(FILE *stream, void *context, Error *error);

/*
 * Writes to a temporary file, syncs it and renames it over `path`. Follows symbolic links, keeps
 * the old file's permissions and refuses a read-only one. Devices and pipes are written directly.
 * The error names the path.
 */
bool safe_file_write(const char *path, SafeFileWriter *writer, void *context, Error *error);
