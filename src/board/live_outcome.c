/*
 * Works out the outcome of the floating paste on a thread of its own. The board's cells are copied
 * once, by a task, and serve for every position of the paste. When the paste moves, the thread is
 * told to stop and is not waited for; the next job starts once it has ended. A quick result that is
 * not proved is shown, and followed by a thorough one.
 */
#include "live_outcome.h"

#include "board_internal.h"
#include "outcome_input.h"

#include "tlife/base/background_job.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/board/paste_outcome.h"
#include "tlife/library/built_in_names.h"

#include <stdlib.h>

/* While the job runs, only its thread touches this. */
typedef struct {
    PartSurroundings surroundings;
    Clip clip;
    Rect moved_from;
    PasteMode mode;
    OutcomeEffort effort;

    bool succeeded;
    Outcome outcome;
    Error error;
} OutcomeRequest;

struct OutcomeWorker {
    WakePipe wake_pipe;
    BackgroundJob job;
    OutcomeRequest request;
    LiveOutcome shown;

    /* What the outcome is wanted for. `preview` is NULL while none is wanted. */
    Pattern *preview;
    WorldVersion version;
    PasteMode mode;
    /* Whether a job has yet to be started for that, and with what effort. */
    bool is_due;
    OutcomeEffort effort;

    /* The latest copy of the board's cells, and the world and the part that it was made for. */
    PartSurroundings surroundings;
    WorldVersion read_version;
    Rect read_for;
    bool is_reading;
};

typedef struct {
    Task task;
    Rect part;
    PartSurroundings surroundings;
    WorldVersion version;
} SurroundingsTask;

static void show_failure(OutcomeWorker *worker, const Error *error)
{
    pattern_release(worker->shown.envelope);
    worker->shown = (LiveOutcome){.is_current = true};
    text_copy(worker->shown.text, sizeof worker->shown.text, error->message);
    worker->is_due = false;
}

static void show_outcome(OutcomeWorker *worker, const Outcome *outcome, OutcomeEffort effort)
{
    Buffer text = {0};
    outcome_describe(outcome, &text);
    worker->is_due = !outcome->is_proved && effort == EFFORT_QUICK;
    worker->effort = EFFORT_THOROUGH;
    pattern_release(worker->shown.envelope);
    worker->shown = (LiveOutcome){.is_current = true,
                                  .is_outcome = true,
                                  .is_working = worker->is_due,

                                  .is_clean = outcome_is_clean(outcome),
                                  .envelope = pattern_retain(outcome->envelope)};
    text_copy(worker->shown.text, sizeof worker->shown.text, buffer_text(&text));
    buffer_free(&text);
}

static void work_out(void *context, const CancelFlag *cancel)
{
    OutcomeRequest *request = context;
    const OutcomeOptions options = {request->effort, cancel, built_in_object_names};
    Pattern *part = outcome_input_split(&request->surroundings, &request->clip, request->moved_from,
                                        request->mode, &request->error);
    request->succeeded = part && outcome_find(&request->surroundings, part, &options,
                                              &request->outcome, &request->error);
    pattern_release(part);
}

static void free_request(OutcomeRequest *request)
{
    surroundings_free(&request->surroundings);
    clip_free(&request->clip);
    outcome_free(&request->outcome);
}

static bool start_job(Board *board, OutcomeWorker *worker, Error *error)
{
    OutcomeRequest *request = &worker->request;
    *request = (OutcomeRequest){surroundings_copy(&worker->surroundings),
                                .moved_from = board_floating(board)->moved_from,
                                .mode = worker->mode, .effort = worker->effort};
    worker->is_due = false;
    if (board_floating_at_cursor(board, &request->clip, error) &&
        background_job_start(&worker->job, work_out, request, &worker->wake_pipe, error))
        return true;
    free_request(request);
    return false;
}

void outcome_worker_collect(OutcomeWorker *worker)
{
    if (!worker)
        return;
    wake_pipe_drain(&worker->wake_pipe);
    if (!background_job_collect(&worker->job))
        return;
    OutcomeRequest *request = &worker->request;
    if (!cancel_requested(&worker->job.cancel) && request->succeeded)
        show_outcome(worker, &request->outcome, request->effort);
    else if (!cancel_requested(&worker->job.cancel))
        show_failure(worker, &request->error);
    free_request(request);
}

