/* Bringing back the work of an editor that was cut off. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include <string.h>

typedef struct {
    Task task;
    RecoverySlot slot;
    size_t orphans;
    bool has_start;
} Recovery;

static bool recover(Task *task, World *world, Error *error)
{
    Recovery *recovery = (Recovery *)task;
    UnsavedWork work;
    bool loaded = recovery_read(&recovery->slot, &work, (Report){task_cancel(task), NULL, error});
    recovery->has_start = !pattern_is_empty(work.start.cells);
    loaded = loaded &&
             world_load(world, recovery->has_start ? &work.start : &work.present, false, error) &&
             (!recovery->has_start || world_resume(world, &work.present, error));
    unsaved_work_free(&work);
    return loaded;
}

static void recovered(App *app, Task *task)
{
    Recovery *recovery = (Recovery *)task;
    autosave_adopt(app, &recovery->slot);
    open_welcome(app, &(SourceFile){0});
    Buffer text = {0};
    if (recovery->has_start)
        buffer_printf(&text, " %s goes back to the drawing that it ran on from.",
                      board_key(app, "revert").text);
    if (recovery->orphans > 1)
        buffer_add_text(&text, " Older work is still left for :recover.");
    message_say(app, "Recovered, and not saved yet.%s", buffer_text(&text));
    buffer_free(&text);
}

static void release(Task *task)
{
    recovery_abandon(&((Recovery *)task)->slot);
}

static void discard_all(App *app)
{
    RecoverySlot slot = {0};
    for (size_t left = recovery_find_orphans(NULL); left > 0; left--) {
        recovery_find_orphans(&slot);
        recovery_discard(&slot);
    }
    message_say(app, "Dropped.");
}

bool cmd_recover(App *app, const Call *call, Error *error)
{
    const bool discards = strcmp(call->text, "discard") == 0;
    if (call->text[0] && !discards)
        return call_refuse(call, error);
    if (recovery_find_orphans(NULL) == 0)
        return error_set(error, "there is no unsaved work to recover");

    if (discards && !call->force) {
        question_ask(app, (Answers){"recover! discard", NULL}, "Drop all the work that was left?");
    } else if (discards) {
        discard_all(app);
    } else if (app->snapshot.unsaved && !call->force) {
        question_ask(app, (Answers){"recover!", NULL},
                     "There are unsaved edits. Recover over them?");
    } else {
        Recovery recovery = {.task = {.work = recover,
                                      .done = recovered,
                                      .release = release,
                                      .activity = "Recovering",
                                      .holds_input = true}};
        recovery.orphans = recovery_find_orphans(&recovery.slot);
        return recovery.orphans ? task_submit(app, &recovery.task, sizeof recovery, error)
                                : error_set(error, "another tlife has just recovered it");
    }
    return true;
}
