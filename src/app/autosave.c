/* Decides when unsaved work is copied, and has it written in the background. */
#include "editor.h"

#define DELAY (2 * SECOND)
/* Writing takes at most one part in this many of the time. */
enum { PAUSE_FACTOR = 10 };

/* A drawing that has run and died out is still someone's work. */
static bool has_unsaved_work(const App *app)
{
    const Snapshot *snapshot = &app->snapshot;
    return app->runner &&
           (snapshot->unsaved || (snapshot->start_unsaved && snapshot->population == 0));
}

static void write_work(void *context, const CancelFlag *cancel)
{
    Autosave *autosave = context;
    autosave->succeeded =
        recovery_write(&autosave->slot, &autosave->work, (Report){cancel, NULL, &autosave->error});
}

static void join_writer(Autosave *autosave, bool cancel)
{
    if (autosave->phase != AUTOSAVE_WRITING)
        return;
    (cancel ? background_job_cancel : background_job_wait)(&autosave->writer);
    wake_pipe_close(&autosave->wake_pipe);
    unsaved_work_free(&autosave->work);
    autosave->pause = PAUSE_FACTOR * (clock_now() - autosave->began);
    autosave->phase = AUTOSAVE_IDLE;
}

static void report_failure(App *app, const Error *error)
{
    if (!app->autosave.has_failed)
        message_warn(app, "Unsaved work is not being kept against a crash: %s", error->message);
    app->autosave.has_failed = true;
}

typedef struct {
    Task task;
    UnsavedWork work;
    bool fetched;
} Fetch;

static bool fetch(Task *task, World *world, Error *error)
{
    Fetch *request = (Fetch *)task;
    UnsavedWork *work = &request->work;
    Snapshot state = {0};
    world_describe(world, &state);
    const bool only_start = state.start_unsaved && state.population == 0;
    work->start = document_blank();
    request->fetched =
        world_document(world, only_start, &work->present, error) &&
        (only_start || !state.start_unsaved || world_document(world, true, &work->start, error));
    snapshot_free(&state);
    return true;
}

static void release_fetch(Task *task)
{
    unsaved_work_free(&((Fetch *)task)->work);
}

static void start_writer(App *app, Task *task)
{
    Autosave *autosave = &app->autosave;
    Fetch *request = (Fetch *)task;
    Error *error = &task->job.error;
    autosave->phase = AUTOSAVE_IDLE;
    if (!request->fetched || !wake_pipe_open(&autosave->wake_pipe, error)) {
        autosave->succeeded = false;
        autosave->error = *error;
        report_failure(app, error);
        return;
    }
    autosave->work = request->work;
    autosave->began = clock_now();
    request->work = (UnsavedWork){document_blank(), document_blank()};
    if (background_job_start(&autosave->writer, write_work, autosave, &autosave->wake_pipe,
                             error)) {
        autosave->phase = AUTOSAVE_WRITING;
    } else {
        write_work(autosave, NULL);
        wake_pipe_close(&autosave->wake_pipe);
        unsaved_work_free(&autosave->work);
    }
}

static void begin_copy(App *app)
{
    Autosave *autosave = &app->autosave;
    Fetch request = {.task = {.work = fetch, .done = start_writer, .release = release_fetch}};
    autosave->due = 0;
    autosave->revision = app->snapshot.revision;
    autosave->succeeded = false;
    if (task_submit(app, &request.task, sizeof request, &autosave->error))
        autosave->phase = AUTOSAVE_FETCHING;
    else
        report_failure(app, &autosave->error);
}

void autosave_service(App *app)
{
    Autosave *autosave = &app->autosave;
    if (autosave->phase == AUTOSAVE_WRITING && background_job_collect(&autosave->writer)) {
        join_writer(autosave, false);
        if (!autosave->succeeded)
            report_failure(app, &autosave->error);
    }
    if (autosave->phase != AUTOSAVE_IDLE)
        return;
    if (!has_unsaved_work(app)) {
        recovery_discard(&autosave->slot);
        autosave->revision = 0;
        autosave->due = 0;
    } else if (autosave->revision == app->snapshot.revision) {
        autosave->due = 0;
    } else if (!autosave->due) {
        autosave->due = app->now + MAX(DELAY, autosave->pause);
    } else if (app->now >= autosave->due) {
        begin_copy(app);
    }
}

Nanoseconds autosave_deadline(const App *app)
{
    return app->autosave.phase == AUTOSAVE_IDLE && app->autosave.due ? app->autosave.due : NEVER;
}

int autosave_descriptor(const App *app)
{
    return app->autosave.phase == AUTOSAVE_WRITING ? app->autosave.wake_pipe.readable : -1;
}

void autosave_end(App *app)
{
    join_writer(&app->autosave, true);
    recovery_discard(&app->autosave.slot);
}

bool app_rescue(App *app, Error *error)
{
    Autosave *autosave = &app->autosave;
    input_discard(app);
    tasks_cancel(app);
    app_settle(app, NEVER);
    join_writer(autosave, true);
    if (!has_unsaved_work(app))
        return true;
    begin_copy(app);
    app_settle(app, NEVER);
    join_writer(autosave, false);
    /* Even after a failure: an older copy is better than none. */
    recovery_abandon(&autosave->slot);
    *error = autosave->error;
    return autosave->succeeded || error_prefix(error, "unsaved work could not be kept: ");
}

void autosave_mention_orphans(App *app)
{
    if (recovery_find_orphans(NULL) > 0)
        message_warn(app, "Unsaved work was left: :recover brings it back, :recover discard "
                          "drops it.");
}

void autosave_adopt(App *app, RecoverySlot *orphan)
{
    autosave_end(app);
    app->autosave.slot = *orphan;
    app->autosave.revision = app->snapshot.revision;
    orphan->is_held = false;
}
