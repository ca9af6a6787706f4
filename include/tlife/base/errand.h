/* One piece of slow work at a time, on a thread of its own, for a thread that must not wait. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/base/thread.h"

typedef void ErrandWork(void *context, const Cancel *cancel);

/* Start it zeroed. */
typedef struct {
    bool is_out;
    ErrandWork *work;
    void *context;
    const Bell *bell;
    pthread_t thread;
    Cancel cancel;
    atomic_bool is_done;
} Errand;

/* `bell` rings when it is done. */
bool errand_start(Errand *errand, ErrandWork *work, void *context, const Bell *bell, Error *error);
/* True once, when it is done. */
bool errand_collect(Errand *errand);
/* Waits for it, if it is out. */
void errand_await(Errand *errand);
/* The same, having cancelled it. */
void errand_recall(Errand *errand);
