/* Passes a batch of sample requests back and forth between the runner and the network thread. */
#include "tlife/world/sample_service.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

/* Once a batch has taken this much processor time, its remaining requests are skipped. */
#define MAX_BATCH_TIME (20 * MILLISECOND)

struct SampleService {
    const WakePipe *to_runner;
    WakePipe to_network;
    atomic_uint_fast64_t version;
    /*
     * Whether `batch` belongs to the runner at present. If not, it belongs to the network thread.
     */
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

static bool copy_document(SampleBatch *batch, World *world)
{
    /* Only under HashLife can a pattern take far fewer bytes than it has cells. */
    if (batch->stats.engine != ENGINE_HASHLIFE && batch->stats.population > batch->document_bytes)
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
    world_describe(world, &batch->stats);
    const Nanoseconds began = clock_thread_cpu_time();
    Nanoseconds latest = began;
    for (SampleRequest *request = batch->requests; request < batch->requests + batch->count;
         request++) {
        request->is_filled =
            latest - began < MAX_BATCH_TIME &&
            snapshot_sample(&request->sample, engine, &batch->stats, request->window);
        request->cost = clock_thread_cpu_time() - latest;
        latest += request->cost;
    }
    document_free(&batch->document);
    batch->has_document = batch->document_bytes && copy_document(batch, world);
}

void sample_batch_free(SampleBatch *batch)
{
    for (size_t i = 0; i < SAMPLE_BATCH_SIZE; i++)
        sample_free(&batch->requests[i].sample);
    snapshot_free(&batch->stats);
    document_free(&batch->document);
}

const WakePipe *sample_service_wake_pipe(const SampleService *service)
{
    return &service->to_network;
}

uint64_t sample_service_version(const SampleService *service)
{
    return service->version;
}

SampleBatch *sample_service_batch(SampleService *service)
{
    return service->is_with_runner ? NULL : &service->batch;
}

void sample_service_submit(SampleService *service)
{
    service->is_with_runner = true;
    wake_pipe_signal(service->to_runner);
}

SampleService *sample_service_create(const WakePipe *wake, Error *error)
{
    SampleService *service = memory_new(sizeof *service, error);
    if (!service)
        return NULL;
    if (!wake_pipe_open(&service->to_network, error)) {
        free(service);
        return NULL;
    }
    service->to_runner = wake;
    service->version = 1;
    return service;
}

void sample_service_destroy(SampleService *service)
{
    if (!service)
        return;
    sample_batch_free(&service->batch);
    wake_pipe_close(&service->to_network);
    free(service);
}

void sample_service_note_change(SampleService *service)
{
    service->version++;
    wake_pipe_signal(&service->to_network);
}

void sample_service_serve(SampleService *service, World *world)
{
    if (!service->is_with_runner)
        return;
    service->batch.version = service->version;
    sample_batch_fill(&service->batch, world);
    service->is_with_runner = false;
    wake_pipe_signal(&service->to_network);
}
