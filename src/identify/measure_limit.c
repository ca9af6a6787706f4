/* Counts the work of measuring, and checks the deadline from time to time. */
#include "measure_limit.h"

/* Reading the thread's clock is a system call, so it is done about once a millisecond. */
enum { WORK_PER_CLOCK_READING = 1 << 16 };

bool measure_can_continue(MeasureLimit *limit, uint64_t work)
{
    const MeasureRequest *request = limit->request;
    limit->work += MIN(work, WORK_PER_CLOCK_READING);
    if (request->deadline && limit->work >= WORK_PER_CLOCK_READING) {
        limit->work = 0;
        limit->is_late |= clock_thread_cpu_time() > request->deadline;
    }
    return !limit->is_out_of_memory && !limit->is_late && !cancel_requested(request->cancel);
}

bool measure_check(const MeasureLimit *limit, Error *error)
{
    return (!limit->is_out_of_memory || error_no_memory(error)) &&
           (!cancel_requested(limit->request->cancel) || error_cancelled(error));
}
