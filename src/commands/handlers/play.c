/* Commands that start and stop play. */
#include "handlers.h"

#include "../argument.h"

static bool start_play(Task *task, World *world, Error *error)
{
    (void)task;
    return world_play(world, error);
}

static bool pause_play(Task *task, World *world, Error *error)
{
    (void)task, (void)error;
    world_pause(world);
    return true;
}

static bool toggle_play(Task *task, World *world, Error *error)
{
    return world_is_playing(world) ? pause_play(task, world, error)
                                   : start_play(task, world, error);
}

bool cmd_play(Call *call, Error *error)
{
    return call_submit(call, &(Task){.work = start_play}, sizeof(Task), NULL, error);
}

bool cmd_pause(Call *call, Error *error)
{
    /* Ctrl-C pauses or quits according to the snapshot, so the next key must wait for this. */
    Task task = {.work = pause_play, .blocks_input = !board_has_tasks(call->board)};
    return call_submit(call, &task, sizeof task, NULL, error);
}

bool cmd_stop(Call *call, Error *error)
{
    board_cancel_jumps(call->board);
    return cmd_pause(call, error);
}

bool cmd_play_pause(Call *call, Error *error)
{
    /* During a long jump the user sees the generations running, so the key means stop. */
    const Activity activity = board_activity(call->board);
    if (activity.is_slow && activity.to_generation)
        return cmd_stop(call, error);
    return call_submit(call, &(Task){.work = toggle_play}, sizeof(Task), NULL, error);
}

typedef struct {
    Task task;
    /* Whether to invert the world's setting. Either way, `is_on` ends up as the new setting. */
    bool inverts;
    bool is_on;
} AutoPauseTask;

static bool set_auto_pause(Task *task, World *world, Error *error)
{
    (void)error;
    AutoPauseTask *self = (AutoPauseTask *)task;
    if (self->inverts)
        self->is_on = !world_auto_pauses(world);
    world_set_auto_pause(world, self->is_on);
    return true;
}

static void report_auto_pause(Call *call, void *data)
{
    const AutoPauseTask *self = data;
    call_say(call, "Auto-pause %s.", self->is_on ? "on" : "off");
}

bool cmd_auto_pause(Call *call, Error *error)
{
    AutoPauseTask self = {{.work = set_auto_pause}, .inverts = !call->argument[0]};
    return argument_switch(call, &self.is_on, error) &&
           call_submit(call, &self.task, sizeof self, report_auto_pause, error);
}
