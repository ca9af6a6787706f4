/* The tasks in flight. */
#include "editor.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Every key is to show some effect within 50 ms, if only that it has been heard. */
#define NOTICEABLE (35 * MILLISECOND)
#define SLOW (150 * MILLISECOND)

static bool run_task(Job *job, World *world)
{
    Task *task = (Task *)job;
    return task->work(task, world, &job->error);
}

bool task_submit(App *app, Task *task, size_t size, Error *error)
{
    Task *copy = memory_alloc(1, size);
    if (!copy) {
        if (task->release)
            task->release(task);
        return error_no_memory(error);
    }
    memcpy(copy, task, size);
    copy->job.run = run_task;
    copy->submitted = app->now;
    Task **end = &app->tasks;
    while (*end)
        end = &(*end)->later;
    *end = copy;
    app->expects_snapshot = true;
    runner_submit(app->runner, &copy->job);
    return true;
}

static void report(App *app, Task *task)
{
    const Error *error = &task->job.error;
    if (task->job.succeeded && task->done)
        task->done(app, task);
    else if (!task->job.succeeded && error->kind == ERROR_CANCELLED && task->goal)
        message_say(app, "Stopped at generation %s.", number_text(app->snapshot.generation).text);
    else if (!task->job.succeeded && error->kind == ERROR_CANCELLED)
        message_say(app, "Cancelled.");
    else if (!task->job.succeeded)
        message_fail(app, error);
}

void tasks_conclude(App *app, Job *jobs, bool quietly)
{
    while (jobs) {
        Task *task = (Task *)jobs;
        jobs = jobs->next;
        app->tasks = task->later;
        if (!quietly)
            report(app, task);
        if (task->release)
            task->release(task);
        free(task);
    }
}

bool tasks_cancel(App *app)
{
    bool any = false;
    for (Task *task = app->tasks; task; task = task->later)
        if (task->activity)
            any |= !atomic_exchange(&task->job.cancel, true);
    return any;
}

void tasks_cancel_runs(App *app)
{
    for (Task *task = app->tasks; task; task = task->later)
        if (task->is_run)
            atomic_store(&task->job.cancel, true);
}

Nanoseconds tasks_deadline(const App *app)
{
    if (!app->tasks || tasks_slow(app))
        return NEVER;
    return app->tasks->submitted + (tasks_noticeable(app) ? SLOW : NOTICEABLE);
}

const Task *tasks_noticeable(const App *app)
{
    return app->tasks && app->now - app->tasks->submitted >= NOTICEABLE ? app->tasks : NULL;
}

const Task *tasks_slow(const App *app)
{
    return app->tasks && app->now - app->tasks->submitted >= SLOW ? app->tasks : NULL;
}
