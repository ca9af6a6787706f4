/* Turns the strokes of guests into edits that the host can undo. */
#include "state.h"

enum { BATCH_SIZE = 32 };

typedef struct {
    Task task;
    Party *party;
    size_t count;
    Stroke strokes[BATCH_SIZE];
} Batch;

static uint64_t revision_of(World *world)
{
    Snapshot about = {0};
    world_describe(world, &about);
    const uint64_t revision = about.revision;
    snapshot_free(&about);
    return revision;
}

/* Each guest has a brush of their own, and never adds to an edit that is someone else's. */
static bool apply(World *world, const Stroke *stroke, Hand *hand, Error *error)
{
    const Pattern *cells = world_cells(world, error);
    if (!cells)
        return false;
    const uint8_t ink =
        stroke->ink < rule_states(universe_metadata(world_universe(world))->rule) ? stroke->ink : 1;
    if (stroke->kind == STROKE_TOGGLE)
        hand->brush = pattern_state(cells, stroke->to) == ink ? 0 : ink;
    const bool is_pen = stroke->kind == STROKE_PEN_DOWN || stroke->kind == STROKE_PEN;
    const bool goes_on = (stroke->kind == STROKE_DRAG || stroke->kind == STROKE_PEN) &&
                         hand->revision == revision_of(world);
    if (!edit_line(world, stroke->kind == STROKE_TOGGLE ? stroke->to : stroke->from, stroke->to,
                   is_pen ? ink : hand->brush, goes_on ? NULL : "drawing by a guest", error))
        return false;
    hand->revision = revision_of(world);
    return true;
}

static bool draw(Task *task, World *world, Error *error)
{
    Batch *batch = (Batch *)task;
    for (const Stroke *stroke = batch->strokes; stroke < batch->strokes + batch->count; stroke++)
        if (!apply(world, stroke, &batch->party->hands[stroke->author], error))
            return error_prefix(error, "a guest could not draw: ");
    return true;
}

static void release(Task *task)
{
    ((Batch *)task)->party->has_strokes_out = false;
}

void strokes_submit(App *app)
{
    Party *party = app->party;
    if (party->has_strokes_out || party->is_closing)
        return;
    Batch batch = {{.work = draw, .release = release}, .party = party};
    batch.count = host_take_strokes(party->host, batch.strokes, BATCH_SIZE);
    Error error;
    party->has_strokes_out = batch.count > 0;
    if (batch.count > 0 && !task_submit(app, &batch.task, sizeof batch, &error))
        message_fail(app, &error);
}
