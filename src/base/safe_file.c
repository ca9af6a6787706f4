/* Saves a file atomically, by writing a temporary file, syncing it and renaming it into place. */
#include "tlife/base/safe_file.h"

#include "tlife/base/random.h"
#include "tlife/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DESCRIPTOR_DIGITS = 9 };

typedef enum {
    TARGET_NEW_FILE,
    TARGET_OLD_FILE,
    TARGET_OWN_DESCRIPTOR,
    /* A device, a pipe, or a descriptor of another process. */
    TARGET_OTHER_STREAM,
} SaveTargetKind;

/* What a path leads to, once its symbolic links have been followed. */
typedef struct {
    SaveTargetKind kind;
    Path path;
    /* Only for TARGET_OLD_FILE. */
    struct stat status;
    /* Only for TARGET_OWN_DESCRIPTOR. */
    int descriptor;
} SaveTarget;

typedef struct {
    /* The path as the caller gave it, which is the one that messages show. */
    const char *name;
    SafeFileWriter *writer;
    void *context;
    Error *error;
} SafeFileRequest;

static bool fail(const SafeFileRequest *request)
{
    return error_from_errno(request->error, "cannot save %s", request->name);
}

static int folder_length(const Path *path)
{
    return (int)(path_basename(path->text) - path->text);
}

static Path folder_of(Path file)
{
    file.text[folder_length(&file)] = '\0';
    return file.text[0] ? file : (Path){"."};
}

/* Describes `target`, if its path is an entry in a folder of descriptors, such as /dev/fd. */
static bool recognise_descriptor(SaveTarget *target)
{
    char folder[PATH_MAX], self[PATH_MAX];
    const char *number = path_basename(target->path.text);
    const size_t digits = strspn(number, "0123456789");
    if (digits == 0 || digits > MAX_DESCRIPTOR_DIGITS || number[digits] ||
        !realpath(folder_of(target->path).text, folder))
        return false;
    /* On Linux /dev/fd leads to /proc/PID/fd. On other systems it is a real folder. */
    const bool is_in_proc = fnmatch("/proc/*/fd", folder, 0) == 0;
    if (!is_in_proc && strcmp(folder, "/dev/fd") != 0)
        return false;
    const bool is_own =
        !is_in_proc || (realpath("/proc/self", self) && text_starts_with(folder, self) &&
                        folder[strlen(self)] == '/');
    target->kind = is_own ? TARGET_OWN_DESCRIPTOR : TARGET_OTHER_STREAM;
    target->descriptor = (int)strtol(number, NULL, 10);
    return true;
}

/* Fills in what `target` is, given that its path is not a symbolic link. */
static bool examine(const SafeFileRequest *request, SaveTarget *target)
{
    if (stat(target->path.text, &target->status) != 0) {
        target->kind = TARGET_NEW_FILE;
        return errno == ENOENT || fail(request);
    }
    if (S_ISDIR(target->status.st_mode)) {
        errno = EISDIR;
        return fail(request);
    }
    target->kind = S_ISREG(target->status.st_mode) ? TARGET_OLD_FILE : TARGET_OTHER_STREAM;
    return true;
}

/*
 * Follows symbolic links one at a time. realpath() would fail on a link to a file that does not
 * exist yet, and would go past a descriptor to the file that it has open.
 */
static bool find_target(const SafeFileRequest *request, SaveTarget *target)
{
    Path *path = &target->path;
    *target = (SaveTarget){0};
    if (!path_format(path, request->error, "%s", request->name))
        return false;
    for (int i = 0; i < MAX_LINKS; i++) {
        if (recognise_descriptor(target))
            return true;
        Path link;
        const ssize_t length = readlink(path->text, link.text, sizeof link.text - 1);
        if (length < 0)
            return examine(request, target);
        link.text[length] = '\0';
        const int kept = link.text[0] == '/' ? 0 : folder_length(path);
        if (!path_format(path, request->error, "%.*s%s", kept, path->text, link.text))
            return false;
    }
    errno = ELOOP;
    return fail(request);
}

