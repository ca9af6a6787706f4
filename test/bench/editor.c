/* The real editor in a pseudo-terminal: how soon it starts and answers, and how fast it plays. */
#include "measure.h"

#include "support/pty.h"
#include "tlife/base/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* A rule under which a soup never settles. */
#define BUSY_RULE "B34/S34"

enum { STARTS = 21, PRESSES = 25 };

static Pty *start_flat_out(const char *size)
{
    Pty *pty = pty_start((PtyOptions){
        .arguments = ARGUMENTS("--size", size, "--rule", BUSY_RULE, "--boundary=torus",
                               "--random=0.5", "--rng=1", "--delay=0"),
        .width = 160,
        .height = 48,
    });
    pty_expect(pty, "Playing");
    return pty;
}

static double time_key(Pty *pty, const char *key, const char *effect)
{
    const Nanoseconds start = clock_now();
    pty_type(pty, key);
    pty_expect(pty, effect);
    return seconds_since(start);
}

/* Times one move of the cursor, which is in column `from`. */
static double time_move(Pty *pty, int from)
{
    char position[32];
    snprintf(position, sizeof position, "(%d,0)", from + 1);
    return time_key(pty, "l", position);
}

/* Also moves the cursor, to be sure that the whole of the paused status line has arrived. */
static double pause_and_read_generation(Pty *pty, int cursor)
{
    time_key(pty, "\r", "Paused");
    time_move(pty, cursor);
    const char *field = strstr(pty_screen(pty), "Gen ");
    return field ? strtod(field + strlen("Gen "), NULL) : 0;
}

static void report_times(const char *what, double *seconds, size_t count)
{
    const double median = median_of(seconds, count);
    report("%s: median %.1f ms, worst %.1f ms", what, median * 1000, seconds[count - 1] * 1000);
}

TEST(start_up)
{
    double seconds[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        const Nanoseconds start = clock_now();
        Pty *pty = pty_start((PtyOptions){0});
        pty_expect(pty, "Gen 0");
        seconds[i] = seconds_since(start);
        pty_close(pty);
    }
    report_times("start-up to the first frame", seconds, STARTS);
}

TEST(flat_out)
{
    Pty *pty = start_flat_out("4096x4096");
    const double first = pause_and_read_generation(pty, 0);
    const Nanoseconds start = clock_now();
    pty_type(pty, "\r");
    pty_follow(pty, 2 * SECOND);
    const double generations = pause_and_read_generation(pty, 1) - first;
    const double shown = generations / seconds_since(start);
    pty_close(pty);

    const DenseRun same = {BUSY_RULE, 4096, 4096, .generations = (uint64_t)generations};
    const double headless = dense_rate(same) / 4096 / 4096;
    report("4096x4096 flat out: %.0f generations/s, %.2f of the %.0f without a screen", shown,
           shown / headless, headless);
}

TEST(keys_while_busy)
{
    double moves[PRESSES], pauses[PRESSES];
    Pty *pty = start_flat_out("16384x16384");
    for (int i = 0; i < PRESSES; i++) {
        /* The waits are uneven, so that the keys fall at every point of a frame. */
        pty_follow(pty, (40 + i) * MILLISECOND);
        moves[i] = time_move(pty, i);
        pauses[i] = time_key(pty, "\r", "Paused");
        time_key(pty, "\r", "Playing");
    }
    pty_close(pty);
    report_times("16384x16384 flat out, moving the cursor", moves, PRESSES);
    report_times("16384x16384 flat out, pausing", pauses, PRESSES);
}
