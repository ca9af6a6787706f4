/* Signals, turned into something that poll() can wait for. A fatal one restores the terminal. */
#pragma once

#include "tlife/base/error.h"

/* What has happened since the last look. */
typedef struct {
    bool interrupted, resized, stopped, continued;
    /* SIGHUP or SIGTERM, from its arrival on; else 0. */
    int ending;
} Signals;

/* Returns a descriptor that is readable once there is news, or -1. */
int signals_catch(Error *error);
void signals_restore(void);
Signals signals_take(void);

/* Stops the process until it is continued. Ctrl-Z stops the whole job, as the terminal would. */
void signals_stop(bool whole_job);
