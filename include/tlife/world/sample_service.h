/*
 * Lets the network thread of a hosted game sample a runner's world through many windows. The
 * network thread fills in a batch of requests and submits it. The runner answers the batch between
 * two slices of its work, so it is never interrupted.
 */
#pragma once

#include "tlife/base/thread.h"
#include "tlife/world/world.h"

typedef struct SampleService SampleService;

enum { SAMPLE_BATCH_SIZE = 64 };

typedef struct {
    SampleWindow window;
    /*
     * The answer. `is_filled` is false if the request was skipped, because the batch had already
     * taken too long or memory ran out. `cost` is the processor time that the sample took.
     */
    bool is_filled;
    Sample sample;
    Nanoseconds cost;
} SampleRequest;

typedef struct {
    SampleRequest requests[SAMPLE_BATCH_SIZE];
    size_t count;
    /*
     * If this is not 0, a copy of the whole universe is wanted too, unless a file of it would take
     * more than roughly this many bytes.
     */
    uint64_t document_bytes;

    /* The answer begins with the value of sample_service_version() that it corresponds to. */
    uint64_t version;
    /* The world's generation, population and so on. Its `cells` are not filled in. */
    Snapshot stats;
    bool has_document;
    Document document;
} SampleBatch;

/*
 * Returns the index of the request for `window`, and adds one if there is none. The batch must have
 * room for another request.
 */
size_t sample_batch_add(SampleBatch *batch, SampleWindow window);
/* Answers a batch, except for its `version`. Call it on the thread that owns `world`. */
void sample_batch_fill(SampleBatch *batch, World *world);
void sample_batch_free(SampleBatch *batch);

/*
 * The next four functions are for the network thread. This pipe becomes readable when the world may
 * have changed, and when a batch has been answered.
 */
const WakePipe *sample_service_wake_pipe(const SampleService *service);
/* Returns a number that is never 0, and that increases whenever the world may have changed. */
uint64_t sample_service_version(const SampleService *service);
/* Returns the service's one batch, to read or fill in, or NULL while it waits to be answered. */
SampleBatch *sample_service_batch(SampleService *service);
/* Passes the batch to the runner, and wakes the runner. */
void sample_service_submit(SampleService *service);

/* The remaining functions are for the runner. `wake` is the pipe that wakes the runner's thread. */
SampleService *sample_service_create(const WakePipe *wake, Error *error);
void sample_service_destroy(SampleService *service);
/* Increases the version, and wakes the network thread. */
void sample_service_note_change(SampleService *service);
/* Answers the batch if one has been submitted, and wakes the network thread. */
void sample_service_serve(SampleService *service, World *world);
