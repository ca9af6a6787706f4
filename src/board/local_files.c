/* Saves a local board, and keeps the world's record of what is saved true. */
#include "local.h"

typedef struct {
    Task task;
    SaveRequest request;
    Completion caller;
    /* Whether the format can hold every cell. If it cannot, the board is still unsaved. */
    bool keeps_cells;
} SaveTask;

static bool save(Task *task, World *world, Error *error)
{
    SaveTask *self = (SaveTask *)task;
    SaveRequest *request = &self->request;
    const char *path = request->target.path.text;
    Document document;
    if ((request->target.is_saved_grid && !path_make_parents(path, error)) ||
        !world_document(world, request->saves_start, &document, error))
        return false;
    if (!boundary_equal(&document.boundary, &universe_metadata(world_universe(world))->boundary))
        warnings_add(&request->warnings,
                     "the starting pattern no longer fits the grid, so it was saved without edges");
    const bool has_credit = document.name || document.comments;
    /* Only clearing drops the name and the comments, so the board now holds another pattern. */
    const bool drops_credit = request->target.has_credit && !has_credit;
    request->was_refused =
        request->refuses_loss &&
        (drops_credit || !format_can_write_back(&request->target.info, &document));
    if (request->was_refused) {
        document_free(&document);
        return true;
    }
    const bool written =
        format_save(path, request->format, &document, &(ImageOptions){.palette = &request->palette},
                    (Report){task_cancel_flag(task), &request->warnings, error});
    self->keeps_cells = format_keeps_cells(request->format, &document);
    document_free(&document);
    if (!written)
        return false;

    const uint64_t file_id = path_file_id(path);
    request->target.is_spaceship = false;
    request->target.has_credit = has_credit;
    source_file_describe(&request->target, (FileInfo){true, .format = request->format});
    world_forget_saves(world, file_id);
    if (self->keeps_cells)
        world_mark_saved(world, request->saves_start, file_id);
    return true;
}

static void finish_save(void *context, void *data, const Error *failure)
{
    Board *board = context;
    SaveTask *self = data;
    if (!failure && self->keeps_cells)
        board_set_source_file(board, &self->request.target);
    self->caller.run(self->caller.context, &self->request, failure);
}

bool local_save(Board *board, const SaveRequest *request, Completion completion, Error *error)
{
    SaveTask self = {{.work = save, .activity = "Saving", .blocks_input = true},
                     .request = *request,
                     .caller = completion};
    return board_submit(board, &self.task, sizeof self, (Completion){finish_save, board}, error);
}

typedef struct {
    Task task;
    uint64_t file_id;
} ForgetFileTask;

static bool forget_file(Task *task, World *world, Error *error)
{
    (void)error;
    world_forget_saves(world, ((ForgetFileTask *)task)->file_id);
    return true;
}

/* A remote board keeps no record of what has been saved, so it has nothing to forget. */
bool board_forget_file(Board *board, uint64_t file_id, Error *error)
{
    ForgetFileTask self = {{.work = forget_file}, file_id};
    return !as_local(board) ||
           board_submit(board, &self.task, sizeof self, board_failure_reporter(board), error);
}

void board_adopt_recovery_slot(Board *board, RecoverySlot *slot)
{
    LocalBoard *local = as_local(board);
    if (local && local->autosaves)
        autosave_adopt(&local->autosave, slot);
}

bool board_keep_unsaved_work(Board *board, Error *error)
{
    LocalBoard *local = as_local(board);
    return !local || !local->autosaves || autosave_keep(&local->autosave, error);
}
