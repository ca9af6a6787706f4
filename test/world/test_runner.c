/*
 * Tests the runner's thread. No test sleeps or has a time limit of its own. A test either waits for
 * an event, or holds the runner inside a job, so that it knows exactly how far the runner has got.
 */
#include "worlds.h"

#include "tlife/base/memory.h"
#include "tlife/world/runner.h"

#include <poll.h>
#include <sched.h>

/* At this pace the first frame comes at once, and the second after 49 days. */
#define ONE_FRAME_OF(doublings) ((Pace){UINT32_MAX, doublings})

static Error error;
static Runner *runner;
static Snapshot snapshot;

/* A job that is held signals `held`, and waits until the test signals `released`. */
static WakePipe held, released;
/* The letter of each job, for each time that it was called. Read it only while no job runs. */
static char calls[64];

/* A job that advances the world by one generation in each of its slices. */
typedef struct {
    Job job;
    char letter;
    /* It is held at the beginning of slice number `held_in`, counted from 1. */
    int slices, held_in, slices_done;
    bool fails;
} StepJob;

static bool is_readable(int descriptor, int timeout)
{
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, timeout) == 1;
}

static void wait_for(const WakePipe *pipe)
{
    while (!is_readable(pipe->readable, -1))
        continue;
    wake_pipe_drain(pipe);
}

static bool run_step_job(Job *job, World *world)
{
    StepJob *step = (StepJob *)job;
    calls[strlen(calls)] = step->letter;
    if (++step->slices_done == step->held_in) {
        wake_pipe_signal(&held);
        wait_for(&released);
    }
    job->again = step->slices_done < step->slices;
    return step->fails ? error_set(&job->error, "it failed")
                       : world_advance(world, 1, NULL, &job->error);
}

static StepJob step_job(char letter, int slices, int held_in)
{
    return (StepJob){{.run = run_step_job}, letter, .slices = slices, .held_in = held_in};
}

static bool run_play_job(Job *job, World *world)
{
    return world_play(world, &job->error);
}

/*
 * Signals `held`, and then stays in this one call until the job's limit says that it is cancelled.
 */
static bool run_until_cancelled(Job *job, World *world)
{
    (void)world;
    wake_pipe_signal(&held);
    while (!cancel_requested(job->limit.cancel))
        sched_yield();
    return error_cancelled(&job->error);
}

static void start(World *world)
{
    assert_ok(wake_pipe_open(&held, &error) && wake_pipe_open(&released, &error), error);
    runner = runner_start(world, &error);
    assert_ok(runner, error);
}

static void finish(void)
{
    runner_destroy(runner);
    snapshot_free(&snapshot);
    wake_pipe_close(&held);
    wake_pipe_close(&released);
}

static RunnerResults collect_when_idle(void)
{
    ck_assert(runner_wait(runner, NEVER));
    return runner_collect(runner, &snapshot);
}

static RunnerResults collect_next(void)
{
    is_readable(runner_descriptor(runner), -1);
    return runner_collect(runner, &snapshot);
}

/*
 * Returns a letter for each finished job: its own if it succeeded, '-' if cancelled, or else '!'.
 */
static const char *outcomes(RunnerResults results)
{
    static char text[16];
    size_t length = 0;
    for (const Job *job = results.jobs; job; job = job->next) {
        if (job->succeeded)
            text[length++] = ((const StepJob *)job)->letter;
        else
            text[length++] = job->error.kind == ERROR_CANCELLED ? '-' : '!';
    }
    text[length] = '\0';
    return text;
}

/* Draws a sample at shift 0 in the notation of cells_from_picture(). */
static const char *picture_of_sample(const Sample *sample)
{
    static Buffer text;
    buffer_clear(&text);
    for (int y = 0; y < sample->window.height; y++) {
        buffer_printf(&text, "%s", y ? "/" : "");
        for (int x = 0; x < sample->window.width; x++)
            buffer_add_char(&text, sample_row(sample, y)[x] ? 'o' : '.');
    }
    return buffer_text(&text);
}

TEST(the_first_snapshot_is_there_at_once_and_is_collected_once)
{
    start(world_of(GLIDER, ""));
    ck_assert(is_readable(runner_descriptor(runner), 0));
    ck_assert(runner_collect(runner, &snapshot).has_snapshot);
    ck_assert(snapshot.population == 5 && snapshot.generation == 0 && !snapshot.playing);

    ck_assert(!is_readable(runner_descriptor(runner), 0));
    const RunnerResults results = runner_collect(runner, &snapshot);
    ck_assert(!results.has_snapshot && !results.has_notice && !results.jobs);
    ck_assert(snapshot.population == 5);
    finish();
}

