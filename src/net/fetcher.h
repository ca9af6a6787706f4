/*
 * Fetches what a HostSession's guests need from the runner's SampleService: samples for their
 * frames, and copies of the whole universe. It is used on the network thread.
 */
#pragma once

#include "host_session.h"

#include "tlife/base/background_job.h"

/* Initialise it to zero, and set `sample_service`. */
typedef struct {
    SampleService *sample_service;
    bool awaits_batch;

    /* This job writes `document` as a .grd file into `bytes`, and describes it in `header`. */
    BackgroundJob copy_job;
    Document document;
    CopyHeader header;
    char *bytes;
    /* When the latest copy was requested, and the earliest time for the next. */
    Nanoseconds copy_began, next_copy;
} Fetcher;

/* Passes any finished batch of samples, and any finished copy, to the session. */
void fetcher_deliver(Fetcher *fetcher, HostSession *session, Nanoseconds now);
/*
 * Submits a batch if any guest needs a frame or a copy. Returns when to call it again, if neither
 * the SampleService nor a guest wakes the thread first.
 */
Nanoseconds fetcher_request(Fetcher *fetcher, HostSession *session, Nanoseconds now);
void fetcher_free(Fetcher *fetcher);
