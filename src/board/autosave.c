/* Decides when unsaved work is copied to disk, and has the copy written in the background. */
#include "autosave.h"

#include "tlife/board/task.h"

#define DELAY_AFTER_EDIT (2 * SECOND)

/* After a copy it waits this many times as long as the writing took. */
enum { DELAY_OVER_WRITING = 10 };

/* A drawing that has run and died out still counts as work, although no cell is left. */
static bool has_unsaved_work(const Snapshot *snapshot)
{
    return snapshot->unsaved || (snapshot->start_unsaved && snapshot->population == 0);
}

static void warn_once(Autosave *autosave)
{
    if (!autosave->has_warned)
        message_add(autosave->messages, MESSAGE_WARNING,
                    "Unsaved work is not being kept against a crash: %s", autosave->error.message);
    autosave->has_warned = true;
}

static void write_copy(void *context, const CancelFlag *cancel)
{
    Autosave *autosave = context;
    autosave->succeeded =
        recovery_write(&autosave->slot, &autosave->work, (Report){cancel, NULL, &autosave->error});
}

static void end_writing(Autosave *autosave, bool cancel)
{
    if (autosave->phase != AUTOSAVE_WRITING)
        return;
    if (cancel)
        background_job_cancel(&autosave->writer);
    else
        background_job_wait(&autosave->writer);
    wake_pipe_close(&autosave->written);
    unsaved_work_free(&autosave->work);
    autosave->least_delay = DELAY_OVER_WRITING * (clock_now() - autosave->began);
    autosave->phase = AUTOSAVE_IDLE;
}

typedef struct {
    Task task;
    UnsavedWork work;
} FetchTask;

static bool fetch_work(Task *task, World *world, Error *error)
{
    UnsavedWork *work = &((FetchTask *)task)->work;
    Snapshot snapshot = {0};
    world_describe(world, &snapshot);
    /* If the drawing has died out, the starting position is the only thing worth keeping. */
    const bool has_died = snapshot.start_unsaved && snapshot.population == 0;
    const bool needs_start = snapshot.start_unsaved && !has_died;
    snapshot_free(&snapshot);
    work->start = document_blank();
    return world_document(world, has_died, &work->present, error) &&
           (!needs_start || world_document(world, true, &work->start, error));
}

static void release_fetch(Task *task)
{
    unsaved_work_free(&((FetchTask *)task)->work);
}

static void start_writing(void *context, void *data, const Error *failure)
{
    Autosave *autosave = context;
    FetchTask *fetch = data;
    autosave->phase = AUTOSAVE_IDLE;
    if (failure)
        autosave->error = *failure;
    if (failure || !wake_pipe_open(&autosave->written, &autosave->error)) {
        if (autosave->error.kind != ERROR_CANCELLED)
            warn_once(autosave);
        return;
    }
    autosave->work = fetch->work;
    fetch->work = (UnsavedWork){document_blank(), document_blank()};
    autosave->began = clock_now();
    Error no_thread;
    if (background_job_start(&autosave->writer, write_copy, autosave, &autosave->written,
                             &no_thread)) {
        autosave->phase = AUTOSAVE_WRITING;
        return;
    }
    write_copy(autosave, NULL);
    wake_pipe_close(&autosave->written);
    unsaved_work_free(&autosave->work);
}

static void start_copy(Autosave *autosave)
{
    FetchTask fetch = {.task = {.work = fetch_work, .release = release_fetch}};
    autosave->due = 0;
    autosave->revision = board_snapshot(autosave->board)->revision;
    autosave->succeeded = false;
    if (board_submit(autosave->board, &fetch.task, sizeof fetch,
                     (Completion){start_writing, autosave}, &autosave->error))
        autosave->phase = AUTOSAVE_FETCHING;
    else
        warn_once(autosave);
}

void autosave_update(Autosave *autosave, Nanoseconds now)
{
    const Snapshot *snapshot = board_snapshot(autosave->board);
    if (autosave->phase == AUTOSAVE_WRITING && background_job_collect(&autosave->writer)) {
        end_writing(autosave, false);
        if (!autosave->succeeded)
            warn_once(autosave);
    }
    if (autosave->phase != AUTOSAVE_IDLE)
        return;

    if (!has_unsaved_work(snapshot)) {
        recovery_discard(&autosave->slot);
        autosave->revision = 0;
        autosave->due = 0;
    } else if (autosave->revision == snapshot->revision) {
        autosave->due = 0;
    } else if (!autosave->due) {
        autosave->due = now + MAX(DELAY_AFTER_EDIT, autosave->least_delay);
    } else if (now >= autosave->due) {
        start_copy(autosave);
    }
}

Nanoseconds autosave_deadline(const Autosave *autosave)
{
    return autosave->phase == AUTOSAVE_IDLE && autosave->due ? autosave->due : NEVER;
}

int autosave_descriptor(const Autosave *autosave)
{
    return autosave->phase == AUTOSAVE_WRITING ? autosave->written.readable : -1;
}

void autosave_discard(Autosave *autosave)
{
    end_writing(autosave, true);
    recovery_discard(&autosave->slot);
}

bool autosave_keep(Autosave *autosave, Error *error)
{
    board_cancel(autosave->board);
    board_settle(autosave->board, NEVER);
    end_writing(autosave, true);
    if (!has_unsaved_work(board_snapshot(autosave->board)))
        return true;

    start_copy(autosave);
    board_settle(autosave->board, NEVER);
    end_writing(autosave, false);
    /* The slot is left on disk even after a failure, since an older copy is better than none. */
    recovery_abandon(&autosave->slot);
    *error = autosave->error;
    return autosave->succeeded || error_prefix(error, "unsaved work could not be kept: ");
}

void autosave_adopt(Autosave *autosave, RecoverySlot *slot)
{
    autosave_discard(autosave);
    autosave->slot = *slot;
    autosave->revision = board_snapshot(autosave->board)->revision;
    slot->is_held = false;
}
