/* A pipe, since curses needs a descriptor, and a thread that keeps it from filling. */
#include "spool.h"

#include "tlife/base/memory.h"
#include "tlife/base/thread.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

struct Spool {
    WakePipe pipe;
    FILE *stream;
    pthread_t thread;
    /* Held while reading the pipe too, which keeps the bytes in order. */
    pthread_mutex_t lock;
    Buffer bytes;
};

/* False once the stream is closed. */
static bool drain(Spool *spool)
{
    char chunk[1 << 14];
    ssize_t length;
    while ((length = read(spool->pipe.readable, chunk, sizeof chunk)) > 0)
        buffer_add(&spool->bytes, chunk, (size_t)length);
    return length < 0;
}

static void *keep_draining(void *argument)
{
    Spool *spool = argument;
    for (bool open = true; open;) {
        poll(&(struct pollfd){.fd = spool->pipe.readable, .events = POLLIN}, 1, -1);
        pthread_mutex_lock(&spool->lock);
        open = drain(spool);
        pthread_mutex_unlock(&spool->lock);
    }
    return NULL;
}

static void free_spool(Spool *spool)
{
    close(spool->pipe.readable);
    pthread_mutex_destroy(&spool->lock);
    buffer_free(&spool->bytes);
    free(spool);
}

Spool *spool_open(Error *error)
{
    Spool *spool = memory_new(sizeof *spool, error);
    if (!spool || !wake_pipe_open(&spool->pipe, error)) {
        free(spool);
        return NULL;
    }
    pthread_mutex_init(&spool->lock, NULL);
    fcntl(spool->pipe.writable, F_SETFL, 0);
    spool->stream = fdopen(spool->pipe.writable, "w");
    if (!spool->stream) {
        error_no_memory(error);
        close(spool->pipe.writable);
    } else if (!thread_start(&spool->thread, keep_draining, spool, error)) {
        fclose(spool->stream);
    } else {
        return spool;
    }
    free_spool(spool);
    return NULL;
}

void spool_close(Spool *spool)
{
    if (!spool)
        return;
    fclose(spool->stream);
    pthread_join(spool->thread, NULL);
    free_spool(spool);
}

FILE *spool_stream(const Spool *spool)
{
    return spool->stream;
}

void spool_collect(Spool *spool, Buffer *to)
{
    fflush(spool->stream);
    pthread_mutex_lock(&spool->lock);
    drain(spool);
    buffer_add(to, spool->bytes.bytes, spool->bytes.length);
    to->failed |= spool->bytes.failed;
    buffer_clear(&spool->bytes);
    pthread_mutex_unlock(&spool->lock);
}
