/* Threads that are started when first wanted, and sleep between jobs. */
#include "tlife/base/workers.h"

#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/base/thread.h"

#include <stdlib.h>

typedef struct {
    Workers *team;
    pthread_t thread;
    /* One each, so that a small job wakes only those that it needs. */
    pthread_cond_t called;
    bool has_job;
} Worker;

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t finished;
    WorkerJob *job;
    void *context;
    int limit, started, busy;
    bool closing;
    /* The first stands for the caller, and is not used. */
    Worker members[];
};

static void *serve(void *argument)
{
    Worker *self = argument;
    Workers *team = self->team;
    pthread_mutex_lock(&team->lock);
    while (!team->closing) {
        if (!self->has_job) {
            pthread_cond_wait(&self->called, &team->lock);
            continue;
        }
        pthread_mutex_unlock(&team->lock);
        team->job(team->context, (int)(self - team->members));
        pthread_mutex_lock(&team->lock);
        self->has_job = false;
        if (--team->busy == 0)
            pthread_cond_signal(&team->finished);
    }
    pthread_mutex_unlock(&team->lock);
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
    workers->closing = true;
    pthread_mutex_unlock(&workers->lock);
    for (int i = 1; i < workers->started; i++) {
        pthread_cond_signal(&workers->members[i].called);
        pthread_join(workers->members[i].thread, NULL);
        pthread_cond_destroy(&workers->members[i].called);
    }
    pthread_cond_destroy(&workers->finished);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

/* Returns how many there are to be had. */
static int recruit(Workers *workers, int wanted)
{
    while (workers->started < MIN(wanted, workers->limit)) {
        Worker *recruited = &workers->members[workers->started];
        Error refusal;
        recruited->team = workers;
        pthread_cond_init(&recruited->called, NULL);
        if (thread_start(&recruited->thread, serve, recruited, &refusal)) {
            workers->started++;
        } else {
            pthread_cond_destroy(&recruited->called);
            workers->limit = workers->started;
        }
    }
    return CLAMP(wanted, 1, workers->started);
}

int workers_run(Workers *workers, int wanted, WorkerJob *job, void *context)
{
    const int count = recruit(workers, wanted);
    if (count == 1) {
        job(context, 0);
        return 1;
    }
    pthread_mutex_lock(&workers->lock);
    workers->job = job;
    workers->context = context;
    workers->busy = count - 1;
    for (int i = 1; i < count; i++)
        workers->members[i].has_job = true;
    pthread_mutex_unlock(&workers->lock);
    for (int i = 1; i < count; i++)
        pthread_cond_signal(&workers->members[i].called);

    job(context, 0);

    pthread_mutex_lock(&workers->lock);
    while (workers->busy)
        pthread_cond_wait(&workers->finished, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    return count;
}