static bool check_permission(const SafeFileRequest *request, const SaveTarget *target)
{
    if (target->kind != TARGET_OWN_DESCRIPTOR)
        return target->kind == TARGET_NEW_FILE || access(target->path.text, W_OK) == 0 ||
               fail(request);
    /* A descriptor that is marked close-on-exec was opened by tlife itself, and not by the user. */
    const int flags = fcntl(target->descriptor, F_GETFD);
    return (flags >= 0 && !(flags & FD_CLOEXEC) &&
            (fcntl(target->descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) ||
           error_set(request->error, "cannot save %s: file descriptor %d is not open for writing",
                     request->name, target->descriptor);
}

/*
 * Runs the writer on `descriptor` and closes it. It may be the -1 from an open() that just failed.
 */
static bool write_contents(const SafeFileRequest *request, int descriptor, bool sync)
{
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream) {
        fail(request);
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    bool written = request->writer(stream, request->context, request->error);
    if (fflush(stream) != 0 || ferror(stream))
        written = fail(request);
    if (written && sync && fsync(descriptor) != 0)
        written = fail(request);
    if (fclose(stream) != 0 && written)
        written = fail(request);
    return written;
}

/*
 * Makes the rename survive a power cut. Some file systems cannot sync a folder, which is no error.
 */
static void sync_folder(const Path *file)
{
    const int folder = open(folder_of(*file).text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool link_unnamed(int unnamed, const Path *name)
{
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", unnamed);
    return linkat(AT_FDCWD, self, AT_FDCWD, name->text, AT_SYMLINK_FOLLOW) == 0;
}

/*
 * Opens a file with no name, so that nothing is left behind if the process is killed while writing.
 * link_unnamed() can later give it `name`. Returns -1 if the system cannot do this.
 */
static int open_unnamed(const Path *name, mode_t mode)
{
#ifdef O_TMPFILE
    /* Some systems create such files but refuse to link them, so that is tried on a spare one. */
    const Path folder = folder_of(*name);
    const int probe = open(folder.text, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (probe < 0)
        return -1;
    const bool works = link_unnamed(probe, name) && unlink(name->text) == 0;
    close(probe);
    return works ? open(folder.text, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
#else
    (void)name, (void)mode;
    return -1;
#endif
}

static bool write_temporary(const SafeFileRequest *request, const Path *name,
                            const struct stat *old)
{
    const mode_t mode = old ? 0600 : 0666;
    const int unnamed = open_unnamed(name, mode);
    const int descriptor = unnamed >= 0
                               ? fcntl(unnamed, F_DUPFD_CLOEXEC, 0)
                               : open(name->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (old && descriptor >= 0) {
        /* Only root can keep another user as the owner. Otherwise the set-id and sticky bits go. */
        const bool same_owner = fchown(descriptor, old->st_uid, old->st_gid) == 0;
        fchmod(descriptor, old->st_mode & (same_owner ? 07777 : 0777));
    }
    const bool written = write_contents(request, descriptor, true) &&
                         (unnamed < 0 || link_unnamed(unnamed, name) || fail(request));
    if (unnamed >= 0)
        close(unnamed);
    return written;
}

static bool name_temporary(const SaveTarget *target, Path *temporary, Error *error)
{
    return path_format(temporary, error, "%.*s.tlife-%016" PRIx64 ".tmp",
                       folder_length(&target->path), target->path.text, random_fresh_seed());
}

static bool replace(const SafeFileRequest *request, const SaveTarget *target)
{
    Path temporary;
    if (!name_temporary(target, &temporary, request->error))
        return false;
    if (write_temporary(request, &temporary,
                        target->kind == TARGET_OLD_FILE ? &target->status : NULL) &&
        (rename(temporary.text, target->path.text) == 0 || fail(request))) {
        sync_folder(&target->path);
        return true;
    }
    unlink(temporary.text);
    return false;
}

static bool is_stream(const SaveTarget *target)
{
    return target->kind == TARGET_OWN_DESCRIPTOR || target->kind == TARGET_OTHER_STREAM;
}

/* A descriptor is copied, not opened again, so that it keeps the position that the shell sees. */
static int open_stream(const SaveTarget *target)
{
    return target->kind == TARGET_OWN_DESCRIPTOR
               ? fcntl(target->descriptor, F_DUPFD_CLOEXEC, 0)
               : open(target->path.text, O_WRONLY | O_APPEND | O_CLOEXEC);
}

bool safe_file_write(const char *path, SafeFileWriter *writer, void *context, Error *error)
{
    const SafeFileRequest request = {path, writer, context, error};
    SaveTarget target;
    if (!find_target(&request, &target) || !check_permission(&request, &target))
        return false;
    return is_stream(&target) ? write_contents(&request, open_stream(&target), false)
                              : replace(&request, &target);
}

bool safe_file_is_stream(const char *path)
{
    Error ignored;
    SaveTarget target;
    return find_target(&(SafeFileRequest){.name = path, .error = &ignored}, &target) &&
           is_stream(&target);
}

/* Fails if the file exists. */
static bool create_empty(const Path *path)
{
    const int descriptor = open(path->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor >= 0 && close(descriptor) == 0;
}

/* In a folder with the sticky bit, such as /tmp, a user cannot replace another user's file. */
static bool check_not_sticky(const SafeFileRequest *request, const SaveTarget *target)
{
    const uid_t user = geteuid();
    struct stat folder;
    if (target->kind == TARGET_NEW_FILE || user == 0 || user == target->status.st_uid ||
        stat(folder_of(target->path).text, &folder) != 0 || !(folder.st_mode & S_ISVTX) ||
        user == folder.st_uid)
        return true;
    errno = EPERM;
    return fail(request);
}

bool safe_file_check(const char *path, Error *error)
{
    const SafeFileRequest request = {.name = path, .error = error};
    SaveTarget target;
    if (!find_target(&request, &target) || !check_permission(&request, &target))
        return false;
    if (is_stream(&target))
        return true;
    /* The folder's permissions do not show whether it takes new files, so one is tried. */
    Path temporary;
    return check_not_sticky(&request, &target) && name_temporary(&target, &temporary, error) &&
           ((create_empty(&temporary) && unlink(temporary.text) == 0) || fail(&request));
}

bool safe_file_write_new(const char *stem, const char *extension, SafeFileWriter *writer,
                         void *context, Path *path, Error *error)
{
    /* An empty file reserves the name while the contents are written. */
    char suffix[16] = "";
    for (unsigned copy = 2;; copy++) {
        if (!path_format(path, error, "%s%s.%s", stem, suffix, extension))
            return false;
        if (create_empty(path))
            break;
        if (errno != EEXIST)
            return fail(&(SafeFileRequest){.name = path->text, .error = error});
        snprintf(suffix, sizeof suffix, "-%u", copy);
    }
    if (safe_file_write(path->text, writer, context, error))
        return true;
    unlink(path->text);
    return false;
}
