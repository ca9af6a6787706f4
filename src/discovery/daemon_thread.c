/* Serves a connection to the DNS-SD daemon on a detached thread, and replaces it if it fails. */
#include "daemon_thread.h"

#include <poll.h>
#include <stdlib.h>

#define RETRY_INTERVAL SECOND

static void destroy(DaemonThread *thread)
{
    daemon_close(thread->daemon);
    wake_pipe_close(&thread->to_thread);
    wake_pipe_close(&thread->to_owner);
    pthread_mutex_destroy(&thread->lock);
    free(thread);
}

static bool connect_and_begin(DaemonThread *thread, Error *error)
{
    thread->daemon = daemon_connect(thread->to_thread.readable, error);
    return thread->daemon && thread->work->begin(thread, error);
}

/* `failure` is NULL if all is well. */
static void report(DaemonThread *thread, const Error *failure)
{
    pthread_mutex_lock(&thread->lock);
    if (thread->has_failed != (failure != NULL))
        wake_pipe_signal(&thread->to_owner);
    thread->has_failed = failure != NULL;
    if (failure)
        thread->failure = *failure;
    pthread_mutex_unlock(&thread->lock);
}

static bool should_stop(DaemonThread *thread)
{
    wake_pipe_drain(&thread->to_thread);
    pthread_mutex_lock(&thread->lock);
    const bool is_stopping = thread->is_stopping;
    pthread_mutex_unlock(&thread->lock);
    return is_stopping;
}

static bool serve_once(DaemonThread *thread, Error *error)
{
    Nanoseconds deadline = NEVER;
    if ((!thread->daemon && !connect_and_begin(thread, error)) ||
        (thread->work->update && !thread->work->update(thread, &deadline, error)))
        return false;
    report(thread, NULL);
    return daemon_wait(thread->daemon, deadline, error);
}

static void *run(void *argument)
{
    DaemonThread *thread = argument;
    while (!should_stop(thread)) {
        Error error;
        if (serve_once(thread, &error))
            continue;
        daemon_close(thread->daemon);
        thread->daemon = NULL;
        report(thread, &error);
        poll(&(struct pollfd){thread->to_thread.readable, POLLIN, 0}, 1,
             clock_poll_timeout(clock_now() + RETRY_INTERVAL));
    }
    destroy(thread);
    return NULL;
}

bool daemon_thread_start(DaemonThread *thread, const DaemonWork *work, Error *error)
{
    pthread_t id;
    thread->work = work;
    thread->to_thread = thread->to_owner = (WakePipe){-1, -1};
    pthread_mutex_init(&thread->lock, NULL);
    if (!wake_pipe_open(&thread->to_thread, error) || !wake_pipe_open(&thread->to_owner, error) ||
        !connect_and_begin(thread, error) || !thread_start(&id, run, thread, error)) {
        destroy(thread);
        return false;
    }
    pthread_detach(id);
    return true;
}

/* The signal is sent under the lock, since the thread may free the pipe once it sees the flag. */
void daemon_thread_stop(DaemonThread *thread)
{
    pthread_mutex_lock(&thread->lock);
    thread->is_stopping = true;
    wake_pipe_signal(&thread->to_thread);
    pthread_mutex_unlock(&thread->lock);
}

bool daemon_thread_check(DaemonThread *thread, Error *error)
{
    wake_pipe_drain(&thread->to_owner);
    pthread_mutex_lock(&thread->lock);
    const bool has_failed = thread->has_failed;
    if (has_failed)
        *error = thread->failure;
    pthread_mutex_unlock(&thread->lock);
    return !has_failed;
}
