/*
 * Work on a board's world. The world belongs to another thread, so the work is sent there as a
 * task, and its outcome comes back later through a completion. Tasks run in the order given.
 */
#pragma once

#include "tlife/board/board.h"
#include "tlife/world/runner.h"

/*
 * What to call when some work has ended. If the function that was given the completion returns
 * true, `run` is called exactly once, on the board's thread, and possibly before that function has
 * returned. The board's snapshot then shows the effect of the work.
 *
 * `failure` is NULL on success. It is ERROR_CANCELLED if the work was cancelled, or the board is
 * being closed. `data` is the board's copy of the task or request, and is freed afterwards.
 */
typedef struct {
    void (*run)(void *context, void *data, const Error *failure);
    void *context;
} Completion;

/* A completion that only adds a failure to the board's messages. */
Completion board_failure_reporter(Board *board);

typedef struct Task Task;

/* A guest's board runs a task on a temporary world, which has only what the task needs. */
typedef enum {
    /* The real world, so that a guest cannot run it. */
    TASK_NEEDS_CONTROL,
    /* The rule and the boundary. */
    TASK_NEEDS_RULE,
    /* The cells, the name and the comments too, which a guest has to download. */
    TASK_NEEDS_COPY,
} TaskNeed;

/* The first member of a struct that holds a task's arguments and results. */
struct Task {
    Job job;

    /* Runs on the world's thread, so it must not touch the board. */
    bool (*work)(Task *task, World *world, Error *error);
    TaskNeed needs;
    /* Frees what the task owns, whether or not it ran. May be NULL. */
    void (*release)(Task *task);
    /* A word such as "Saving" to show if it takes long. Only a task with one can be cancelled. */
    const char *activity;
    /* Whether its outcome may change what keys do, so that input has to wait for it. */
    bool blocks_input;
    /* Whether it steps forwards or backwards through the generations. */
    bool is_jump;
    /* A forward jump sets these two from `work`, so that its progress can be shown. */
    atomic_uint_fast64_t from_generation, to_generation;

    /* The board fills in the remaining fields. */
    Completion completion;
    Nanoseconds submitted;
    bool moves_rain;
    Rect rain_area;
    Task *next;
};

static inline const CancelFlag *task_cancel_flag(const Task *task)
{
    return &task->job.cancel;
}

/*
 * Submits a copy of the `size` bytes that begin with `task`. On failure the task is released, and
 * the completion is not called.
 */
bool board_submit(Board *board, Task *task, size_t size, Completion completion, Error *error);
/* Calls `completion` once the tasks submitted so far have ended. Until then, input is blocked. */
bool board_after_tasks(Board *board, Completion completion, Error *error);

/* These two change one part of the world's rain, as tasks. The snapshot shows the result. */
bool board_set_rain_count(Board *board, uint64_t count, Completion completion, Error *error);
bool board_set_rain_interval(Board *board, uint64_t interval, Completion completion, Error *error);

bool board_has_tasks(const Board *board);
/* Whether a task with `blocks_input` has yet to end. */
bool board_blocks_input(const Board *board);

/* A key that comes this long after some work began is a reaction to it, and was not typed ahead. */
#define SLOW_AFTER (150 * MILLISECOND)

/* What the board is busy with, if anything. */
typedef struct {
    /* Whether it has gone on long enough to be shown. The other fields are zero if it has not. */
    bool is_shown;
    /* Whether it has gone on for SLOW_AFTER. */
    bool is_slow;
    bool can_cancel;
    /* The generations of a forward jump. Both are 0 for other work. */
    uint64_t from_generation, to_generation;
    /* For example "Saving", or "Running to generation 1,000: 12.5%". */
    char text[160];
} Activity;

Activity board_activity(const Board *board);
/* Cancels all the work that can be cancelled, and returns whether there was any. */
bool board_cancel(Board *board);
/* Cancels only the tasks that have `is_jump`. */
void board_cancel_jumps(Board *board);
/* Cancels the oldest task if it is a forward jump that has become slow. */
void board_cancel_slow_jump(Board *board);
