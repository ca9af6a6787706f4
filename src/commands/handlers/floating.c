/* Commands that turn, run and place the floating paste. */
#include "handlers.h"

#include "../argument.h"
#include "floating.h"

#include "tlife/board/files.h"
#include "tlife/board/floating_paste.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/view.h"
#include "tlife/life/annotations.h"

/* It works on its own reference to the cells, so the paste stays whole if it fails. */
typedef struct {
    Task task;
    FloatingPaste paste;
    Symmetry symmetry;
    uint64_t generations;
    PasteMode mode;
    /* How many cells fell off the grid when the paste was placed. */
    Population lost;
    Credit credit;
    bool has_existing_file;
} FloatingTask;

static void release_paste(Task *task)
{
    floating_paste_free(&((FloatingTask *)task)->paste);
    credit_free(&((FloatingTask *)task)->credit);
}

static bool transform_paste(Task *task, World *world, Error *error)
{
    (void)world;
    FloatingTask *self = (FloatingTask *)task;
    return floating_paste_transform(&self->paste, self->symmetry, error);
}

static bool advance_paste(Task *task, World *world, Error *error)
{
    FloatingTask *self = (FloatingTask *)task;
    return floating_paste_advance(&self->paste, world, self->generations, task_cancel_flag(task),
                                  error);
}

static bool rewind_paste(Task *task, World *world, Error *error)
{
    FloatingTask *self = (FloatingTask *)task;
    return floating_paste_rewind(&self->paste, world, self->generations, task_cancel_flag(task),
                                 error);
}

bool require_floating(const Call *call, Error *error)
{
    return board_floating(call->board) ||
           error_set(error, "nothing is floating; paste or stamp a pattern first");
}

void remember_stamp(Call *call)
{
    const FloatingPaste *paste = board_floating(call->board);
    if (paste->is_stamp)
        editor_set_last_stamp(call->editor, floating_paste_copy(paste));
}

static void float_changed_paste(Call *call, void *data)
{
    board_change_floating(call->board, floating_paste_take(&((FloatingTask *)data)->paste));
    remember_stamp(call);
}

static bool submit_change(Call *call, FloatingTask self, Error *error)
{
    self.task.needs = TASK_NEEDS_RULE;
    self.task.release = release_paste;
    self.task.blocks_input = true;
    self.paste = floating_paste_copy(board_floating(call->board));
    return call_submit(call, &self.task, sizeof self, float_changed_paste, error);
}

bool transform_floating(Call *call, Symmetry symmetry, Error *error)
{
    return submit_change(call, (FloatingTask){{.work = transform_paste}, .symmetry = symmetry},
                         error);
}

bool advance_floating(Call *call, uint64_t generations, Error *error)
{
    const FloatingTask self = {{.work = advance_paste, .activity = "Running"},
                               .generations = generations};
    return submit_change(call, self, error);
}

bool cmd_rewind(Call *call, Error *error)
{
    FloatingTask self = {{.work = rewind_paste, .activity = "Running"}, .generations = 0};
    return require_floating(call, error) && argument_amount(call, &self.generations, error) &&
           submit_change(call, self, error);
}

bool cmd_last_stamp(Call *call, Error *error)
{
    FloatingPaste paste = floating_paste_copy(editor_last_stamp(call->editor));
    if (!paste.clip.cells)
        return error_set(error, "nothing has been stamped yet; press %s to choose a pattern",
                         call_key_for(call, "stamp").text);
    paste.start = board_cursor(call->board);
    board_set_floating(call->board, paste);
    return true;
}

static bool place_paste(Task *task, World *world, Error *error)
{
    FloatingTask *self = (FloatingTask *)task;
    Credit *credit = &self->credit;
    const Document *metadata = universe_metadata(world_universe(world));
    const bool was_empty = engine_population(universe_engine(world_universe(world))) == 0;
    const bool fills_in_credit =
        (credit->name || credit->comments) && !metadata->name && !metadata->comments;
    if (!edit_paste(world, &self->paste.clip, self->mode, self->paste.moved_from, &self->lost,
                    error))
        return false;
    if (!was_empty || engine_population(universe_engine(world_universe(world))) == 0 ||
        !(credit->is_external || fills_in_credit))
        return true;
    const Rect placed = self->paste.clip.area;
    if (!comments_move(&credit->comments, placed.left - credit->corner.x,
                       placed.top - credit->corner.y, error))
        return false;
    /* A file that was named for the board but has yet to be written stays the board's. */
    return world_annotate_patch(world, credit->name, credit->comments,
                                credit->is_external && self->has_existing_file, error);
}

static void warn_of_lost_cells(Call *call, void *data)
{
    const FloatingTask *self = data;
    if (self->lost)
        warnings_add(&call->result.warnings, "%s of the pasted cells did not fit this grid or rule",
                     number_grouped(self->lost).text);
}

static bool submit_placing(Call *call, Error *error)
{
    const char *file = board_source_file(call->board)->path.text;
    FloatingTask self = {{.work = place_paste, .release = release_paste},
                         .paste.moved_from = board_floating(call->board)->moved_from,
                         .mode = editor_settings(call->editor)->paste_mode,
                         .has_existing_file = path_exists(file) || archived_has_path(file)};
    if (!board_floating_at_cursor(call->board, &self.paste.clip, error) ||
        !credit_copy(&self.credit, board_floating_credit(call->board), error)) {
        release_paste(&self.task);
        return false;
    }
    return call_submit(call, &self.task, sizeof self, warn_of_lost_cells, error);
}

static bool send_to_host(Call *call, Error *error)
{
    Clip clip;
    const bool is_sent =
        board_floating_at_cursor(call->board, &clip, error) &&
        board_send_stamp(call->board, &clip, editor_settings(call->editor)->paste_mode, error);
    clip_free(&clip);
    return is_sent;
}

bool cmd_place(Call *call, Error *error)
{
    const bool keeps_floating = argument_is(call, "again");
    if (call->argument[0] && !keeps_floating)
        return argument_refuse(call, error);
    if (!board_floating(call->board))
        return error_set(error, "there is nothing to place; paste or stamp a pattern first");

    FloatingPaste paste = *board_floating(call->board);
    if (!(board_permits(call->board, PERMISSION_CONTROL) ? submit_placing(call, error)
                                                         : send_to_host(call, error)))
        return false;
    if (keeps_floating) {
        /* The place that the cells were moved from is emptied only once. */
        paste.moved_from = RECT_NONE;
        paste.has_start = true;
        paste.start = board_cursor(call->board);
        board_change_floating(call->board, floating_paste_copy(&paste));
    } else {
        board_drop_floating(call->board);
    }
    return true;
}

bool cmd_paste_mode(Call *call, Error *error)
{
    PasteMode *setting = &editor_mutable_settings(call->editor)->paste_mode;
    if (!call->argument[0]) {
        *setting = (*setting + 1) % PASTE_MODE_COUNT;
        return true;
    }
    for (PasteMode mode = 0; mode < PASTE_MODE_COUNT; mode++) {
        if (argument_is(call, paste_mode_name(mode))) {
            *setting = mode;
            return true;
        }
    }
    return argument_refuse(call, error);
}
