/* Commands that jump forwards or backwards by a number of generations. */
#include "handlers.h"

#include "../argument.h"

typedef enum { JUMP_FORWARD, JUMP_BACK, JUMP_TO } JumpKind;

typedef struct {
    Task task;
    JumpKind kind;
    /* The number of generations or, for JUMP_TO, the generation. */
    uint64_t amount;
    /* The generation to reach. It is worked out when the task begins to run. */
    uint64_t target;
    bool has_begun;
} JumpTask;

static bool begin_jump(JumpTask *jump, World *world, Error *error)
{
    const uint64_t now = world_generation(world);
    jump->has_begun = true;
    jump->target = jump->kind == JUMP_TO        ? jump->amount
                   : jump->kind == JUMP_FORWARD ? now + jump->amount
                                                : now - MIN(jump->amount, now);
    world_pause(world);
    if (jump->target < now || (jump->kind == JUMP_BACK && jump->amount > 0))
        return world_go_back(world, jump->target, task_cancel_flag(&jump->task), error);
    jump->task.from_generation = now;
    jump->task.to_generation = jump->target;
    return jump->target == now || world_begin_steps(world, error);
}

/* A forward jump runs for one slice of time per call, so that the board is shown on the way. */
static bool run_jump(Task *task, World *world, Error *error)
{
    JumpTask *jump = (JumpTask *)task;
    if (!jump->has_begun && !begin_jump(jump, world, error))
        return false;
    if (world_generation(world) < jump->target &&
        !world_advance(world, jump->target - world_generation(world), &task->job.limit, error))
        return false;
    task->job.again = world_generation(world) < jump->target;
    return true;
}

static void warn_if_short(Call *call, void *data)
{
    const JumpTask *jump = data;
    if (call->snapshot->generation > jump->target && !call->snapshot->playing)
        warnings_add(&call->result.warnings, "History reaches back only to generation %s.",
                     number_text(call->snapshot->generation).text);
}

static bool submit_jump(Call *call, JumpKind kind, Error *error)
{
    JumpTask jump = {{.work = run_jump, .activity = "Running", .is_jump = true}, .kind = kind};
    return argument_amount(call, &jump.amount, error) &&
           call_submit(call, &jump.task, sizeof jump, warn_if_short, error);
}

bool cmd_step(Call *call, Error *error)
{
    return submit_jump(call, JUMP_FORWARD, error);
}

bool cmd_back(Call *call, Error *error)
{
    return submit_jump(call, JUMP_BACK, error);
}

bool cmd_goto(Call *call, Error *error)
{
    const char sign = call->argument[0];
    if (!sign && !call->request.count) {
        Prompt *prompt =
            call_prompt(call, "Go to generation", number_text(call->snapshot->generation).text);
        prompt->note = "Such as 1103, 1e6 or 2^40; +100 goes on from here.";
        return true;
    }
    if (sign != '+' && sign != '-')
        return submit_jump(call, JUMP_TO, error);
    call->argument++;
    return submit_jump(call, sign == '+' ? JUMP_FORWARD : JUMP_BACK, error);
}
