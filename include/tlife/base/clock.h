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

/* Raised by another thread or a signal handler. Wherever one is taken, NULL is never raised. */
typedef atomic_bool Cancel;

static inline bool cancel_raised(const Cancel *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
