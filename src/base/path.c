/* Builds and examines file paths, and finds the user's folders as the XDG specification says. */
#include "tlife/base/path.h"

#include "tlife/base/random.h"
#include "tlife/base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(Path *path, Error *error, const char *format, ...)
{
    Path result;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof result.text)
        return error_set(error, "the file name is too long");
    memcpy(path->text, result.text, (size_t)length + 1);
    return true;
}

/* The XDG specification says to ignore a relative path. */
static const char *folder_named_by(const char *variable)
{
    const char *folder = getenv(variable);
    return folder && folder[0] == '/' ? folder : NULL;
}

bool path_in_user_folder(Path *path, UserFolder kind, const char *name, Error *error)
{
    static const struct {
        const char *variable, *fallback;
    } folders[] = {
        [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [FOLDER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [FOLDER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *folder = folder_named_by(folders[kind].variable);
    if (folder)
        return path_format(path, error, "%s/tlife/%s", folder, name);
    folder = folder_named_by("HOME");
    if (folder)
        return path_format(path, error, "%s/%s/tlife/%s", folder, folders[kind].fallback, name);
    return error_set(error, "neither %s nor HOME is set", folders[kind].variable);
}

bool path_resolve(Path *path, const char *typed, Error *error)
{
    const char *home = folder_named_by("HOME");
    if (home && text_starts_with(typed, "~/"))
        return path_format(path, error, "%s%s", home, typed + 1);
    Path current;
    if (typed[0] == '/' || !getcwd(current.text, sizeof current.text))
        return path_format(path, error, "%s", typed);
    while (text_starts_with(typed, "./"))
        typed += 2;
    return path_format(path, error, "%s/%s", current.text[1] ? current.text : "", typed);
}

Path path_abbreviated(const char *path)
{
    Path shown = {"~"};
    const char *home = folder_named_by("HOME");
    if (home && text_starts_with(path, home) && path[strlen(home)] == '/')
        text_copy(shown.text + 1, sizeof shown.text - 1, path + strlen(home));
    else
        text_copy(shown.text, sizeof shown.text, path);
    return shown;
}

const char *path_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_basename(path), '.');
    return dot ? dot : "";
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

uint64_t path_file_id(const char *path)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return 0;
    uint64_t key = 0;
    for (const char *at = real; *at; at++)
        key = random_at(key, (uint8_t)*at);
    return key | 1;
}

bool path_make_parents(const char *path, Error *error)
{
    Path folder;
    if (!path_format(&folder, error, "%s", path))
        return false;
    for (char *slash = strchr(folder.text, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (folder.text[0] && !path_is_folder(folder.text) && mkdir(folder.text, 0700) != 0 &&
            errno != EEXIST)
            return error_from_errno(error, "cannot create %s", folder.text);
        *slash = '/';
    }
    return true;
}
