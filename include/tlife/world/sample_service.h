/*
 * Lets one more thread, the onlooker, see a runner's world through many windows. It fills in a
 * round and hands it over; the runner answers between two slices, and is never interrupted.
 */
#pragma once

#include "tlife/base/thread.h"
#include "tlife/world/world.h"

typedef struct SampleService SampleService;

enum { SAMPLE_BATCH_SIZE = 64 };

typedef struct {
    SampleWindow window;
    /* The answer. A sight is passed over if the round has taken too long already. */
    bool is_taken;
    Sample sample;
    Nanoseconds cost;
} SampleRequest;

typedef struct {
    SampleRequest requests[SAMPLE_BATCH_SIZE];
    size_t count;
    /* If not 0, the whole universe is wanted too, unless it takes more than about this. */
    uint64_t document_bytes;

    /* The answer. `about` has no sample. */
    uint64_t version;
    Snapshot about;
    bool has_document;
    Document document;
} SampleBatch;

/* The index of the sight on `window`, which is added if it is new. There must be room. */
size_t sample_batch_add(SampleBatch *batch, SampleWindow window);
/* Answers it on the thread that owns `world`, but for its edition. */
void sample_batch_fill(SampleBatch *batch, World *world);
void sample_batch_free(SampleBatch *batch);

/* For the onlooker. The bell rings for each new edition and each answer. */
const WakePipe *sample_service_wake_pipe(const SampleService *sample_service);
/* Never 0, and greater whenever the world may have changed. */
uint64_t sample_service_version(const SampleService *sample_service);
/* NULL while the runner has it. */
SampleBatch *sample_service_batch(SampleService *sample_service);
void sample_service_submit(SampleService *sample_service);

/* For the runner, whom `wake` wakes. */
SampleService *sample_service_create(const WakePipe *wake, Error *error);
void sample_service_destroy(SampleService *sample_service);
void sample_service_note_change(SampleService *sample_service);
void sample_service_serve(SampleService *sample_service, World *world);
