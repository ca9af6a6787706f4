/* A team of threads that stay alive between jobs. It belongs to one thread, which works too. */
#pragma once

typedef struct Workers Workers;

/* `worker` is 0 on the caller's thread. Jobs share their work out, with an atomic counter say. */
typedef void WorkerJob(void *context, int worker);

/* At most `count` strong, the caller included. Starts no thread yet. NULL if out of memory. */
Workers *workers_create(int count);
/* Takes NULL. */
void workers_destroy(Workers *workers);

/*
 * Runs `job` once on each of `wanted` workers, and returns when all have finished. Fewer run if
 * the team is smaller or the system refuses a thread, but the caller always does. Each sees what
 * the caller wrote before, and the caller sees what they wrote. Returns how many ran.
 */
int workers_run(Workers *workers, int wanted, WorkerJob *job, void *context);
