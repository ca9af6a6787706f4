/* Monotonic time, and the means to stop long work. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef int64_t Nanoseconds;

#define MILLISECOND ((Nanoseconds)1000000)
#define SECOND ((Nanoseconds)1000000000)
#define NEVER INT64_MAX

Nanoseconds clock_now(void);
/* Processor time so far, of this thread and of all. Waiting for a core does not count. */
Nanoseconds clock_thread_cpu_time(void);
Nanoseconds clock_process_cpu_time(void);
/* The timeout with which poll() ends at `deadline`, or just after. */
int clock_poll_timeout(Nanoseconds deadline);

/* Raised by another thread or a signal handler. Wherever one is taken, NULL is never raised. */
typedef atomic_bool CancelFlag;

static inline bool cancel_requested(const CancelFlag *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
