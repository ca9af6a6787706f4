/* Clocks for measuring time, and the flag with which long work is cancelled. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef int64_t Nanoseconds;

#define MILLISECOND ((Nanoseconds)1000000)
#define SECOND ((Nanoseconds)1000000000)
/* A deadline that is never reached. */
#define NEVER INT64_MAX

/* The time on a monotonic clock, from an arbitrary starting point. */
Nanoseconds clock_now(void);
/* The processor time used by this thread, and by all threads. Waiting for a core does not count. */
Nanoseconds clock_thread_cpu_time(void);
Nanoseconds clock_process_cpu_time(void);
/* The timeout in milliseconds that makes poll() return at `deadline` or just after it. */
int clock_poll_timeout(Nanoseconds deadline);

/*
 * Another thread or a signal handler sets this flag to ask long work to stop. Any function that
 * takes a pointer to one also accepts NULL, which means that the work is never cancelled.
 */
typedef atomic_bool CancelFlag;

static inline bool cancel_requested(const CancelFlag *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
