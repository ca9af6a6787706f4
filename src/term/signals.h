/* Catches signals so that a poll() loop can wait for them. Fatal signals restore the terminal. */
#pragma once

#include "tlife/base/error.h"

/* The signals that arrived since the last call of signals_take(). */
typedef struct {
    bool interrupted, resized, stopped, continued;
    /* SIGHUP or SIGTERM once either has arrived, and otherwise 0. It is never cleared. */
    int exit_signal;
} PendingSignals;

/* Installs the handlers. Returns a descriptor that is readable when a signal has come, or -1. */
int signals_catch(Error *error);
/* Puts back the handlers that signals_catch() replaced. */
void signals_restore(void);
PendingSignals signals_take(void);

/*
 * Suspends the process, and returns when it is continued. With `whole_job` it suspends the whole
 * process group, as the terminal driver does for Ctrl-Z.
 */
void signals_suspend(bool whole_job);
