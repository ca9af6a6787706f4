/*
 * What guests on loopback cost a host that runs a busy 4096x4096 torus flat out. The guests live
 * in this process, so decoding their frames competes with the host for the same cores.
 */
#include "support/hosted_game.h"
#include "tlife/base/memory.h"

#include <stdio.h>

#if HAVE_OPENSSL

#define SPELL (SECOND * 3 / 2)

enum {
    SIDE = 4096,
    /* Spells with guests and without take turns, so that other work on the machine hits both. */
    SPELLS = 4
};

/* The dots behind an 80x24 screen. */
static const struct {
    const char *title;
    SampleWindow window;
    /* How far each guest's view is from the last one's, in dots. */
    int spacing;
} views[] = {
    {"each with a view of their own", {-2000, 0, 56, 37, 0}, 60},
    {"each with their own at micro", {-2000, 0, 176, 100, 0}, 60},
    {"all seeing the whole grid", {-33, -33, 66, 66, 6}, 0},
};

typedef struct {
    double seconds, generations, bytes, frames;
} Tally;

typedef struct {
    Job job;
    Pattern *soup;
} Restart;

/* Every spell starts from the same soup. */
static bool restart(Job *job, World *world)
{
    return world_restart(world, ((Restart *)job)->soup, "soup", &job->error) &&
           world_play(world, &job->error);
}

static void serve(Guest **guests, size_t count, Nanoseconds until)
{
    while (clock_now() < until) {
        struct pollfd watches[MAX_GUESTS + GUEST_MAX_DESCRIPTORS];
        for (size_t i = 0; i < count; i++)
            if (guest_descriptors(guests[i], watches + i) != 1)
                ck_abort_msg("%s",
                             guest_session_state(guest_session(guests[i]))->end_reason.message);
        poll(watches, count, clock_poll_timeout(until));
        for (size_t i = 0; i < count; i++)
            if (watches[i].revents)
                guest_update(guests[i]);
    }
}

static void add_reading(Tally *tally, int sign, Runner *runner, Guest **guests, size_t count)
{
    static Snapshot snapshot;
    runner_collect(runner, &snapshot);
    tally->seconds += sign * (double)clock_now() / SECOND;
    tally->generations += sign * (double)snapshot.generation;
    for (size_t i = 0; i < count; i++) {
        tally->bytes += sign * (double)guest_bytes_received(guests[i]) / (double)count;
        tally->frames += sign * (double)guest_session_state(guest_session(guests[i]))->frame_count /
                         (double)count;
    }
}

static void run_spell(Tally *tally, Runner *runner, Pattern *soup, size_t count, int view)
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

    add_reading(tally, -1, runner, guests, count);
    serve(guests, count, clock_now() + SPELL);
    add_reading(tally, 1, runner, guests, count);
    host_close(host);
    for (size_t i = 0; i < count; i++)
        guest_leave(guests[i]);
}

TEST_EACH(guests_on_a_busy_grid, LENGTH(views))
{
    Error error;
    Pattern *soup = random_cells_pattern(rect_centred(SIDE, SIDE), 0.35, 1, NULL, &error);
    /* Under this rule a soup never settles, so the whole grid stays busy. */
    Runner *runner = runner_start(world_for_test("B34/S34:T4096,4096", pattern_empty()), &error);
    assert_ok(soup && runner && runner_sample_service(runner, &error), error);
    runner_set_pace(runner, pace_of_delay(0));

    Tally none = {0}, all = {0}, one = {0};
    for (int i = 0; i < SPELLS; i++) {
        run_spell(&none, runner, soup, 0, _i);
        run_spell(&all, runner, soup, MAX_GUESTS, _i);
    }
    run_spell(&one, runner, soup, 1, _i);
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
