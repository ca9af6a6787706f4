/*
 * Submits batches of sample requests to the runner and delivers the results. Copies of the universe
 * are written in a background job, so that they delay neither the runner nor the network thread.
 */
#include "fetcher.h"

#include "tlife/base/memory.h"
#include "tlife/format/format.h"

#include <stdlib.h>

#define MAX_COPY_DELAY (10 * SECOND)

enum {
    /* After making a copy, wait this many times as long as it took before making the next. */
    COPY_DELAY_FACTOR = 4
};

static void write_copy(void *context, const CancelFlag *cancel)
{
    Fetcher *fetcher = context;
    Error error = {ERROR_FAILED, ""};
    /* Pages that are never written use no memory, so the largest size is allocated. */
    char *bytes = memory_alloc(COPY_LIMIT, 1);
    FILE *stream = bytes ? fmemopen(bytes, COPY_LIMIT, "w") : NULL;
    fetcher->header = (CopyHeader){.outcome = COPY_FAILED};
    if (stream &&
        format_write(stream, FORMAT_GRD, &fetcher->document, NULL,
                     (Report){cancel, NULL, &error}) &&
        fflush(stream) == 0 && ftell(stream) < COPY_LIMIT)
        fetcher->header =
            (CopyHeader){0, COPY_FOLLOWS, (uint64_t)ftell(stream), fetcher->document.generation};
    else if (stream && error.kind != ERROR_NO_MEMORY)
        fetcher->header.outcome = COPY_TOO_LARGE;
    if (stream)
        fclose(stream);
    if (fetcher->header.outcome == COPY_FOLLOWS)
        fetcher->bytes = bytes;
    else
        free(bytes);
    document_free(&fetcher->document);
}

static void finish_copy(Fetcher *fetcher, HostSession *session, CopyHeader header, Nanoseconds now)
{
    host_session_deliver_copy(session, header, fetcher->bytes);
    fetcher->bytes = NULL;
    fetcher->next_copy = now + MIN(COPY_DELAY_FACTOR * (now - fetcher->copy_began), MAX_COPY_DELAY);
    document_free(&fetcher->document);
}

static void start_copy_job(Fetcher *fetcher, HostSession *session, SampleBatch *batch,
                           Nanoseconds now)
{
    Error ignored;
    fetcher->document = batch->document;
    batch->document = document_blank();
    if (!batch->has_document)
        finish_copy(fetcher, session, (CopyHeader){.outcome = COPY_TOO_LARGE}, now);
    else if (!background_job_start(&fetcher->copy_job, write_copy, fetcher,
                                   sample_service_wake_pipe(fetcher->sample_service), &ignored))
        finish_copy(fetcher, session, (CopyHeader){.outcome = COPY_FAILED}, now);
}

void fetcher_deliver(Fetcher *fetcher, HostSession *session, Nanoseconds now)
{
    if (background_job_collect(&fetcher->copy_job))
        finish_copy(fetcher, session, fetcher->header, now);
    SampleBatch *batch = sample_service_batch(fetcher->sample_service);
    if (!batch || !fetcher->awaits_batch)
        return;
    fetcher->awaits_batch = false;
    host_session_deliver_samples(session, batch, now, clock_thread_cpu_time);
    if (batch->document_bytes)
        start_copy_job(fetcher, session, batch, now);
}

Nanoseconds fetcher_request(Fetcher *fetcher, HostSession *session, Nanoseconds now)
{
    SampleBatch *batch = sample_service_batch(fetcher->sample_service);
    if (!batch || fetcher->awaits_batch)
        return NEVER;
    const Nanoseconds next_frame = host_session_plan_frames(
        session, batch, sample_service_version(fetcher->sample_service), now);
    const bool is_copy_wanted = !fetcher->copy_job.is_running && host_session_claim_copy(session);
    batch->document_bytes = is_copy_wanted && now >= fetcher->next_copy ? COPY_LIMIT : 0;
    if (batch->document_bytes)
        fetcher->copy_began = now;
    fetcher->awaits_batch = batch->count > 0 || batch->document_bytes;
    if (!fetcher->awaits_batch)
        return MIN(next_frame, is_copy_wanted ? fetcher->next_copy : NEVER);
    sample_service_submit(fetcher->sample_service);
    return NEVER;
}

void fetcher_free(Fetcher *fetcher)
{
    background_job_cancel(&fetcher->copy_job);
    free(fetcher->bytes);
}
