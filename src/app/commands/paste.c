/* Turning, running and placing the paste that floats over the board. */
#include "commands.h"

#include <string.h>

typedef struct {
    Task task;
    Clip clip;
    /* Changing it. */
    Symmetry symmetry;
    uint64_t age, generations;
    /* Placing it. */
    PasteMode mode;
    Rect vacated;
    Population lost;
} Handling;

static void release(Task *task)
{
    clip_free(&((Handling *)task)->clip);
}

static bool transform(Task *task, World *world, Error *error)
{
    (void)world;
    return clip_transform(&((Handling *)task)->clip, ((Handling *)task)->symmetry, error);
}

static bool advance(Task *task, World *world, Error *error)
{
    Handling *request = (Handling *)task;
    const ClipSteps steps = {request->age, request->generations, task_cancel(task)};
    return clip_advance_floating(&request->clip, world, steps, error);
}

static void changed(App *app, Task *task)
{
    clip_free(&app->floating.clip);
    app->floating.clip = clip_take(&((Handling *)task)->clip);
    app->floating.age += ((Handling *)task)->generations;
    floating_changed(app);
}

static bool change_floating(App *app, Handling request, Error *error)
{
    request.task.done = changed;
    request.task.release = release;
    request.task.holds_input = true;
    request.age = app->floating.age;
    request.clip = (Clip){pattern_retain(app->floating.clip.cells), app->floating.clip.area};
    return task_submit(app, &request.task, sizeof request, error);
}

bool paste_transform(App *app, Symmetry symmetry, Error *error)
{
    return change_floating(app, (Handling){{.work = transform}, .symmetry = symmetry}, error);
}

bool paste_advance(App *app, uint64_t generations, Error *error)
{
    return change_floating(
        app, (Handling){{.work = advance, .activity = "Running"}, .generations = generations},
        error);
}

static bool place(Task *task, World *world, Error *error)
{
    Handling *request = (Handling *)task;
    return edit_paste(world, &request->clip, request->mode, request->vacated, &request->lost,
                      error);
}

static void placed(App *app, Task *task)
{
    const Population lost = ((Handling *)task)->lost;
    if (lost)
        message_warn(app, "%s of its cells had no place here. %s takes the paste back.",
                     number_grouped(lost).text, board_key(app, "undo").text);
}

bool cmd_place(App *app, const Call *call, Error *error)
{
    if (call->text[0] && strcmp(call->text, "again") != 0)
        return call_refuse(call, error);
    if (!is_floating(app))
        return error_set(error, "nothing is floating: paste or stamp something first");
    Handling request = {{.work = place, .done = placed, .release = release},
                        .mode = app->floating.mode,
                        .vacated = app->floating.vacated};
    if (!floating_placed(app, &request.clip, error) ||
        !task_submit(app, &request.task, sizeof request, error))
        return false;
    app->floating.vacated = RECT_NONE;
    if (!call->text[0])
        floating_end(app);
    return true;
}

bool cmd_paste_mode(App *app, const Call *call, Error *error)
{
    for (PasteMode mode = 0; mode < PASTE_MODE_COUNT; mode++) {
        if (call->text[0] ? strcmp(call->text, paste_mode_name(mode)) == 0
                          : mode == (app->floating.mode + 1) % PASTE_MODE_COUNT) {
            app->floating.mode = mode;
            return true;
        }
    }
    return call_refuse(call, error);
}
