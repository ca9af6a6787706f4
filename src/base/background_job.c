/* Runs one slow function on a thread of its own, and signals a pipe when it has finished. */
#include "tlife/base/background_job.h"

static void *run(void *argument)
{
    BackgroundJob *job = argument;
    job->work(job->context, &job->cancel);
    job->is_done = true;
    wake_pipe_signal(job->wake_pipe);
    return NULL;
}

bool background_job_start(BackgroundJob *job, BackgroundWork *work, void *context,
                          const WakePipe *wake_pipe, Error *error)
{
    *job = (BackgroundJob){.work = work, .context = context, .wake_pipe = wake_pipe};
    job->is_running = thread_start(&job->thread, run, job, error);
    return job->is_running;
}

bool background_job_collect(BackgroundJob *job)
{
    if (!job->is_running || !job->is_done)
        return false;
    background_job_wait(job);
    return true;
}

void background_job_wait(BackgroundJob *job)
{
    if (job->is_running)
        pthread_join(job->thread, NULL);
    job->is_running = false;
}

void background_job_cancel(BackgroundJob *job)
{
    job->cancel = true;
    background_job_wait(job);
}
