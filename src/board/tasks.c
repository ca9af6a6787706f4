/* A board's queue of tasks: adding, ending and cancelling them, and saying which is in progress. */
#include "tasks.h"

#include "tlife/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every key should have a visible effect within 50 ms, even if that is only "Working...". */
#define SHOWN_AFTER (35 * MILLISECOND)

static Task *copy_task(const Task *task, size_t size, Error *error)
{
    Task *copy = memory_new(size, error);
    return copy ? memcpy(copy, task, size) : NULL;
}

bool board_submit(Board *board, Task *task, size_t size, Completion completion, Error *error)
{
    static const Permission permissions[] = {[TASK_NEEDS_CONTROL] = PERMISSION_CONTROL,
                                             [TASK_NEEDS_RULE] = PERMISSION_VIEW,
                                             [TASK_NEEDS_COPY] = PERMISSION_READ};
    Task *copy = board_check_permission(board, permissions[task->needs], error)
                     ? copy_task(task, size, error)
                     : NULL;
    if (!copy) {
        if (task->release)
            task->release(task);
        return false;
    }
    copy->completion = completion;
    copy->submitted = board->now;
    board->type->start_task(board, copy);
    return true;
}

void tasks_append(Board *board, Task *task)
{
    Task **end = &board->tasks;
    while (*end)
        end = &(*end)->next;
    *end = task;
}

void tasks_finish_oldest(Board *board, bool is_closing)
{
    Task *task = board->tasks;
    Error *error = &task->job.error;
    board->tasks = task->next;

    const bool succeeded = is_closing ? error_cancelled(error) : task->job.succeeded;
    if (!succeeded && error->kind == ERROR_CANCELLED && task->to_generation)
        error_set_kind(error, ERROR_CANCELLED, "stopped at generation %s",
                       number_text(board->snapshot.generation).text);
    task->completion.run(task->completion.context, task, succeeded ? NULL : error);
    if (task->release)
        task->release(task);
    free(task);
}

bool task_do_nothing(Task *task, World *world, Error *error)
{
    (void)task, (void)world, (void)error;
    return true;
}

bool board_after_tasks(Board *board, Completion completion, Error *error)
{
    Task task = {.work = task_do_nothing, .needs = TASK_NEEDS_RULE, .blocks_input = true};
    return board_submit(board, &task, sizeof task, completion, error);
}

bool board_has_tasks(const Board *board)
{
    return board->tasks != NULL;
}

bool board_blocks_input(const Board *board)
{
    for (const Task *task = board->tasks; task; task = task->next)
        if (task->blocks_input)
            return true;
    return false;
}

Nanoseconds tasks_deadline(const Board *board)
{
    if (!board->tasks)
        return NEVER;
    const Nanoseconds submitted = board->tasks->submitted, age = board->now - submitted;
    if (age >= SLOW_AFTER)
        return NEVER;
    return submitted + (age >= SHOWN_AFTER ? SLOW_AFTER : SHOWN_AFTER);
}

Activity tasks_activity(const Board *board)
{
    const Task *task = board->tasks;
    if (!task || board->now - task->submitted < SHOWN_AFTER)
        return (Activity){.is_shown = false};

    const uint64_t to = task->to_generation, from = task->from_generation;
    const uint64_t reached = board->snapshot.generation;
    const char *label = task->activity ? task->activity : "Working";
    Activity activity = {.is_shown = true,
                         .is_slow = board->now - task->submitted >= SLOW_AFTER,
                         .can_cancel = task->activity != NULL,
                         .from_generation = from,
                         .to_generation = to};
    if (to > from && reached >= from)
        snprintf(activity.text, sizeof activity.text, "%s to generation %s: %.1f%%", label,
                 number_grouped(to).text, 100.0 * (double)(reached - from) / (double)(to - from));
    else
        snprintf(activity.text, sizeof activity.text, "%s", label);
    return activity;
}

bool tasks_cancel(Board *board)
{
    bool cancelled_any = false;
    for (Task *task = board->tasks; task; task = task->next)
        if (task->activity)
            cancelled_any |= !atomic_exchange(&task->job.cancel, true);
    return cancelled_any;
}

void board_cancel_jumps(Board *board)
{
    for (Task *task = board->tasks; task; task = task->next)
        if (task->is_jump)
            atomic_store(&task->job.cancel, true);
}

void board_cancel_slow_jump(Board *board)
{
    const Activity activity = board_activity(board);
    if (activity.is_slow && activity.to_generation)
        atomic_store(&board->tasks->job.cancel, true);
}
