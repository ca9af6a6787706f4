/* Deleting saved grids. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Only saved grids, so that a slip in the browser cannot cost any other file. */
static bool find_saved(const char *name, Path *path, Error *error)
{
    Listing saved;
    if (!library_list(LOCATION_SAVED, &saved, error))
        return false;
    size_t matches = 0;
    for (size_t i = 0; i < saved.count; i++) {
        const LibraryEntry *entry = &saved.entries[i];
        if (!strcmp(name, entry->path) || !strcmp(name, path_basename(entry->path)) ||
            !strcmp(name, entry->name))
            matches += text_copy(path->text, sizeof path->text, entry->path);
    }
    listing_free(&saved);
    if (matches > 1)
        return error_set(error, "several grids are called %.100s: add the rule, as in %.200s", name,
                         path_basename(path->text));
    return matches == 1 || error_set(error, "there is no saved grid called %.200s", name);
}

typedef struct {
    Task task;
    uint64_t file;
} Forgetting;

static bool forget_saves(Task *task, World *world, Error *error)
{
    (void)error;
    world_forget_saves(world, ((Forgetting *)task)->file);
    return true;
}

bool cmd_delete(App *app, const Call *call, Error *error)
{
    Path path;
    if (!find_saved(call->text, &path, error))
        return false;
    if (!call->force) {
        char line[LINE_SIZE];
        snprintf(line, sizeof line, "delete! %s", path.text);
        question_ask(app, (Answers){line, NULL}, "Delete %s?", path_basename(path.text));
        return true;
    }
    Forgetting request = {{.work = forget_saves}, path_file_id(path.text)};
    if (unlink(path.text) != 0)
        return error_from_errno(error, "cannot delete %s", path_basename(path.text));
    message_say(app, "Deleted %s.", path_basename(path.text));
    return !app->runner || task_submit(app, &request.task, sizeof request, error);
}
