/* Builds and examines file paths, and finds the folders in which tlife keeps the user's files. */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

typedef struct {
    char text[4096];
} Path;

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_STATE } UserFolder;

/* Formats a path as printf() does. An argument may be `path` itself. Fails if it is too long. */
bool path_format(Path *path, Error *error, const char *format, ...) PRINTF_LIKE(3);
/*
 * The path of `name` in tlife's folder under $XDG_CONFIG_HOME, $XDG_DATA_HOME or $XDG_STATE_HOME.
 */
bool path_in_user_folder(Path *path, UserFolder kind, const char *name, Error *error);
/* Expands a leading "~/" and makes the path absolute. */
bool path_resolve(Path *path, const char *typed, Error *error);
/* Shortens a path for display, by putting "~" in place of the home folder. */
Path path_abbreviated(const char *path);

/* What follows the last slash, or the whole path if it has none. */
const char *path_basename(const char *path);
/* The extension with its dot, such as ".rle", or "" if the base name has no dot. */
const char *path_extension(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
/* Whether the path is a regular file, and not a folder, a device or a pipe. */
bool path_is_file(const char *path);
bool path_is_pipe(const char *path);
/*
 * A hash of the file's real path, which is the same through any symbolic link and after the file is
 * replaced. It is 0 if the file does not exist.
 */
uint64_t path_file_id(const char *path);
/* Creates the folders that lead to the file `path`. Only the user can access the new ones. */
bool path_make_parents(const char *path, Error *error);