TEST(jobs_run_in_order_and_a_sliced_job_is_finished_before_the_next)
{
    start(world_of(GLIDER, ""));
    StepJob jobs[] = {step_job('a', 1, 1), step_job('b', 3, 0), step_job('c', 1, 0)};
    for (size_t i = 0; i < LENGTH(jobs); i++)
        runner_submit(runner, &jobs[i].job);
    wait_for(&held);
    ck_assert(!runner_wait(runner, 0));
    wake_pipe_signal(&released);

    ck_assert(runner_wait(runner, NEVER));
    ck_assert(is_readable(runner_descriptor(runner), 0));
    ck_assert_str_eq(outcomes(runner_collect(runner, &snapshot)), "abc");
    ck_assert_str_eq(calls, "abbbc");
    ck_assert_uint_eq(snapshot.generation, 5);
    finish();
}

TEST(a_finished_job_comes_with_a_snapshot_of_its_effect)
{
    start(world_of(GLIDER, ""));
    runner_collect(runner, &snapshot);
    StepJob first = step_job('a', 1, 0), second = step_job('b', 1, 1);
    runner_submit(runner, &first.job);
    runner_submit(runner, &second.job);
    wait_for(&held);
    const RunnerResults results = runner_collect(runner, &snapshot);
    ck_assert_str_eq(outcomes(results), "a");
    ck_assert(results.has_snapshot && snapshot.generation == 1);

    wake_pipe_signal(&released);
    ck_assert_str_eq(outcomes(collect_when_idle()), "b");
    ck_assert_uint_eq(snapshot.generation, 2);
    finish();
}

TEST(a_sliced_job_shows_its_progress_and_is_cancelled_between_slices)
{
    start(world_of(GLIDER, ""));
    StepJob sliced = step_job('a', 10, 3);
    runner_submit(runner, &sliced.job);
    wait_for(&held);
    ck_assert_str_eq(outcomes(runner_collect(runner, &snapshot)), "");
    ck_assert_uint_eq(snapshot.generation, 2);

    atomic_store(&sliced.job.cancel, true);
    wake_pipe_signal(&released);
    ck_assert_str_eq(outcomes(collect_when_idle()), "-");
    ck_assert_uint_eq(snapshot.generation, 3);
    finish();
}

TEST(a_cancelled_job_is_never_called_and_a_failed_one_is_not_called_again)
{
    start(world_of(GLIDER, ""));
    StepJob jobs[] = {step_job('a', 1, 1), step_job('b', 1, 0), step_job('c', 5, 0),
                      step_job('d', 1, 0)};
    jobs[2].fails = true;
    for (size_t i = 0; i < LENGTH(jobs); i++)
        runner_submit(runner, &jobs[i].job);
    atomic_store(&jobs[1].job.cancel, true);
    wake_pipe_signal(&released);
    ck_assert_str_eq(outcomes(collect_when_idle()), "a-!d");
    ck_assert_str_eq(calls, "acd");
    ck_assert_str_eq(jobs[2].job.error.message, "it failed");
    finish();
}

TEST(stopping_cancels_the_running_job_and_the_waiting_ones)
{
    start(world_of(GLIDER, ""));
    StepJob done = step_job('a', 1, 0), waiting = step_job('b', 1, 0);
    Job running = {.run = run_until_cancelled};
    runner_submit(runner, &done.job);
    runner_submit(runner, &running);
    runner_submit(runner, &waiting.job);
    wait_for(&held);
    runner_stop(runner);
    ck_assert_str_eq(outcomes(runner_collect(runner, &snapshot)), "a--");
    ck_assert_str_eq(calls, "a");
    finish();
}

TEST(a_stopped_runner_lends_its_world_whose_universe_can_outlive_it)
{
    start(world_of(GLIDER, ""));
    StepJob job = step_job('a', 4, 0);
    runner_submit(runner, &job.job);
    collect_when_idle();
    World *world = runner_stopped_world(runner);
    assert_cells(world, "1,1 " GLIDER);
    Universe *universe = world_take_universe(world);
    finish();

    assert_ok(universe_step(universe, 4, NULL, &error), error);
    ck_assert(rect_equal(engine_box(universe_engine(universe)), (Rect){2, 2, 5, 5}));
    universe_destroy(universe);
}

TEST(snapshots_sample_the_latest_window)
{
    start(world_of("ooo", ""));
    const SampleWindow window = {0, -1, 4, 3, 0};
    ck_assert(runner_set_view(runner, (RunnerView){.window = window}));
    collect_when_idle();
    ck_assert_str_eq(picture_of_sample(&snapshot.cells), "..../ooo./....");
    ck_assert(!runner_set_view(runner, (RunnerView){.window = window}));
    ck_assert(!collect_when_idle().has_snapshot);

    StepJob job = step_job('a', 1, 1);
    runner_submit(runner, &job.job);
    wait_for(&held);
    ck_assert(runner_set_view(runner, (RunnerView){.window = (SampleWindow){1, 0, 2, 3, 0}}));
    wake_pipe_signal(&released);
    collect_when_idle();
    ck_assert_str_eq(picture_of_sample(&snapshot.cells), "o./o./..");
    finish();
}

