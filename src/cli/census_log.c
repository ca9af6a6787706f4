/* Moves census logs to and from files and the standard streams. */
#include "census_log.h"

#include "console.h"

#include "tlife/base/safe_file.h"
#include "tlife/library/built_in_names.h"

#include <string.h>
#include <unistd.h>

bool census_log_read(Census *census, const char *path, Error *error)
{
    if (strcmp(path, "-") == 0)
        return census_read(census, stdin, "standard input", error);
    FILE *stream = fopen(path, "r");
    if (!stream)
        return error_from_errno(error, "%.300s", path);
    const bool was_read = census_read(census, stream, path, error);
    fclose(stream);
    return was_read;
}

static bool write_log(FILE *stream, void *census, Error *error)
{
    (void)error;
    census_write(census, NULL, stream);
    return true;
}

bool census_log_save(Census *census, const char *path, Error *error)
{
    return safe_file_write(path, write_log, census, error);
}

bool census_log_print(Census *census, Error *error)
{
    ObjectNames *names = NULL;
    if (isatty(STDOUT_FILENO) && !(names = built_in_object_names(census->rule, error)))
        return false;
    census_write(census, names, stdout);
    object_names_destroy(names);
    return console_flush(error);
}

void census_log_rescue(Census *census)
{
    Path path;
    Error error;
    if (safe_file_write_new("tlife-census", "log", write_log, census, &path, &error))
        console_print("the log was saved as %s instead", path.text);
    else
        console_print("%s", error.message);
}
