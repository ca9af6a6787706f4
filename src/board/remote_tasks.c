/*
 * Runs a guest's tasks, one at a time, in a background job. Each gets a world of its own, which is
 * empty or is made from a download of the host's, and is thrown away afterwards.
 */
#include "remote.h"
#include "tasks.h"

void remote_start_task(Board *board, Task *task)
{
    tasks_append(board, task);
    /* A download may take any time, so the task must be one that can be cancelled. */
    if (task->needs == TASK_NEEDS_COPY && !task->activity)
        task->activity = "Downloading the board";
}

/* The task's own flag cancels the work, since that is the one which the task's code checks. */
static void run_task(void *context, const CancelFlag *unused)
{
    (void)unused;
    TaskWorker *worker = context;
    Task *task = worker->task;
    Error *error = &task->job.error;
    const bool has_document =
        !worker->download ||
        download_read(worker->download, &worker->document, task_cancel_flag(task), error);
    Universe *universe =
        has_document ? universe_create(&worker->document, &(EngineOptions){0}, 0, error) : NULL;
    document_free(&worker->document);
    World *world = universe ? world_create(universe, 0, error) : NULL;
    task->job.succeeded = world && task->work(task, world, error);
    world_destroy(world);
}

static bool start_job(RemoteBoard *remote, const Download *download, Error *error)
{
    TaskWorker *worker = &remote->worker;
    const Snapshot *snapshot = &remote->board.snapshot;
    worker->task = remote->board.tasks;
    worker->download = download;
    worker->document = document_blank();
    if (!download) {
        rule_replace(&worker->document.rule, rule_retain(snapshot->rule));
        worker->document.boundary = snapshot->boundary;
    }
    if (background_job_start(&worker->job, run_task, worker, &worker->job_done, error))
        return true;
    document_free(&worker->document);
    return false;
}

/* A save has the session's one download until it ends. */
static bool waits_for_save(const RemoteBoard *remote)
{
    return remote->board.tasks->needs == TASK_NEEDS_COPY && guest_is_saving(remote->guest);
}

bool remote_tasks_are_due(const RemoteBoard *remote)
{
    const Task *task = remote->board.tasks;
    return task && !remote->worker.job.is_running &&
           (task->job.cancel || !(remote->worker.has_download || waits_for_save(remote)));
}

/* Takes the oldest task a step further. Returns whether it has ended. */
static bool advance_oldest(RemoteBoard *remote)
{
    TaskWorker *worker = &remote->worker;
    GuestSession *session = session_of(&remote->board);
    const Download *download = guest_session_download(session);
    Job *job = &remote->board.tasks->job;
    if (worker->job.is_running) {
        wake_pipe_drain(&worker->job_done);
        return background_job_collect(&worker->job);
    }
    if (job->cancel)
        return !error_cancelled(&job->error);
    if (remote->board.tasks->needs != TASK_NEEDS_COPY)
        return !start_job(remote, NULL, &job->error);
    if (waits_for_save(remote))
        return false;
    if (!worker->has_download) {
        worker->has_download = guest_session_request_download(session, &job->error);
        return !worker->has_download;
    }
    if (download->state == DOWNLOAD_COMPLETE)
        return !start_job(remote, download, &job->error);
    job->error = download->error;
    return download->state == DOWNLOAD_FAILED;
}

static void finish_oldest(RemoteBoard *remote, bool is_closing)
{
    if (remote->worker.has_download)
        guest_session_drop_download(session_of(&remote->board));
    remote->worker.has_download = false;
    tasks_finish_oldest(&remote->board, is_closing);
}

void remote_advance_tasks(RemoteBoard *remote)
{
    while (remote->board.tasks && advance_oldest(remote))
        finish_oldest(remote, false);
}

void remote_drop_tasks(RemoteBoard *remote)
{
    tasks_cancel(&remote->board);
    background_job_wait(&remote->worker.job);
    while (remote->board.tasks)
        finish_oldest(remote, true);
}
