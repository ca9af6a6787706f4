/* Commands that move through time: playing, stepping and jumping. */
#include "commands.h"

#include "../dialogs/dialogs.h"

static bool play(Task *task, World *world, Error *error)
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

static bool play_or_pause(Task *task, World *world, Error *error)
{
    return (world_is_playing(world) ? pause_play : play)(task, world, error);
}

bool cmd_play(App *app, const Call *call, Error *error)
{
    (void)call;
    return task_submit(app, &(Task){.work = play}, sizeof(Task), error);
}

bool cmd_pause(App *app, const Call *call, Error *error)
{
    (void)call;
    /* Ctrl-C pauses or quits by what the snapshot says, so the next key waits for it. */
    return task_submit(app, &(Task){.work = pause_play, .holds_input = !app->tasks}, sizeof(Task),
                       error);
}

bool cmd_play_pause(App *app, const Call *call, Error *error)
{
    /* During a long jump the generations are running, so this key means stop. */
    if (tasks_slow(app) && tasks_slow(app)->goal)
        return cmd_stop(app, call, error);
    return task_submit(app, &(Task){.work = play_or_pause}, sizeof(Task), error);
}

bool cmd_stop(App *app, const Call *call, Error *error)
{
    tasks_cancel_runs(app);
    return cmd_pause(app, call, error);
}

typedef struct {
    Task task;
    bool is_on;
} Switch;

static bool set_auto_pause(Task *task, World *world, Error *error)
{
    (void)error;
    world_set_auto_pause(world, ((Switch *)task)->is_on);
    return true;
}

bool cmd_auto_pause(App *app, const Call *call, Error *error)
{
    Switch request = {{.work = set_auto_pause}, app->auto_pauses};
    if (!call_switch(call, &request.is_on, error) ||
        !task_submit(app, &request.task, sizeof request, error))
        return false;
    app->auto_pauses = request.is_on;
    message_say(app, "Play will %s when the board repeats.", request.is_on ? "pause" : "go on");
    return true;
}

typedef enum { TRAVEL_FORWARD, TRAVEL_BACK, TRAVEL_TO } Direction;

typedef struct {
    Task task;
    Direction direction;
    uint64_t amount, target;
    bool has_begun;
} Travel;

static bool begin_travel(Travel *travel, World *world, Error *error)
{
    const uint64_t now = world_generation(world);
    travel->has_begun = true;
    travel->target = travel->direction == TRAVEL_TO        ? travel->amount
                     : travel->direction == TRAVEL_FORWARD ? now + travel->amount
                                                           : now - MIN(travel->amount, now);
    world_pause(world);
    if (travel->target < now || (travel->direction == TRAVEL_BACK && travel->amount > 0))
        return world_go_back(world, travel->target, task_cancel(&travel->task), error);
    travel->task.outset = now;
    travel->task.goal = travel->target;
    return travel->target == now || world_begin_steps(world, error);
}

/* Forwards it goes a slice at a time, so that the board can be watched on the way. */
static bool go(Task *task, World *world, Error *error)
{
    Travel *travel = (Travel *)task;
    if (!travel->has_begun && !begin_travel(travel, world, error))
        return false;
    if (world_generation(world) < travel->target &&
        !world_advance(world, travel->target - world_generation(world), &task->job.limit, error))
        return false;
    task->job.again = world_generation(world) < travel->target;
    return true;
}

static void arrive(App *app, Task *task)
{
    if (app->snapshot.generation > ((Travel *)task)->target && !app->snapshot.playing)
        message_warn(app, "History reaches back only to generation %s.",
                     number_text(app->snapshot.generation).text);
}

static bool set_out(App *app, Direction direction, uint64_t amount, Error *error)
{
    Travel travel = {{.work = go, .done = arrive, .activity = "Running", .is_run = true},
                     .direction = direction,
                     .amount = amount};
    return task_submit(app, &travel.task, sizeof travel, error);
}

bool cmd_step(App *app, const Call *call, Error *error)
{
    uint64_t amount;
    return call_amount(call, &amount, error) && set_out(app, TRAVEL_FORWARD, amount, error);
}

bool cmd_back(App *app, const Call *call, Error *error)
{
    uint64_t amount;
    return call_amount(call, &amount, error) && set_out(app, TRAVEL_BACK, amount, error);
}

bool cmd_goto(App *app, const Call *call, Error *error)
{
    if (!call->text[0] && !call->count)
        return prompt_open(app,
                           &(Prompt){.command = call->command,
                                     .label = "Go to generation",
                                     .fallback = number_text(app->snapshot.generation).text,
                                     .note = "Such as 1103, 1e6 or 2^40; +100 goes on from here."},
                           error);
    const char sign = call->text[0];
    const Direction direction = sign == '+'   ? TRAVEL_FORWARD
                                : sign == '-' ? TRAVEL_BACK
                                              : TRAVEL_TO;
    Call number = *call;
    number.text += direction != TRAVEL_TO;
    uint64_t amount;
    return call_amount(&number, &amount, error) && set_out(app, direction, amount, error);
}
