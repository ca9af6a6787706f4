/*
 * The queue of tasks that a local board has sent to its runner.
 *
 * On an unbounded board, rain falls on what is in view. Each task carries the area that was in view
 * when it was submitted, so scrolling and stepping take effect in the order in which they were
 * typed, however far behind the world is.
 */
#include "local.h"

#include "tlife/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every key should have a visible effect within 50 ms, even if that is only "Working...". */
#define SHOWN_AFTER (35 * MILLISECOND)
#define SLOW_AFTER (150 * MILLISECOND)

static bool run_task(Job *job, World *world)
{
    Task *task = (Task *)job;
    Rain rain = universe_rain(world_universe(world));
    if (task->moves_rain && !rect_equal(rain.area, task->rain_area)) {
        rain.area = task->rain_area;
        if (!world_set_rain(world, rain, &job->error))
            return false;
    }
    return task->work(task, world, &job->error);
}

static Task *copy_task(const Task *task, size_t size, Error *error)
{
    Task *copy = memory_new(size, error);
    return copy ? memcpy(copy, task, size) : NULL;
}

bool board_submit(Board *board, Task *task, size_t size, Completion completion, Error *error)
{
    Task *copy = board_check_permission(board, PERMISSION_CONTROL, error)
                     ? copy_task(task, size, error)
                     : NULL;
    if (!copy) {
        if (task->release)
            task->release(task);
        return false;
    }
    LocalBoard *local = as_local(board);
    if (task->activity && local->autosaves)
        autosave_prepare_for_long_task(&local->autosave);
    copy->job.run = run_task;
    copy->completion = completion;
    copy->submitted = board->now;
    copy->moves_rain = board->view.has_screen && board_random_area(board, &copy->rain_area, error);
    local->rain_area_sent = copy->rain_area;

    Task **end = &local->tasks;
    while (*end)
        end = &(*end)->next;
    *end = copy;
    board->expects_snapshot = true;
    runner_submit(local->runner, &copy->job);
    return true;
}

void local_finish_tasks(LocalBoard *local, Job *jobs, bool is_closing)
{
    while (jobs) {
        Task *task = (Task *)jobs;
        Error *error = &task->job.error;
        jobs = jobs->next;
        local->tasks = task->next;

        const bool succeeded = is_closing ? error_cancelled(error) : task->job.succeeded;
        if (!succeeded && error->kind == ERROR_CANCELLED && task->to_generation)
            error_set_kind(error, ERROR_CANCELLED, "stopped at generation %s",
                           number_text(local->board.snapshot.generation).text);
        task->completion.run(task->completion.context, task, succeeded ? NULL : error);
        if (task->release)
            task->release(task);
        free(task);
    }
}

static bool do_nothing(Task *task, World *world, Error *error)
{
    (void)task, (void)world, (void)error;
    return true;
}

bool board_after_tasks(Board *board, Completion completion, Error *error)
{
    Task task = {.work = do_nothing, .blocks_input = true};
    return board_submit(board, &task, sizeof task, completion, error);
}

void local_move_rain(LocalBoard *local)
{
    Board *board = &local->board;
    Task task = {.work = do_nothing};
    Rect area;
    Error ignored;
    if (board->snapshot.rain.count && board_random_area(board, &area, &ignored) &&
        !rect_equal(area, local->rain_area_sent))
        board_submit(board, &task, sizeof task, board_failure_reporter(board), &ignored);
}

typedef struct {
    Task task;
    bool sets_interval;
    uint64_t value;
} RainTask;

static bool change_rain(Task *task, World *world, Error *error)
{
    const RainTask *change = (RainTask *)task;
    Rain rain = universe_rain(world_universe(world));
    *(change->sets_interval ? &rain.interval : &rain.count) = change->value;
    return world_set_rain(world, rain, error);
}

bool board_set_rain_count(Board *board, uint64_t count, Completion completion, Error *error)
{
    RainTask change = {{.work = change_rain}, .value = count};
    return board_submit(board, &change.task, sizeof change, completion, error);
}

bool board_set_rain_interval(Board *board, uint64_t interval, Completion completion, Error *error)
{
    RainTask change = {{.work = change_rain}, .sets_interval = true, .value = interval};
    return board_submit(board, &change.task, sizeof change, completion, error);
}

/* A remote board never has any tasks. */
static Task *oldest_task(const Board *board)
{
    return as_local(board) ? as_local(board)->tasks : NULL;
}

bool board_has_tasks(const Board *board)
{
    return oldest_task(board) != NULL;
}

bool board_blocks_input(const Board *board)
{
    for (const Task *task = oldest_task(board); task; task = task->next)
        if (task->blocks_input)
            return true;
    return false;
}

Nanoseconds local_tasks_deadline(const LocalBoard *local)
{
    if (!local->tasks)
        return NEVER;
    const Nanoseconds submitted = local->tasks->submitted, age = local->board.now - submitted;
    if (age >= SLOW_AFTER)
        return NEVER;
    return submitted + (age >= SHOWN_AFTER ? SLOW_AFTER : SHOWN_AFTER);
}

Activity local_activity(const Board *board)
{
    const Task *task = oldest_task(board);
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

bool local_cancel(Board *board)
{
    bool cancelled_any = false;
    for (Task *task = oldest_task(board); task; task = task->next)
        if (task->activity)
            cancelled_any |= !atomic_exchange(&task->job.cancel, true);
    return cancelled_any;
}

void board_cancel_jumps(Board *board)
{
    for (Task *task = oldest_task(board); task; task = task->next)
        if (task->is_jump)
            atomic_store(&task->job.cancel, true);
}

void board_cancel_slow_jump(Board *board)
{
    const Activity activity = board_activity(board);
    if (activity.is_slow && activity.to_generation)
        atomic_store(&oldest_task(board)->job.cancel, true);
}
