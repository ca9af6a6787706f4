/* Saves a file atomically, by writing a temporary file, syncing it and renaming it into place. */
#include "tlife/base/safe_file.h"

#include "tlife/base/path.h"
#include "tlife/base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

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

/* Resolves symbolic links. realpath() would fail on a link to a file that does not exist yet. */
static bool follow_links(const SafeFileRequest *request, Path *target)
{
    if (!path_format(target, request->error, "%s", request->name))
        return false;
    for (int i = 0; i < MAX_LINKS; i++) {
        Path link;
        const ssize_t length = readlink(target->text, link.text, sizeof link.text - 1);
        if (length < 0)
            return true;
        link.text[length] = '\0';
        const int kept = link.text[0] == '/' ? 0 : folder_length(target);
        if (!path_format(target, request->error, "%.*s%s", kept, target->text, link.text))
            return false;
    }
    errno = ELOOP;
    return fail(request);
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

static Path folder_of(Path file)
{
    file.text[folder_length(&file)] = '\0';
    return file.text[0] ? file : (Path){"."};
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

static bool replace(const SafeFileRequest *request, const struct stat *old)
{
    Path target, temporary;
    if (!follow_links(request, &target) ||
        !path_format(&temporary, request->error, "%.*s.tlife-%016" PRIx64 ".tmp",
                     folder_length(&target), target.text, random_fresh_seed()))
        return false;
    if (write_temporary(request, &temporary, old) &&
        (rename(temporary.text, target.text) == 0 || fail(request))) {
        sync_folder(&target);
        return true;
    }
    unlink(temporary.text);
    return false;
}

bool safe_file_write(const char *path, SafeFileWriter *writer, void *context, Error *error)
{
    const SafeFileRequest request = {path, writer, context, error};
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(&request, NULL);
    if (!S_ISREG(old.st_mode))
        return write_contents(&request, open(path, O_WRONLY | O_CLOEXEC), false);
    return access(path, W_OK) == 0 ? replace(&request, &old) : fail(&request);
}
