/*
 * Sends a local board's tasks to its runner, and changes the rain.
 *
 * On an unbounded board, rain falls on what is in view. Each task carries the area that was in view
 * when it was submitted, so scrolling and stepping take effect in the order in which they were
 * typed, however far behind the world is.
 */
#include "local.h"
#include "tasks.h"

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

void local_start_task(Board *board, Task *task)
{
    LocalBoard *local = as_local(board);
    Error ignored;
    /* This may submit a task of its own, which has to come first. */
    if (task->activity && local->autosaves)
        autosave_prepare_for_long_task(&local->autosave);
    task->job.run = run_task;
    task->moves_rain =
        board->view.has_screen && board_random_area(board, &task->rain_area, &ignored);
    local->rain_area_sent = task->rain_area;
    board->expects_snapshot = true;
    tasks_append(board, task);
    runner_submit(local->runner, &task->job);
}

void local_finish_tasks(LocalBoard *local, Job *jobs, bool is_closing)
{
    while (jobs) {
        jobs = jobs->next;
        tasks_finish_oldest(&local->board, is_closing);
    }
}

void local_move_rain(LocalBoard *local)
{
    Board *board = &local->board;
    Rect area;
    Error ignored;
    if (board->snapshot.rain.count && board_random_area(board, &area, &ignored) &&
        !rect_equal(area, local->rain_area_sent))
        board_submit(board, &(Task){.work = task_do_nothing}, sizeof(Task),
                     board_failure_reporter(board), &ignored);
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
