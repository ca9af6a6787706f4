/* Makes the edits that guests send to a hosted board: strokes, stamps, and undoing their own. */
#include "local.h"

#include <stdio.h>

enum { BATCH_SIZE = 32, ANSWER_SIZE = 120 };

typedef struct {
    Task task;
    size_t count;
    GuestEdit edits[BATCH_SIZE];
    /* What to tell the author of each edit, or "". */
    char answers[BATCH_SIZE][ANSWER_SIZE];
    /* The brushes of all the guests, by slot. */
    GuestBrush *brushes;
} GuestEditsTask;

static int states_of(const World *world)
{
    return rule_states(universe_metadata(world_universe(world))->rule);
}

static bool continues_stroke(const GuestEdit *edit)
{
    return edit->kind == GUEST_EDIT_STROKE &&
           (edit->stroke.kind == STROKE_DRAG || edit->stroke.kind == STROKE_PEN);
}

/* A stroke joins the host's undo step of the one before only if nobody has edited in between. */
static bool draw_stroke(World *world, const GuestEdit *edit, const Pattern *cells,
                        GuestBrush *brush, Error *error)
{
    const Stroke *stroke = &edit->stroke;
    const uint8_t ink = stroke->ink < states_of(world) ? stroke->ink : 1;
    if (stroke->kind == STROKE_TOGGLE)
        brush->state = pattern_state(cells, stroke->to) == ink ? 0 : ink;

    const bool is_pen = stroke->kind == STROKE_PEN_DOWN || stroke->kind == STROKE_PEN;
    const bool joins = continues_stroke(edit) && brush->revision == world_revision(world);
    const Point from = stroke->kind == STROKE_TOGGLE ? stroke->to : stroke->from;
    if (!edit_line(world, from, stroke->to, is_pen ? ink : brush->state,
                   joins ? NULL : "drawing by a guest", error))
        return false;
    brush->revision = world_revision(world);
    return true;
}

static bool place_stamp(World *world, const Stamp *stamp, char answer[ANSWER_SIZE], Error *error)
{
    Population lost;
    if (!edit_paste_as(world, &stamp->clip, stamp->mode, "stamp by a guest", &lost, error))
        return false;
    if (lost)
        snprintf(answer, ANSWER_SIZE, "%s of your cells did not fit this grid or rule.",
                 number_grouped(lost).text);
    return true;
}

static bool undo(World *world, GuestBrush *brush, char answer[ANSWER_SIZE], Error *error)
{
    if (edit_record_take_back(&brush->last_edit, world, "undo by a guest", error))
        snprintf(answer, ANSWER_SIZE, "Undone: your last drawing.");
    else if (error->kind == ERROR_NOT_FOUND)
        snprintf(answer, ANSWER_SIZE, "Not undone: %.80s.", error->message);
    return answer[0];
}

static bool make_edit(World *world, const GuestEdit *edit, GuestBrush *brush,
                      char answer[ANSWER_SIZE], Error *error)
{
    if (brush->author != edit->author.serial) {
        edit_record_clear(&brush->last_edit);
        *brush = (GuestBrush){.author = edit->author.serial};
    }
    if (edit->kind == GUEST_EDIT_UNDO)
        return undo(world, brush, answer, error);
    if (!continues_stroke(edit))
        edit_record_clear(&brush->last_edit);
    Pattern *before = pattern_retain(world_cells(world, error));
    const bool is_made =
        before &&
        (edit->kind == GUEST_EDIT_STAMP ? place_stamp(world, &edit->stamp, answer, error)
                                        : draw_stroke(world, edit, before, brush, error)) &&
        edit_record_add(&brush->last_edit, world, before, error);
    pattern_release(before);
    return is_made;
}

static bool make_edits(Task *task, World *world, Error *error)
{
    GuestEditsTask *batch = (GuestEditsTask *)task;
    /* Taking back the host's keys must not take a guest's drawing with them. */
    world_clear_rollback_point(world);
    /* One guest's failure must not cost the others their edits. */
    bool made_all = true;
    for (size_t i = 0; i < batch->count; i++) {
        const GuestEdit *edit = &batch->edits[i];
        Error failure;
        if (make_edit(world, edit, &batch->brushes[edit->author.slot], batch->answers[i], &failure))
            continue;
        snprintf(batch->answers[i], ANSWER_SIZE, "The host could not make your change.");
        *error = failure;
        made_all = false;
    }
    return made_all || error_prefix(error, "a guest could not draw: ");
}

static void release_edits(Task *task)
{
    GuestEditsTask *batch = (GuestEditsTask *)task;
    for (size_t i = 0; i < batch->count; i++)
        clip_free(&batch->edits[i].stamp.clip);
}

static void finish_edits(void *context, void *data, const Error *failure)
{
    LocalBoard *local = context;
    const GuestEditsTask *batch = data;
    const Completion reporter = board_failure_reporter(&local->board);
    local->is_editing_for_guests = false;
    for (size_t i = 0; i < batch->count && local->host; i++)
        if (batch->answers[i][0])
            host_tell(local->host, batch->edits[i].author, batch->answers[i]);
    reporter.run(reporter.context, data, failure);
}

void local_make_guest_edits(LocalBoard *local)
{
    if (local->is_editing_for_guests)
        return;
    GuestEditsTask batch = {{.work = make_edits, .release = release_edits},
                            .brushes = local->guest_brushes};
    batch.count = host_take_edits(local->host, batch.edits, BATCH_SIZE);
    if (batch.count == 0)
        return;
    Error error;
    local->is_editing_for_guests = board_submit(&local->board, &batch.task, sizeof batch,
                                                (Completion){finish_edits, local}, &error);
    if (!local->is_editing_for_guests)
        message_add_error(local->board.options.messages, &error);
}
