/* A round of windows, passed back and forth between the runner and an onlooker. */
#include "tlife/world/sample_service.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

#define LONGEST_ROUND (20 * MILLISECOND)

struct SampleService {
    const WakePipe *to_runner;
    WakePipe to_onlooker;
    atomic_uint_fast64_t version;
    /* Whose `batch` is. */
    atomic_bool is_with_runner;
    SampleBatch batch;
};

size_t sample_batch_add(SampleBatch *batch, SampleWindow window)
{
    for (size_t i = 0; i < batch->count; i++)
        if (window_equal(batch->requests[i].window, window))
            return i;
    batch->requests[batch->count].window = window;
    return batch->count++;
}

static bool take_document(SampleBatch *batch, World *world)
{
    /* Only HashLife's cells can take far less room than there are cells. */
    if (batch->about.engine != ENGINE_HASHLIFE && batch->about.population > batch->document_bytes)
        return false;
    Error ignored;
    if (world_document(world, false, &batch->document, &ignored) &&
        pattern_bytes(batch->document.cells) <= 8 * batch->document_bytes)
        return true;
    document_free(&batch->document);
    return false;
}

void sample_batch_fill(SampleBatch *batch, World *world)
{
    Engine *engine = universe_engine(world_universe(world));
    world_describe(world, &batch->about);
    const Nanoseconds began = clock_thread_cpu_time();
    Nanoseconds latest = began;
    for (SampleRequest *sight = batch->requests; sight < batch->requests + batch->count; sight++) {
        sight->is_taken = latest - began < LONGEST_ROUND &&
                          snapshot_sample(&sight->sample, engine, &batch->about, sight->window);
        sight->cost = clock_thread_cpu_time() - latest;
        latest += sight->cost;
    }
    document_free(&batch->document);
    batch->has_document = batch->document_bytes && take_document(batch, world);
}

void sample_batch_free(SampleBatch *batch)
{
    for (size_t i = 0; i < SAMPLE_BATCH_SIZE; i++)
        sample_free(&batch->requests[i].sample);
    snapshot_free(&batch->about);
    document_free(&batch->document);
}

const WakePipe *sample_service_wake_pipe(const SampleService *sample_service)
{
    return &sample_service->to_onlooker;
}

uint64_t sample_service_version(const SampleService *sample_service)
{
    return sample_service->version;
}

SampleBatch *sample_service_batch(SampleService *sample_service)
{
    return sample_service->is_with_runner ? NULL : &sample_service->batch;
}

void sample_service_submit(SampleService *sample_service)
{
    sample_service->is_with_runner = true;
    wake_pipe_signal(sample_service->to_runner);
}

SampleService *sample_service_create(const WakePipe *wake, Error *error)
{
    SampleService *sample_service = memory_new(sizeof *sample_service, error);
    if (!sample_service)
        return NULL;
    if (!wake_pipe_open(&sample_service->to_onlooker, error)) {
        free(sample_service);
        return NULL;
    }
    sample_service->to_runner = wake;
    sample_service->version = 1;
    return sample_service;
}

void sample_service_destroy(SampleService *sample_service)
{
    if (!sample_service)
        return;
    sample_batch_free(&sample_service->batch);
    wake_pipe_close(&sample_service->to_onlooker);
    free(sample_service);
}

void sample_service_note_change(SampleService *sample_service)
{
    sample_service->version++;
    wake_pipe_signal(&sample_service->to_onlooker);
}

void sample_service_serve(SampleService *sample_service, World *world)
{
    if (!sample_service->is_with_runner)
        return;
    sample_service->batch.version = sample_service->version;
    sample_batch_fill(&sample_service->batch, world);
    sample_service->is_with_runner = false;
    wake_pipe_signal(&sample_service->to_onlooker);
}
