/* Taking things back: revert, undo and redo. */
#include "commands.h"

/* What takes a long jump back need not wait for it to end. */
static void abandon_jump(App *app)
{
    if (tasks_slow(app) && tasks_slow(app)->goal)
        atomic_store(&app->tasks->job.cancel, true);
}

static bool revert(Task *task, World *world, Error *error)
{
    (void)task;
    return world_revert(world, error);
}

static void reverted(App *app, Task *task)
{
    (void)task;
    message_dismiss_plain(app);
    camera_find_cells(app);
    if (app->snapshot.population == 0)
        message_say(app, "The starting position is empty. %s takes the revert back.",
                    board_key(app, "undo").text);
}

bool cmd_revert(App *app, const Call *call, Error *error)
{
    (void)call;
    abandon_jump(app);
    return task_submit(app, &(Task){.work = revert, .done = reverted}, sizeof(Task), error);
}

typedef struct {
    Task task;
    bool is_redo;
    uint64_t count, crossed;
    const char *label;
} Crossing;

static bool cross(Task *task, World *world, Error *error)
{
    Crossing *crossing = (Crossing *)task;
    for (; crossing->crossed < crossing->count; crossing->crossed++)
        if (!(crossing->is_redo ? world_redo : world_undo)(world, &crossing->label, error))
            return crossing->crossed > 0 && error->kind == ERROR_NOT_FOUND;
    return true;
}

static void crossed(App *app, Task *task)
{
    const Crossing *crossing = (Crossing *)task;
    const char *verb = crossing->is_redo ? "Redone" : "Undone";
    if (crossing->crossed == 1)
        message_say(app, "%s: %s.", verb, crossing->label);
    else
        message_say(app, "%s: %s changes.", verb, number_text(crossing->crossed).text);
}

static bool undo_or_redo(App *app, const Call *call, bool is_redo, Error *error)
{
    Crossing crossing = {{.work = cross, .done = crossed}, .is_redo = is_redo};
    return call_amount(call, &crossing.count, error) &&
           task_submit(app, &crossing.task, sizeof crossing, error);
}

bool cmd_undo(App *app, const Call *call, Error *error)
{
    abandon_jump(app);
    return undo_or_redo(app, call, false, error);
}

bool cmd_redo(App *app, const Call *call, Error *error)
{
    return undo_or_redo(app, call, true, error);
}
