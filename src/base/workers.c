/* A pool of threads, which are started when they are first needed and sleep between jobs. */
#include "tlife/base/workers.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/thread.h"

#include <stdlib.h>

typedef struct {
    Workers *workers;
    pthread_t thread;
    /* Each worker has its own condition, so that a small job wakes only the workers it needs. */
    pthread_cond_t job_posted;
    bool has_job;
} Worker;

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t finished;
    WorkerJob *job;
    void *context;
    /* The most workers allowed and the number started, both including the caller. */
    int limit, started;
    /* How many threads, apart from the caller, have yet to finish the current job. */
    int busy;
    bool is_stopping;
    /* Indexed by worker number. Worker 0 is the caller, so the first entry is unused. */
    Worker threads[];
};

static void *worker_main(void *argument)
{
    Worker *self = argument;
    Workers *workers = self->workers;
    pthread_mutex_lock(&workers->lock);
    while (!workers->is_stopping) {
        if (!self->has_job) {
            pthread_cond_wait(&self->job_posted, &workers->lock);
            continue;
        }
        pthread_mutex_unlock(&workers->lock);
        workers->job(workers->context, (int)(self - workers->threads));
        pthread_mutex_lock(&workers->lock);
        self->has_job = false;
        if (--workers->busy == 0)
            pthread_cond_signal(&workers->finished);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

Workers *workers_create(int count)
{
    count = MAX(count, 1);
    Workers *workers = memory_zeroed(1, sizeof *workers + (size_t)count * sizeof(Worker));
    if (!workers)
        return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->finished, NULL);
    workers->limit = count;
    workers->started = 1;
    return workers;
}

void workers_destroy(Workers *workers)
{
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    pthread_mutex_unlock(&workers->lock);
    for (int i = 1; i < workers->started; i++) {
        pthread_cond_signal(&workers->threads[i].job_posted);
        pthread_join(workers->threads[i].thread, NULL);
        pthread_cond_destroy(&workers->threads[i].job_posted);
    }
    pthread_cond_destroy(&workers->finished);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

/* Starts threads until there are `wanted` workers, if it can. Returns how many can take the job. */
static int start_threads(Workers *workers, int wanted)
{
    while (workers->started < MIN(wanted, workers->limit)) {
        Worker *worker = &workers->threads[workers->started];
        Error ignored;
        worker->workers = workers;
        pthread_cond_init(&worker->job_posted, NULL);
        if (thread_start(&worker->thread, worker_main, worker, &ignored)) {
            workers->started++;
        } else {
            pthread_cond_destroy(&worker->job_posted);
            workers->limit = workers->started;
        }
    }
    return CLAMP(wanted, 1, workers->started);
}

int workers_run(Workers *workers, int wanted, WorkerJob *job, void *context)
{
    const int count = start_threads(workers, wanted);
    if (count == 1) {
        job(context, 0);
        return 1;
    }
    pthread_mutex_lock(&workers->lock);
    workers->job = job;
    workers->context = context;
    workers->busy = count - 1;
    for (int i = 1; i < count; i++)
        workers->threads[i].has_job = true;
    pthread_mutex_unlock(&workers->lock);
    for (int i = 1; i < count; i++)
        pthread_cond_signal(&workers->threads[i].job_posted);

    job(context, 0);

    pthread_mutex_lock(&workers->lock);
    while (workers->busy)
        pthread_cond_wait(&workers->finished, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return count;
}
