/*
 * The thread that owns a world. It plays, does the jobs that it is sent in their order, and
 * between slices of work publishes a snapshot. One other thread calls these functions, none of
 * which waits for the world.
 */
#pragma once

#include "tlife/world/pace.h"
#include "tlife/world/sample_service.h"
#include "tlife/world/world.h"

typedef struct Runner Runner;
typedef struct Job Job;

/* The first member of a struct that holds the job's arguments and results. Start it zeroed. */
struct Job {
    /* Called on the runner's thread. Setting `again` has it called once more, after a snapshot. */
    bool (*run)(Job *job, World *world);
    /* When a sliced job should return; its flag is `cancel`. */
    StepLimit limit;
    CancelFlag cancel;
    bool again, succeeded;
    Error error;
    Job *next;
};

/* Takes over `world`, even if it fails. The first snapshot is there at once. */
Runner *runner_start(World *world, Error *error);
/* Cancels all jobs and ends the thread. Those that remain can still be collected. */
void runner_stop(Runner *runner);
void runner_destroy(Runner *runner);
/* Stops the runner and returns its world, which the caller may use until runner_destroy(). */
World *runner_stopped_world(Runner *runner);

/* Returns whether that is a change. */
bool runner_set_window(Runner *runner, SampleWindow window);
/* The pace of play. It is PACE_DEFAULT until it is set. */
Pace runner_pace(const Runner *runner);
void runner_set_pace(Runner *runner, Pace pace);
/* The job is the runner's until runner_collect() returns it. Only `cancel` may be touched. */
void runner_submit(Runner *runner, Job *job);

/* Where a further thread can watch the world. It lasts as long as the runner. */
SampleService *runner_sample_service(Runner *runner, Error *error);

/* Readable when there may be something to collect. */
int runner_descriptor(const Runner *runner);
/* Waits, for at most `patience`, until all jobs are done and the window is sampled. */
bool runner_wait(Runner *runner, Nanoseconds patience);

typedef struct {
    /* Whether the snapshot was replaced, and whether `notice` is set. */
    bool has_snapshot, has_notice;
    Error notice;
    /* The finished jobs, oldest first, linked by `next`. The snapshot shows their effects. */
    Job *jobs;
} RunnerResults;

RunnerResults runner_collect(Runner *runner, Snapshot *snapshot);
