/* File names, and the folders where tlife keeps things. */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

typedef struct {
    char text[4096];
} Path;

typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_STATE } UserFolder;

/* Fails only if the result is too long. */
bool path_format(Path *path, Error *error, const char *format, ...) PRINTF_LIKE(3);
/* `name` inside tlife's folder under $XDG_CONFIG_HOME, $XDG_DATA_HOME or $XDG_STATE_HOME. */
bool path_in_user_folder(Path *path, UserFolder home, const char *name, Error *error);
/* Expands a leading "~/" and makes the path absolute. */
bool path_resolve(Path *path, const char *typed, Error *error);
/* The reverse, for display: "~" in place of the home folder. */
Path path_abbreviated(const char *path);

/* What follows the last slash. */
const char *path_basename(const char *path);
/* From the base name's last dot on, or "". */
const char *path_extension(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
/* Not a folder, a device or a pipe. */
bool path_is_file(const char *path);
bool path_is_pipe(const char *path);
/* A number for the file, the same by whatever path it is reached; 0 if there is none. */
uint64_t path_file_id(const char *path);
/* Creates the folders that lead to the file `path`, private to the user. */
bool path_make_parents(const char *path, Error *error);
