/*
 * Measures how much guests on loopback slow down a host that runs a busy 4096x4096 torus at full
 * speed. The guests run in this process, so decoding their frames competes with the host for cores.
 */
#include "support/hosted_game.h"
#include "tlife/base/memory.h"

#include <stdio.h>

#if HAVE_OPENSSL

#define RUN_TIME (SECOND * 3 / 2)

enum {
    SIDE = 4096,
    /* Runs with and without guests alternate, so that other load on the machine affects both. */
    RUNS = 4
};

/* The windows that a guest with an 80x24 screen asks for. */
static const struct {
    const char *title;
    SampleWindow window;
    /* How far each guest's window is from the previous guest's, in dots. */
    int spacing;
} views[] = {
    {"each with a view of their own", {-2000, 0, 56, 37, 0}, 60},
    {"each with their own at micro", {-2000, 0, 176, 100, 0}, 60},
    {"all seeing the whole grid", {-33, -33, 66, 66, 6}, 0},
};

typedef struct {
    double seconds, generations, bytes, frames;
} Totals;

typedef struct {
    Job job;
    Pattern *soup;
} Restart;

/* Every run starts from the same soup. */
static bool restart(Job *job, World *world)
{
    return world_restart(world, ((Restart *)job)->soup, "soup", &job->error) &&
           world_play(world, &job->error);
}

static void serve(Guest **guests, size_t count, Nanoseconds until)
{
    while (clock_now() < until) {
        struct pollfd descriptors[MAX_GUESTS + GUEST_MAX_DESCRIPTORS];
        for (size_t i = 0; i < count; i++)
            if (guest_descriptors(guests[i], descriptors + i) != 1)
                ck_abort_msg("%s",
                             guest_session_state(guest_session(guests[i]))->end_reason.message);
        poll(descriptors, count, clock_poll_timeout(until));
        for (size_t i = 0; i < count; i++)
            if (descriptors[i].revents)
                guest_update(guests[i], clock_now());
    }
}

static void add_reading(Totals *totals, int sign, Runner *runner, Guest **guests, size_t count)
{
    static Snapshot snapshot;
    runner_collect(runner, &snapshot);
    totals->seconds += sign * (double)clock_now() / SECOND;
    totals->generations += sign * (double)snapshot.generation;
    for (size_t i = 0; i < count; i++) {
        totals->bytes += sign * (double)guest_bytes_received(guests[i]) / (double)count;
        totals->frames += sign *
                          (double)guest_session_state(guest_session(guests[i]))->frame_count /
                          (double)count;
    }
}

static void measure_run(Totals *totals, Runner *runner, Pattern *soup, size_t count, int view)
{
    Error error;
    Guest *guests[MAX_GUESTS];
    Host *host = host_for_test(NULL);
    assert_ok(host_start(host, runner_sample_service(runner, &error), &error), error);
    for (size_t i = 0; i < count; i++) {
        SampleWindow window = views[view].window;
        window.x += (int64_t)i * views[view].spacing;
        guests[i] = guest_for_test(host, "guest");
        guest_session_set_window(guest_session(guests[i]), window);
    }
    Restart job = {{.run = restart}, soup};
    runner_submit(runner, &job.job);
    runner_wait(runner, NEVER);
    assert_ok(job.job.succeeded, job.job.error);
    serve(guests, count, clock_now() + SECOND / 10);

    add_reading(totals, -1, runner, guests, count);
    serve(guests, count, clock_now() + RUN_TIME);
    add_reading(totals, 1, runner, guests, count);
    host_close(host);
    for (size_t i = 0; i < count; i++)
        guest_leave(guests[i]);
}

TEST_EACH(guests_on_a_busy_grid, LENGTH(views))
{
    Error error;
    Pattern *soup =
        random_cells_pattern(rule_life(), rect_centred(SIDE, SIDE), 0.35, 1, NULL, &error);
    /* Under this rule a soup never settles, so the whole grid stays busy. */
    Runner *runner = runner_start(world_for_test("B34/S34:T4096,4096", pattern_empty()), &error);
    assert_ok(soup && runner && runner_sample_service(runner, &error), error);
    runner_set_pace(runner, pace_of_delay(0));

    Totals none = {0}, all = {0}, one = {0};
    for (int i = 0; i < RUNS; i++) {
        measure_run(&none, runner, soup, 0, _i);
        measure_run(&all, runner, soup, MAX_GUESTS, _i);
    }
    measure_run(&one, runner, soup, 1, _i);
    const double alone = none.generations / none.seconds, shared = all.generations / all.seconds;
    printf("guests, %s: %.0f generations/s with none, %.0f with %d (%+.1f%%), who get %.1f "
           "frames/s; one alone gets %.1f frames/s in %.0f bytes/s\n",
           views[_i].title, alone, shared, MAX_GUESTS, 100 * (shared / alone - 1),
           all.frames / all.seconds, one.frames / one.seconds, one.bytes / one.seconds);
    fflush(stdout);
    runner_destroy(runner);
    pattern_release(soup);
}

#endif