TEST(a_window_beyond_the_edge_of_a_torus_shows_the_cells_from_the_other_side)
{
    start(world_of("oo/o", "T4,4"));
    runner_set_view(runner, (RunnerView){.window = (SampleWindow){-4, 1, 10, 4, 0}});
    collect_when_idle();
    ck_assert_str_eq(picture_of_sample(&snapshot.cells),
                     "o...o...o./........../........../oo..oo..oo");
    finish();
}

TEST(play_takes_one_frame_at_a_time_and_follows_a_new_pace)
{
    start(world_of(GLIDER, "T8,8"));
    ck_assert_uint_eq(runner_pace(runner).delay, PACE_DEFAULT.delay);
    runner_set_pace(runner, ONE_FRAME_OF(3));
    ck_assert_int_eq(runner_pace(runner).doublings, 3);
    Job play = {.run = run_play_job};
    runner_submit(runner, &play);
    while (snapshot.generation < 8)
        collect_next();

    /* A job wakes the runner, but does not start the next frame early. */
    StepJob job = step_job('a', 1, 0);
    runner_submit(runner, &job.job);
    collect_when_idle();
    ck_assert(snapshot.playing && snapshot.generation == 9);

    runner_set_pace(runner, pace_of_delay(0));
    while (snapshot.generation < 1000)
        collect_next();
    finish();
}

TEST(a_job_is_run_while_play_goes_as_fast_as_it_can)
{
    start(world_of(GLIDER, "T8,8"));
    runner_set_pace(runner, (Pace){0, 4});
    Job play = {.run = run_play_job};
    runner_submit(runner, &play);
    while (snapshot.generation == 0)
        collect_next();
    StepJob job = step_job('a', 1, 0);
    runner_submit(runner, &job.job);
    ck_assert_str_eq(outcomes(collect_when_idle()), "a");
    ck_assert(snapshot.playing);
    finish();
}

TEST_EACH(the_reason_why_play_stopped_is_reported_once, 2)
{
    /* In the first case the cells die, and in the second a step fails. */
    Document document = document_of(_i ? "ooo" : "oo", "life", "T8,8");
    document.generation = _i ? GENERATION_LIMIT : 0;
    start(world_from(document));
    Job play = {.run = run_play_job};
    runner_submit(runner, &play);
    RunnerResults results = {0};
    while (!results.has_notice)
        results = collect_next();
    assert_contains(results.notice.message, _i ? "generation" : "died");
    runner_stop(runner);
    ck_assert(!runner_collect(runner, &snapshot).has_notice && !snapshot.playing);
    finish();
}

TEST(the_sample_service_answers_with_the_world_as_the_jobs_have_left_it)
{
    start(world_of("ooo", ""));
    SampleService *service = runner_sample_service(runner, &error);
    assert_ok(service, error);
    ck_assert_ptr_eq(runner_sample_service(runner, &error), service);
    const uint64_t first_version = sample_service_version(service);

    StepJob job = step_job('a', 1, 1);
    runner_submit(runner, &job.job);
    wait_for(&held);
    sample_batch_add(sample_service_batch(service), (SampleWindow){0, -1, 3, 3, 0});
    sample_service_submit(service);
    ck_assert_ptr_null(sample_service_batch(service));
    wake_pipe_signal(&released);
    while (!sample_service_batch(service))
        wait_for(sample_service_wake_pipe(service));

    const SampleBatch *batch = sample_service_batch(service);
    ck_assert_uint_gt(batch->version, first_version);
    ck_assert_str_eq(picture_of_sample(&batch->requests[0].sample), ".o./.o./.o.");
    finish();
}

TEST(a_runner_that_cannot_be_made_reports_why)
{
    World *world = world_of(GLIDER, "");
    memory_fail_at(1);
    ck_assert_ptr_null(runner_start(world, &error));
    ck_assert_int_eq(error.kind, ERROR_NO_MEMORY);
}

TEST_EACH(play_publishes_only_multiples_of_the_stride, 2)
{
    enum { STRIDE = LESS_UNDER_TSAN(35328, 3528) };
    /* This soup never repeats, so even full speed cannot jump to the last generation. */
    Document soup = document_of("", "B34/S34", "T32,32");
    pattern_replace(&soup.cells, random_cells(&(Random){1, 0}, rect_centred(32, 32), 40, 2));
    start(world_from(soup));
    runner_set_stride(runner, STRIDE);
    runner_set_pace(runner, pace_of_delay((uint32_t)_i));
    StepJob job = step_job('a', 5, 0);
    runner_submit(runner, &job.job);
    collect_when_idle();
    Job play = {.run = run_play_job};
    runner_submit(runner, &play);
    for (uint64_t frames = 0, shown = 5; frames < 5; shown = snapshot.generation) {
        collect_next();
        ck_assert(snapshot.generation == 5 || snapshot.generation % STRIDE == 0);
        frames += snapshot.generation != shown;
    }
    finish();
}