static bool read_cells(Task *task, World *world, Error *error)
{
    SurroundingsTask *self = (SurroundingsTask *)task;
    return world_read_surroundings(world, self->part, &self->surroundings, &self->version, error);
}

static void release_cells(Task *task)
{
    surroundings_free(&((SurroundingsTask *)task)->surroundings);
}

static void take_cells(void *context, void *data, const Error *failure)
{
    OutcomeWorker *worker = context;
    const SurroundingsTask *self = data;
    worker->is_reading = false;
    surroundings_free(&worker->surroundings);
    if (failure) {
        show_failure(worker, failure);
    } else if (worker->preview) {
        worker->surroundings = surroundings_copy(&self->surroundings);
        worker->read_version = self->version;
        worker->read_for = self->part;
    }
}

static bool start_reading(Board *board, OutcomeWorker *worker, Error *error)
{
    SurroundingsTask self = {{.work = read_cells, .release = release_cells},
                             .part = pattern_box(worker->preview)};
    worker->is_reading =
        board_submit(board, &self.task, sizeof self, (Completion){take_cells, worker}, error);
    return worker->is_reading;
}

static bool has_surroundings(const Board *board, const OutcomeWorker *worker)
{
    const Rect part = pattern_box(worker->preview);
    return worker->surroundings.cells &&
           world_version_equal(&worker->read_version, &worker->version) &&
           rule_equal(worker->surroundings.rule, board->snapshot.rule) &&
           (rect_equal(worker->read_for, part) || surroundings_cover(&worker->surroundings, part));
}

/* Makes what is shown and what is being worked out outdated. `preview` may be NULL. */
static void want(OutcomeWorker *worker, const Pattern *preview)
{
    atomic_store(&worker->job.cancel, true);
    pattern_replace(&worker->preview, pattern_retain(preview));
    pattern_replace(&worker->shown.envelope, NULL);
    worker->is_due = preview != NULL;
    worker->effort = EFFORT_QUICK;
    LiveOutcome outdated = {.is_current = false};
    if (preview)
        text_copy(outdated.text, sizeof outdated.text, worker->shown.text);
    else
        surroundings_free(&worker->surroundings);
    worker->shown = outdated;
}

static OutcomeWorker *create_worker(void)
{
    Error ignored;
    OutcomeWorker *worker = memory_new(sizeof *worker, &ignored);
    if (worker && wake_pipe_open(&worker->wake_pipe, &ignored))
        return worker;
    free(worker);
    return NULL;
}

void board_update_live_outcome(Board *board, bool is_on, PasteMode mode)
{
    const bool is_wanted = is_on && !board->snapshot.playing && board->snapshot.population > 0 &&
                           board_permits(board, PERMISSION_CONTROL);
    const Pattern *preview = is_wanted ? board_floating_preview(board) : NULL;
    if (preview && !board->outcome_worker)
        board->outcome_worker = create_worker();
    OutcomeWorker *worker = board->outcome_worker;
    if (!worker)
        return;
    const WorldVersion version = world_version_of(&board->snapshot);
    if (preview != worker->preview || mode != worker->mode ||
        !world_version_equal(&version, &worker->version))
        want(worker, preview);
    worker->version = version;
    worker->mode = mode;

    Error error;
    if (worker->is_due && !worker->job.is_running && !worker->is_reading &&
        !(has_surroundings(board, worker) ? start_job(board, worker, &error)
                                          : start_reading(board, worker, &error)))
        show_failure(worker, &error);
}

const LiveOutcome *board_live_outcome(const Board *board)
{
    const OutcomeWorker *worker = board->outcome_worker;
    return worker && worker->preview && worker->preview == board_floating_preview(board)
               ? &worker->shown
               : NULL;
}

int outcome_worker_descriptor(const OutcomeWorker *worker)
{
    return worker ? worker->wake_pipe.readable : -1;
}

void outcome_worker_destroy(OutcomeWorker *worker)
{
    if (!worker)
        return;
    want(worker, NULL);
    if (worker->job.is_running) {
        background_job_cancel(&worker->job);
        free_request(&worker->request);
    }
    wake_pipe_close(&worker->wake_pipe);
    free(worker);
}
