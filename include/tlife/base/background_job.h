/*
 * Runs one slow function on a thread of its own, for a caller that must not block. Only the thread
 * that starts a job may call the other functions on it.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/thread.h"

typedef void BackgroundWork(void *context, const CancelFlag *cancel);

/* Start it zeroed. It can be started again once it has been collected, waited for or cancelled. */
typedef struct {
    /* True from the start until the thread is joined, even if the work has already returned. */
    bool is_running;
    BackgroundWork *work;
    void *context;
    const WakePipe *wake_pipe;
    pthread_t thread;
    CancelFlag cancel;
    atomic_bool is_done;
} BackgroundJob;

/* Calls `work` on a new thread, and signals `wake_pipe` when `work` has returned. */
bool background_job_start(BackgroundJob *job, BackgroundWork *work, void *context,
                          const WakePipe *wake_pipe, Error *error);
/* If the work has returned, joins the thread and returns true. That happens once for each start. */
bool background_job_collect(BackgroundJob *job);
/* Waits until the work returns. Does nothing if the job is not running. */
void background_job_wait(BackgroundJob *job);
/* Sets the cancel flag that the work was given, and then waits until the work returns. */
void background_job_cancel(BackgroundJob *job);
