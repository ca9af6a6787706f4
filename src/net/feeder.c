/* Rounds out to the runner and back, and the packing of copies off every busy thread. */
#include "feeder.h"

#include "tlife/base/memory.h"
#include "tlife/format/format.h"

#include <stdlib.h>

#define LONGEST_REST (10 * SECOND)

enum {
    /* After a copy, the next waits this many times as long as it took. */
    REST_AFTER_COPY = 4
};

static void pack(void *context, const CancelFlag *cancel)
{
    Feeder *feeder = context;
    Error error = {ERROR_FAILED, ""};
    /* Pages that are never written cost nothing. */
    char *bytes = memory_alloc(COPY_LIMIT, 1);
    FILE *stream = bytes ? fmemopen(bytes, COPY_LIMIT, "w") : NULL;
    feeder->head = (CopyHead){.outcome = COPY_FAILED};
    if (stream &&
        format_write(stream, FORMAT_GRD, &feeder->document, NULL, (Report){cancel, NULL, &error}) &&
        fflush(stream) == 0 && ftell(stream) < COPY_LIMIT)
        feeder->head =
            (CopyHead){0, COPY_FOLLOWS, (uint64_t)ftell(stream), feeder->document.generation};
    else if (stream && error.kind != ERROR_NO_MEMORY)
        feeder->head.outcome = COPY_TOO_LARGE;
    if (stream)
        fclose(stream);
    if (feeder->head.outcome == COPY_FOLLOWS)
        feeder->bytes = bytes;
    else
        free(bytes);
    document_free(&feeder->document);
}

static void finish_copy(Feeder *feeder, Room *room, CopyHead head, Nanoseconds now)
{
    room_deliver_copy(room, head, feeder->bytes);
    feeder->bytes = NULL;
    feeder->next_copy = now + MIN(REST_AFTER_COPY * (now - feeder->copy_began), LONGEST_REST);
    document_free(&feeder->document);
}

static void begin_packing(Feeder *feeder, Room *room, SampleBatch *batch, Nanoseconds now)
{
    Error ignored;
    feeder->document = batch->document;
    batch->document = document_blank();
    if (!batch->has_document)
        finish_copy(feeder, room, (CopyHead){.outcome = COPY_TOO_LARGE}, now);
    else if (!background_job_start(&feeder->packing, pack, feeder,
                                   sample_service_wake_pipe(feeder->sample_service), &ignored))
        finish_copy(feeder, room, (CopyHead){.outcome = COPY_FAILED}, now);
}

void feeder_deliver(Feeder *feeder, Room *room, Nanoseconds now)
{
    if (background_job_collect(&feeder->packing))
        finish_copy(feeder, room, feeder->head, now);
    SampleBatch *batch = sample_service_batch(feeder->sample_service);
    if (!batch || !feeder->awaits_round)
        return;
    feeder->awaits_round = false;
    room_deliver(room, batch, now);
    if (batch->document_bytes)
        begin_packing(feeder, room, batch, now);
}

Nanoseconds feeder_fetch(Feeder *feeder, Room *room, Nanoseconds now)
{
    SampleBatch *batch = sample_service_batch(feeder->sample_service);
    if (!batch || feeder->awaits_round)
        return NEVER;
    const Nanoseconds next_frame =
        room_plan(room, batch, sample_service_version(feeder->sample_service), now);
    const bool is_copy_wanted = !feeder->packing.is_running && room_claim_copy(room);
    batch->document_bytes = is_copy_wanted && now >= feeder->next_copy ? COPY_LIMIT : 0;
    if (batch->document_bytes)
        feeder->copy_began = now;
    feeder->awaits_round = batch->count > 0 || batch->document_bytes;
    if (!feeder->awaits_round)
        return MIN(next_frame, is_copy_wanted ? feeder->next_copy : NEVER);
    sample_service_submit(feeder->sample_service);
    return NEVER;
}

void feeder_free(Feeder *feeder)
{
    background_job_cancel(&feeder->packing);
    free(feeder->bytes);
}
