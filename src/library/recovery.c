/* Recovery slots: their files, their locks, and the search for orphans. */
#include "tlife/library/recovery.h"

#include "tlife/base/random.h"
#include "tlife/base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "unsaved-"
#define PRESENT ".grd"
#define START ".start.grd"
#define LOCK ".lock"

enum { ID_DIGITS = 16 };

static Path file_of(const RecoverySlot *slot, const char *ending)
{
    Path path = {""};
    Error too_long;
    path_format(&path, &too_long, "%s%s", slot->stem.text, ending);
    return path;
}

/* The lock has a file to itself, because each save replaces the others. */
static bool hold(RecoverySlot *slot)
{
    slot->lock = open(file_of(slot, LOCK).text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    slot->is_held = slot->lock >= 0 && flock(slot->lock, LOCK_EX | LOCK_NB) == 0;
    if (!slot->is_held && slot->lock >= 0)
        close(slot->lock);
    return slot->is_held;
}

static bool take_new(RecoverySlot *slot, Error *error)
{
    char name[sizeof PREFIX + ID_DIGITS];
    snprintf(name, sizeof name, PREFIX "%016" PRIx64, random_fresh_seed());
    return path_in_user_folder(&slot->stem, FOLDER_STATE, name, error) &&
           path_make_parents(slot->stem.text, error) &&
           (hold(slot) || error_from_errno(error, "cannot create %s", file_of(slot, LOCK).text));
}

void unsaved_work_free(UnsavedWork *work)
{
    document_free(&work->present);
    document_free(&work->start);
}

bool recovery_write(RecoverySlot *slot, const UnsavedWork *work, Report report)
{
    Document present = work->present;
    present.keeps_generation = true;
    if (!(slot->is_held || take_new(slot, report.error)) ||
        !format_save(file_of(slot, PRESENT).text, FORMAT_GRD, &present, NULL, report))
        return false;
    if (!pattern_is_empty(work->start.cells))
        return format_save(file_of(slot, START).text, FORMAT_GRD, &work->start, NULL, report);
    unlink(file_of(slot, START).text);
    return true;
}

bool recovery_read(const RecoverySlot *slot, UnsavedWork *work, Report report)
{
    const Path start = file_of(slot, START);
    work->start = document_blank();
    return format_read_path(file_of(slot, PRESENT).text, &work->present, report) &&
           (!path_exists(start.text) || format_read_path(start.text, &work->start, report));
}

void recovery_abandon(RecoverySlot *slot)
{
    if (slot->is_held)
        close(slot->lock);
    slot->is_held = false;
}

void recovery_discard(RecoverySlot *slot)
{
    if (!slot->is_held)
        return;
    unlink(file_of(slot, PRESENT).text);
    unlink(file_of(slot, START).text);
    unlink(file_of(slot, LOCK).text);
    recovery_abandon(slot);
}

/* Takes hold of the slot whose board is in `file`, if that is one and nobody else has it. */
static bool hold_orphan(RecoverySlot *slot, const char *folder, const char *file, time_t *written)
{
    const size_t stem_length = strlen(PREFIX) + ID_DIGITS;
    Error too_long;
    struct stat status;
    if (!text_starts_with(file, PREFIX) || strlen(file) != stem_length + strlen(PRESENT) ||
        !text_ends_with(file, PRESENT) ||
        !path_format(&slot->stem, &too_long, "%s%.*s", folder, (int)stem_length, file) ||
        !hold(slot))
        return false;
    /* Its owner may have left cleanly since the folder was read. */
    if (stat(file_of(slot, PRESENT).text, &status) != 0) {
        recovery_discard(slot);
        return false;
    }
    *written = status.st_mtime;
    return true;
}

size_t recovery_find_orphans(RecoverySlot *newest)
{
    Path folder;
    Error no_home;
    DIR *files =
        path_in_user_folder(&folder, FOLDER_STATE, "", &no_home) ? opendir(folder.text) : NULL;
    size_t count = 0;
    time_t latest = 0;
    for (const struct dirent *file; files && (file = readdir(files));) {
        RecoverySlot slot;
        time_t written;
        if (!hold_orphan(&slot, folder.text, file->d_name, &written))
            continue;
        count++;
        if (newest && (count == 1 || written > latest)) {
            recovery_abandon(newest);
            *newest = slot;
            latest = written;
        } else {
            recovery_abandon(&slot);
        }
    }
    if (files)
        closedir(files);
    return count;
}
