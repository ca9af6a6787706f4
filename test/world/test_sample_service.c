/* Tests the sample service on one thread, which plays both the runner and the network thread. */
#include "worlds.h"

#include "tlife/world/sample_service.h"

#include <poll.h>

static Error error;

/* Returns whether the pipe was signalled, and resets it. */
static bool take_signal(const WakePipe *pipe)
{
    const bool is_readable =
        poll(&(struct pollfd){.fd = pipe->readable, .events = POLLIN}, 1, 0) == 1;
    wake_pipe_drain(pipe);
    return is_readable;
}

TEST(equal_windows_share_a_request)
{
    SampleBatch batch = {0};
    ck_assert_uint_eq(sample_batch_add(&batch, (SampleWindow){0, 0, 4, 4, 0}), 0);
    ck_assert_uint_eq(sample_batch_add(&batch, (SampleWindow){0, 0, 4, 4, 1}), 1);
    ck_assert_uint_eq(sample_batch_add(&batch, (SampleWindow){0, 0, 4, 4, 0}), 0);
    ck_assert_uint_eq(batch.count, 2);
}

TEST(the_document_is_copied_only_if_it_is_wanted_and_small_enough)
{
    World *world = world_of(GLIDER, "");
    SampleBatch batch = {.document_bytes = 1 << 20};
    sample_batch_fill(&batch, world);
    ck_assert(batch.has_document);
    ck_assert_str_eq(picture_of(batch.document.cells), GLIDER);
    for (batch.document_bytes = 0; batch.document_bytes <= 5; batch.document_bytes++) {
        sample_batch_fill(&batch, world);
        ck_assert(!batch.has_document);
    }
    sample_batch_free(&batch);
    world_destroy(world);
}

TEST(each_side_is_woken_when_there_is_something_for_it)
{
    World *world = world_of(GLIDER, "");
    WakePipe to_runner;
    assert_ok(wake_pipe_open(&to_runner, &error), error);
    SampleService *service = sample_service_create(&to_runner, &error);
    const WakePipe *to_network = sample_service_wake_pipe(service);
    sample_service_serve(service, world);
    ck_assert(!take_signal(to_network) && !take_signal(&to_runner));

    const uint64_t first_version = sample_service_version(service);
    sample_service_note_change(service);
    ck_assert(take_signal(to_network));
    ck_assert(first_version > 0 && sample_service_version(service) > first_version);

    sample_batch_add(sample_service_batch(service), (SampleWindow){0, 0, 2, 1, 0});
    sample_service_submit(service);
    ck_assert(take_signal(&to_runner) && !sample_service_batch(service));
    sample_service_serve(service, world);
    ck_assert(take_signal(to_network));

    const SampleBatch *batch = sample_service_batch(service);
    const SampleRequest *request = &batch->requests[0];
    ck_assert(batch->version == sample_service_version(service) && batch->stats.population == 5);
    ck_assert(request->is_filled && request->sample.dots[0] == 0 && request->sample.dots[1] == 1);
    sample_service_destroy(service);
    wake_pipe_close(&to_runner);
    world_destroy(world);
}
