/* Commands that move through time: playing, stepping, jumping, and undo. */
#include "commands.h"

#include "../dialogs/dialogs.h"

enum { LONGEST_DELAY = 3600 * 1000 };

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

static bool set_pace(App *app, Pace pace)
{
    app->pace = pace;
    runner_set_pace(app->runner, pace);
    return true;
}

static bool change_pace(App *app, const Call *call, bool faster)
{
    Pace pace = app->pace;
    for (uint64_t i = 0; i < CLAMP(call->count, 1, 64); i++)
        pace = faster ? pace_faster(pace) : pace_slower(pace, app->stride);
    if (pace.delay == app->pace.delay && pace.doublings == app->pace.doublings)
        message_say(app, "That is as %s as it goes.", faster ? "fast" : "slow");
    return set_pace(app, pace);
}

bool cmd_faster(App *app, const Call *call, Error *error)
{
    (void)error;
    return change_pace(app, call, true);
}

bool cmd_slower(App *app, const Call *call, Error *error)
{
    (void)error;
    return change_pace(app, call, false);
}

bool cmd_delay(App *app, const Call *call, Error *error)
{
    uint64_t delay;
    return number_parse_count(call->text, LONGEST_DELAY, &delay, error) &&
           set_pace(app, pace_of_delay((uint32_t)delay));
}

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
        message_say(app, "The starting position was empty. %s brings the cells back.",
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
