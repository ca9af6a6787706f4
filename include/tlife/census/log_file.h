/* Moves census logs to and from files. */
#pragma once

#include "tlife/base/path.h"
#include "tlife/census/census.h"

/* Does what census_read() does, for a file. If that cannot be opened, *census is unchanged. */
bool census_log_load(Census *census, const char *path, Error *error);
/* Replaces the file atomically. */
bool census_log_save(Census *census, const char *path, Error *error);
/* Saves the log in the current folder, under a name that no file has, and stores that in *path. */
bool census_log_save_new(Census *census, Path *path, Error *error);
