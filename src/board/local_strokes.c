/* Turns strokes, the user's own and those that guests send, into edits of a local board. */
#include "local.h"

#include <string.h>

enum { GUEST_BATCH_SIZE = 32 };

typedef struct {
    Task task;
    size_t count;
    Stroke strokes[GUEST_BATCH_SIZE];
    /* For the strokes of guests, their brushes by `author`. */
    GuestBrush *brushes;
} StrokesTask;

static bool draw_own_stroke(World *world, const Stroke *stroke, Error *error)
{
    if (stroke->kind == STROKE_TOGGLE)
        return edit_toggle(world, stroke->to, stroke->ink, error);
    if (stroke->kind == STROKE_DRAG)
        return edit_drag(world, stroke->from, stroke->to, error);
    return edit_line(world, stroke->from, stroke->to, stroke->ink,
                     stroke->kind == STROKE_PEN_DOWN ? "drawing" : NULL, error);
}

static bool draw_own(Task *task, World *world, Error *error)
{
    const StrokesTask *batch = (StrokesTask *)task;
    for (size_t i = 0; i < batch->count; i++)
        if (!draw_own_stroke(world, &batch->strokes[i], error))
            return false;
    return true;
}

bool local_draw_strokes(Board *board, const Stroke *strokes, size_t count, Completion completion,
                        Error *error)
{
    StrokesTask batch = {{.work = draw_own}, .count = count};
    memcpy(batch.strokes, strokes, count * sizeof *strokes);
    return board_submit(board, &batch.task, sizeof batch, completion, error);
}

/* A stroke joins the undo step of the one before only if nobody else has edited in between. */
static bool draw_guest_stroke(World *world, const Stroke *stroke, GuestBrush *brush, Error *error)
{
    const Pattern *cells = world_cells(world, error);
    if (!cells)
        return false;
    const int states = rule_states(universe_metadata(world_universe(world))->rule);
    const uint8_t ink = stroke->ink < states ? stroke->ink : 1;
    if (stroke->kind == STROKE_TOGGLE)
        brush->state = pattern_state(cells, stroke->to) == ink ? 0 : ink;

    const bool is_pen = stroke->kind == STROKE_PEN_DOWN || stroke->kind == STROKE_PEN;
    const bool continues = (stroke->kind == STROKE_DRAG || stroke->kind == STROKE_PEN) &&
                           brush->revision == world_revision(world);
    const Point from = stroke->kind == STROKE_TOGGLE ? stroke->to : stroke->from;
    if (!edit_line(world, from, stroke->to, is_pen ? ink : brush->state,
                   continues ? NULL : "drawing by a guest", error))
        return false;
    brush->revision = world_revision(world);
    return true;
}

static bool draw_for_guests(Task *task, World *world, Error *error)
{
    const StrokesTask *batch = (StrokesTask *)task;
    /* Taking back the host's keys must not take a guest's drawing with them. */
    world_clear_rollback_point(world);
    for (size_t i = 0; i < batch->count; i++) {
        const Stroke *stroke = &batch->strokes[i];
        if (!draw_guest_stroke(world, stroke, &batch->brushes[stroke->author], error))
            return error_prefix(error, "a guest could not draw: ");
    }
    return true;
}

static void finish_guest_batch(void *context, void *data, const Error *failure)
{
    LocalBoard *local = context;
    const Completion reporter = board_failure_reporter(&local->board);
    local->is_drawing_for_guests = false;
    reporter.run(reporter.context, data, failure);
}

void local_draw_guest_strokes(LocalBoard *local)
{
    if (local->is_drawing_for_guests)
        return;
    StrokesTask batch = {{.work = draw_for_guests}, .brushes = local->guest_brushes};
    batch.count = host_take_strokes(local->host, batch.strokes, GUEST_BATCH_SIZE);
    if (batch.count == 0)
        return;
    Error error;
    local->is_drawing_for_guests = board_submit(&local->board, &batch.task, sizeof batch,
                                                (Completion){finish_guest_batch, local}, &error);
    if (!local->is_drawing_for_guests)
        message_add_error(local->board.options.messages, &error);
}
