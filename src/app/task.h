/* Work that a command has done on the runner's thread, and what follows on this one. */
#pragma once

#include "tlife/app/app.h"
#include "tlife/world/runner.h"

typedef struct Task Task;

/* The first member of a struct that holds the arguments and results. */
struct Task {
    Job job;
    /* On the runner's thread, so it must not touch the App. A failure becomes a message. */
    bool (*work)(Task *task, World *world, Error *error);
    /* After success, with a snapshot that shows the effect. May be NULL. */
    void (*done)(App *app, Task *task);
    /* Frees what the task owns, whatever became of it. May be NULL. */
    void (*release)(Task *task);
    /* Shown if it takes long, such as "Saving". Esc cancels only tasks that have one. */
    const char *activity;
    /* Whether `done` may change what keys mean, so that they have to wait for it. */
    bool holds_input;
    /* Whether it moves through the generations; if forwards, to which and from which. */
    bool is_run;
    atomic_uint_fast64_t goal, outset;

    Nanoseconds submitted;
    Task *later;
};

/* Submits a copy of the `size` bytes that begin with `task`. If that fails, releases it. */
bool task_submit(App *app, Task *task, size_t size, Error *error);
/* Concludes the tasks of a harvest. With `quietly`, it only frees them. */
void tasks_conclude(App *app, Job *jobs, bool quietly);
/* Returns whether there was any to cancel. */
bool tasks_cancel(App *app);
void tasks_cancel_runs(App *app);
/* The task that has taken long enough to be shown, and so for Esc to mean it; or NULL. */
const Task *tasks_noticeable(const App *app);
/* The same once it has taken so long that other keys too are a reaction, not typing ahead. */
const Task *tasks_slow(const App *app);
/* When the answer of either will change. */
Nanoseconds tasks_deadline(const App *app);

static inline const CancelFlag *task_cancel(const Task *task)
{
    return &task->job.cancel;
}
