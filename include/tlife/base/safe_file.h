/* Replaces a file atomically: even after a crash it has either the old contents or the new. */
#pragma once

#include "tlife/base/error.h"
#include "tlife/base/path.h"

#include <stdio.h>

/* The callback that writes the new contents. It need not check the stream for errors. */
typedef bool SafeFileWriter(FILE *stream, void *context, Error *error);

/*
 * Writes to a temporary file, syncs it and renames it over `path`. Follows symbolic links, keeps
 * the old file's permissions and refuses a read-only one. A stream is written to directly, and is
 * never replaced or truncated. The error names the path.
 */
bool safe_file_write(const char *path, SafeFileWriter *writer, void *context, Error *error);
/*
 * Whether `path` is a stream: a device, a pipe, or a name for an open descriptor, such as
 * /dev/stdout or /dev/fd/3, even if that descriptor is open on a regular file.
 */
bool safe_file_is_stream(const char *path);
/* Fails as safe_file_write() would if `path` cannot be written. It leaves nothing behind. */
bool safe_file_check(const char *path, Error *error);
/*
 * Writes a new file called STEM.EXTENSION, and sets *path to it. If that name is taken it uses
 * STEM-2.EXTENSION and so on, so it never replaces a file, even if several processes call it at
 * once.
 */
bool safe_file_write_new(const char *stem, const char *extension, SafeFileWriter *writer,
                         void *context, Path *path, Error *error);
