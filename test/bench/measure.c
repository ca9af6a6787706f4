/* Timing commands and engines. A short run is repeated, and the quickest counts. */
#include "measure.h"

#include "support/cells.h"
#include "tlife/base/memory.h"
#include "tlife/world/random_cells.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define REPEAT_FOR (300 * MILLISECOND)

enum {
    /* This is enough to touch all of the memory and to start the threads. */
    WARM_UP_GENERATIONS = 16
};

double seconds_since(Nanoseconds start)
{
    return (double)(clock_now() - start) / SECOND;
}

static int compare_doubles(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

void report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

static Timing time_once(const char *command)
{
    Timing timing = {0};
    const Nanoseconds start = clock_now();
    FILE *output = popen(command, "r");
    ck_assert(output);
    while (fgets(timing.output, sizeof timing.output, output))
        continue;
    const int status = pclose(output);
    timing.seconds = seconds_since(start);
    ck_assert_msg(status == 0, "%s failed: %s", command, timing.output);
    return timing;
}

Timing time_command(const char *format, ...)
{
    char command[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);

    const Nanoseconds end = clock_now() + REPEAT_FOR;
    Timing best = time_once(command);
    while (clock_now() < end) {
        const Timing again = time_once(command);
        best.seconds = fmin(best.seconds, again.seconds);
    }
    return best;
}

bool has_bgolly(void)
{
    return system("command -v bgolly >/dev/null") == 0;
}

double dense_rate(DenseRun run)
{
    Error error;
    const Rule *rule = rule_from(run.rule);
    const Boundary torus = {.kind = BOUNDARY_TORUS, .width = run.width, .height = run.height};
    const EngineOptions options = {.kind = ENGINE_DENSE, .threads = run.threads};
    Engine *engine = engine_create(&options, rule, &torus, &error);
    assert_ok(engine, error);

    double best = INFINITY;
    const Nanoseconds end = clock_now() + REPEAT_FOR;
    do {
        assert_ok(random_cells_fill(engine, boundary_rect(&torus), 0.5, 1, NULL, &error) &&
                      engine_step(engine, WARM_UP_GENERATIONS, NULL, &error),
                  error);
        const Nanoseconds start = clock_now();
        const bool stepped = engine_step(engine, run.generations, NULL, &error);
        best = fmin(best, seconds_since(start));
        assert_ok(stepped, error);
    } while (clock_now() < end);
    engine_destroy(engine);
    return (double)run.width * (double)run.height * (double)run.generations / best;
}
