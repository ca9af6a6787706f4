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
} Bell;

bool bell_open(Bell *bell, Error *error);
/* Safe in a signal handler. */
void bell_ring(const Bell *bell);
void bell_reset(const Bell *bell);
void bell_close(Bell *bell);
