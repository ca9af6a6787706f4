/* Prints the progress line, and steps a universe while keeping that line up to date. */
#include "progress.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define QUIET_TIME SECOND
#define REFRESH_TIME (SECOND / 5)

Progress progress_begin(const char *unit, uint64_t first, uint64_t last)
{
    const Nanoseconds now = clock_now();
    return (Progress){.unit = unit,
                      .first = first,
                      .last = last,
                      .started = now,
                      .due = isatty(STDERR_FILENO) ? now + QUIET_TIME : NEVER};
}

/* The line must not wrap, or it could not be overwritten. It leaves room for the "^C" echo. */
static int columns_allowed(void)
{
    struct winsize size;
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 3;
    return (known ? size.ws_col : 80) - 3;
}

static void add_time_left(char *line, size_t size, double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"days", 86400}, {"hours", 3600}, {"min", 60}, {"s", 1}};
    size_t unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    const size_t length = strlen(line);
    snprintf(line + length, size - length, ", %.0f %s left", seconds / units[unit].seconds,
             units[unit].name);
}

/* Prints the line if it is due. Otherwise it returns quickly, so it can be called often. */
static void progress_show(Progress *progress, uint64_t reached)
{
    if (progress->due == NEVER || clock_now() < progress->due)
        return;
    const Nanoseconds now = clock_now();
    const uint128 total_done = reached - progress->first, done = total_done - progress->done_before;
    char line[256];
    snprintf(line, sizeof line, "%s %s of %s (%d%%), %s per second", progress->unit,
             number_grouped(reached).text, number_grouped(progress->last).text,
             (int)(total_done * 100 / MAX(progress->last - progress->first, 1)),
             number_grouped(done * SECOND / (uint64_t)MAX(now - progress->started, 1)).text);
    if (progress->shows_time_left && done)
        add_time_left(line, sizeof line,
                      (double)(now - progress->started) / SECOND *
                          (double)(progress->last - reached) / (double)done);
    const int width = MIN(MAX((int)strlen(line), progress->width), columns_allowed());
    fprintf(stderr, "\r%-*.*s", width, width, line);
    progress->width = width;
    progress->due = now + REFRESH_TIME;
}

void progress_update(void *progress, uint64_t reached)
{
    progress_show(progress, reached);
}

void progress_hide(Progress *progress)
{
    if (progress->width)
        fprintf(stderr, "\r%*s\r", progress->width + 2, "");
    progress->width = 0;
}

void progress_hide_for_output(Progress *progress)
{
    if (progress->width && isatty(STDOUT_FILENO))
        progress_hide(progress);
}

bool progress_begin_run(Progress *progress, Universe *universe, uint64_t generations, Error *error)
{
    const uint64_t first = engine_generation(universe_engine(universe));
    *progress = progress_begin("generation", first, first + generations);
    return progress->last <= GENERATION_LIMIT ||
           error_set(error,
                     "the pattern is at generation %s, and %s more would exceed the limit of 10^18",
                     number_grouped(first).text, number_grouped(generations).text);
}

bool progress_run_to(Progress *progress, Universe *universe, uint64_t target,
                     const CancelFlag *cancel, Error *error)
{
    for (;;) {
        const uint64_t reached = engine_generation(universe_engine(universe));
        if (reached >= target)
            return true;
        if (cancel_requested(cancel))
            return error_cancelled(error);
        progress_show(progress, reached);
        const StepLimit limit = {cancel, progress->due == NEVER ? 0 : progress->due};
        if (!universe_step(universe, target - reached, &limit, error))
            return false;
    }
}
