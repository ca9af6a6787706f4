/* One piece of slow work at a time, on a thread of its own, for a thread that must not wait. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/thread.h"

typedef void BackgroundWork(void *context, const CancelFlag *cancel);

/* Start it zeroed. */
typedef struct {
    bool is_running;
    BackgroundWork *work;
    void *context;
    const WakePipe *wake_pipe;
    pthread_t thread;
    CancelFlag cancel;
    atomic_bool is_done;
} BackgroundJob;

/* `wake_pipe` rings when it is done. */
bool background_job_start(BackgroundJob *job, BackgroundWork *work, void *context,
                          const WakePipe *wake_pipe, Error *error);
/* True once, when it is done. */
bool background_job_collect(BackgroundJob *job);
/* Waits for it, if it is out. */
void background_job_wait(BackgroundJob *job);
/* The same, having cancelled it. */
void background_job_cancel(BackgroundJob *job);
