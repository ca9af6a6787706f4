/*
 * Collects a stream's output in memory. The stream is a pipe, because curses needs a file
 * descriptor, and a thread reads the pipe so that it never fills.
 */
#include "capture.h"

#include "tlife/base/memory.h"
#include "tlife/base/thread.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

struct OutputCapture {
    WakePipe pipe;
    FILE *stream;
    pthread_t thread;
    /* Guards `bytes`. It is also held while reading the pipe, which keeps the bytes in order. */
    pthread_mutex_t lock;
    Buffer bytes;
};

/* Moves what is in the pipe to `bytes`. Returns false once the stream has been closed. */
static bool drain(OutputCapture *capture)
{
    char chunk[1 << 14];
    ssize_t length;
    while ((length = read(capture->pipe.readable, chunk, sizeof chunk)) > 0)
        buffer_add(&capture->bytes, chunk, (size_t)length);
    return length < 0;
}

static void *keep_draining(void *argument)
{
    OutputCapture *capture = argument;
    for (bool open = true; open;) {
        poll(&(struct pollfd){.fd = capture->pipe.readable, .events = POLLIN}, 1, -1);
        pthread_mutex_lock(&capture->lock);
        open = drain(capture);
        pthread_mutex_unlock(&capture->lock);
    }
    return NULL;
}

static void free_capture(OutputCapture *capture)
{
    close(capture->pipe.readable);
    pthread_mutex_destroy(&capture->lock);
    buffer_free(&capture->bytes);
    free(capture);
}

OutputCapture *capture_open(Error *error)
{
    OutputCapture *capture = memory_new(sizeof *capture, error);
    if (!capture || !wake_pipe_open(&capture->pipe, error)) {
        free(capture);
        return NULL;
    }
    pthread_mutex_init(&capture->lock, NULL);
    fcntl(capture->pipe.writable, F_SETFL, 0);
    capture->stream = fdopen(capture->pipe.writable, "w");
    if (!capture->stream) {
        error_no_memory(error);
        close(capture->pipe.writable);
    } else if (!thread_start(&capture->thread, keep_draining, capture, error)) {
        fclose(capture->stream);
    } else {
        return capture;
    }
    free_capture(capture);
    return NULL;
}

void capture_close(OutputCapture *capture)
{
    if (!capture)
        return;
    fclose(capture->stream);
    pthread_join(capture->thread, NULL);
    free_capture(capture);
}

FILE *capture_stream(const OutputCapture *capture)
{
    return capture->stream;
}

void capture_collect(OutputCapture *capture, Buffer *to)
{
    fflush(capture->stream);
    pthread_mutex_lock(&capture->lock);
    drain(capture);
    buffer_add(to, capture->bytes.bytes, capture->bytes.length);
    to->failed |= capture->bytes.failed;
    buffer_clear(&capture->bytes);
    pthread_mutex_unlock(&capture->lock);
}
