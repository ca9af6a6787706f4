/* Atomic saves: temporary file, fsync, rename. */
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
    /* As the user gave it, for messages. */
    const char *name;
    SafeFileWriter *writer;
    void *context;
    Error *error;
} Save;

static bool fail(const Save *save)
{
    return error_from_errno(save->error, "cannot save %s", save->name);
}

static int folder_length(const Path *path)
{
    return (int)(path_basename(path->text) - path->text);
}

/* Not realpath(), which fails on a link to a file that is yet to be made. */
static bool follow_links(const Save *save, Path *target)
{
    if (!path_format(target, save->error, "%s", save->name))
        return false;
    for (int i = 0; i < MAX_LINKS; i++) {
        Path link;
        const ssize_t length = readlink(target->text, link.text, sizeof link.text - 1);
        if (length < 0)
            return true;
        link.text[length] = '\0';
        const int kept = link.text[0] == '/' ? 0 : folder_length(target);
        if (!path_format(target, save->error, "%.*s%s", kept, target->text, link.text))
            return false;
    }
    errno = ELOOP;
    return fail(save);
}

/* Closes `descriptor`, which may be the -1 of a failed open(). */
static bool write_contents(const Save *save, int descriptor, bool sync)
{
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream) {
        fail(save);
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    bool written = save->writer(stream, save->context, save->error);
    if (fflush(stream) != 0 || ferror(stream))
        written = fail(save);
    if (written && sync && fsync(descriptor) != 0)
        written = fail(save);
    if (fclose(stream) != 0 && written)
        written = fail(save);
    return written;
}

static Path folder_of(Path file)
{
    file.text[folder_length(&file)] = '\0';
    return file.text[0] ? file : (Path){"."};
}

/* Makes the rename itself last. Some file systems cannot, and the save is still good. */
static void sync_folder(const Path *file)
{
    const int folder = open(folder_of(*file).text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool give_name(int unnamed, const Path *name)
{
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", unnamed);
    return linkat(AT_FDCWD, self, AT_FDCWD, name->text, AT_SYMLINK_FOLLOW) == 0;
}

/* A file that a kill leaves nothing of, and that can later become `name`; or -1. */
static int open_unnamed(const Path *name, mode_t mode)
{
#ifdef O_TMPFILE
    /* Some systems make such files and then refuse to name them, so one is spent on a trial. */
    const Path folder = folder_of(*name);
    const int trial = open(folder.text, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (trial < 0)
        return -1;
    const bool works = give_name(trial, name) && unlink(name->text) == 0;
    close(trial);
    return works ? open(folder.text, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
#else
    (void)name, (void)mode;
    return -1;
#endif
}

static bool write_temporary(const Save *save, const Path *name, const struct stat *old)
{
    const mode_t mode = old ? 0600 : 0666;
    const int unnamed = open_unnamed(name, mode);
    const int descriptor = unnamed >= 0
                               ? fcntl(unnamed, F_DUPFD_CLOEXEC, 0)
                               : open(name->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (old && descriptor >= 0) {
        /* Only root may keep another's ownership; failing that, the permissions still are. */
        const bool same_owner = fchown(descriptor, old->st_uid, old->st_gid) == 0;
        fchmod(descriptor, old->st_mode & (same_owner ? 07777 : 0777));
    }
    const bool written = write_contents(save, descriptor, true) &&
                         (unnamed < 0 || give_name(unnamed, name) || fail(save));
    if (unnamed >= 0)
        close(unnamed);
    return written;
}

static bool replace(const Save *save, const struct stat *old)
{
    Path target, temporary;
    if (!follow_links(save, &target) ||
        !path_format(&temporary, save->error, "%.*s.tlife-%016" PRIx64 ".tmp",
                     folder_length(&target), target.text, random_fresh_seed()))
        return false;
    if (write_temporary(save, &temporary, old) &&
        (rename(temporary.text, target.text) == 0 || fail(save))) {
        sync_folder(&target);
        return true;
    }
    unlink(temporary.text);
    return false;
}

bool safe_file_write(const char *path, SafeFileWriter *writer, void *context, Error *error)
{
    const Save save = {path, writer, context, error};
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(&save, NULL);
    if (!S_ISREG(old.st_mode))
        return write_contents(&save, open(path, O_WRONLY | O_CLOEXEC), false);
    return access(path, W_OK) == 0 ? replace(&save, &old) : fail(&save);
}
