/* Starting threads, and waking a thread that sleeps in poll(). */
#pragma once

#include "tlife/base/error.h"

#include <pthread.h>

/* The new thread blocks all signals, so that they reach the interface thread. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument, Error *error);
/* The cores that this process may run on. */
int thread_usable_cores(void);

/* A pipe whose `readable` end is ready from a ring until the next reset. */
typedef struct {
    int readable, writable;
} WakePipe;

bool wake_pipe_open(WakePipe *wake_pipe, Error *error);
/* Safe in a signal handler. */
void wake_pipe_signal(const WakePipe *wake_pipe);
void wake_pipe_drain(const WakePipe *wake_pipe);
void wake_pipe_close(WakePipe *wake_pipe);
