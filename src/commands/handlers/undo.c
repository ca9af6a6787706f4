/* Commands that take things back: undo, redo, revert and clear. */
#include "handlers.h"

#include "../argument.h"

#include "tlife/board/hosted_game.h"
#include "tlife/board/navigation.h"
#include "tlife/board/view.h"

typedef struct {
    Task task;
    bool is_redo;
    uint64_t wanted, done;
    /* What the last change that was undone or redone is called. */
    const char *label;
} UndoTask;

static bool undo_or_redo(Task *task, World *world, Error *error)
{
    UndoTask *self = (UndoTask *)task;
    for (; self->done < self->wanted; self->done++) {
        /* Running out of changes is a failure only if there was none at all. */
        if (!(self->is_redo ? world_redo : world_undo)(world, &self->label, error))
            return self->done > 0 && error->kind == ERROR_NOT_FOUND;
    }
    return true;
}

static void report_undo(Call *call, void *data)
{
    const UndoTask *self = data;
    const char *verb = self->is_redo ? "Redone" : "Undone";
    if (self->done == 1)
        call_say(call, "%s: %s.", verb, self->label);
    else
        call_say(call, "%s: %s changes.", verb, number_text(self->done).text);
}

static bool submit_undo(Call *call, bool is_redo, Error *error)
{
    UndoTask self = {{.work = undo_or_redo}, .is_redo = is_redo};
    return argument_amount(call, &self.wanted, error) &&
           call_submit(call, &self.task, sizeof self, report_undo, error);
}

bool cmd_undo(Call *call, Error *error)
{
    if (!board_permits(call->board, PERMISSION_CONTROL))
        return board_send_undo(call->board, error);
    /* There is no point in finishing a long jump that is about to be undone. */
    board_cancel_slow_jump(call->board);
    return submit_undo(call, false, error);
}

bool cmd_redo(Call *call, Error *error)
{
    return submit_undo(call, true, error);
}

static bool revert(Task *task, World *world, Error *error)
{
    (void)task;
    return world_revert(world, error);
}

static void finish_revert(Call *call, void *data)
{
    (void)data;
    call->result.outdates_messages = true;
    board_fit_if_lost(call->board);
    if (snapshot_is_empty(call->snapshot))
        call_say(call, "The starting pattern is empty. Press %s to undo.",
                 call_key_for(call, "undo").text);
}

bool cmd_revert(Call *call, Error *error)
{
    board_cancel_slow_jump(call->board);
    return call_submit(call, &(Task){.work = revert}, sizeof(Task), finish_revert, error);
}

static bool clear(Task *task, World *world, Error *error)
{
    (void)task;
    return world_restart(world, pattern_empty(), "clear", error);
}

static void finish_clear(Call *call, void *data)
{
    (void)data;
    board_forget_pattern_view(call->board);
    board_reset_colouring(call->board);
    board_set_expects_cells_at_edge(call->board, false);
    call_say(call, "Cleared the board. Press %s to undo.", call_key_for(call, "undo").text);
}

bool cmd_clear(Call *call, Error *error)
{
    if (board_activity(call->board).is_slow)
        board_cancel_jumps(call->board);
    return call_submit(call, &(Task){.work = clear}, sizeof(Task), finish_clear, error);
}
