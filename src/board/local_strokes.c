/* Turns the user's strokes into edits of a local board. */
#include "local.h"

#include <string.h>

typedef struct {
    Task task;
    size_t count;
    Stroke strokes[BOARD_MAX_STROKES];
} StrokesTask;

static bool draw_stroke(World *world, const Stroke *stroke, Error *error)
{
    if (stroke->kind == STROKE_TOGGLE)
        return edit_toggle(world, stroke->to, stroke->ink, error);
    if (stroke->kind == STROKE_DRAG)
        return edit_drag(world, stroke->from, stroke->to, error);
    return edit_line(world, stroke->from, stroke->to, stroke->ink,
                     stroke->kind == STROKE_PEN_DOWN ? "drawing" : NULL, error);
}

static bool draw_strokes(Task *task, World *world, Error *error)
{
    const StrokesTask *batch = (StrokesTask *)task;
    for (size_t i = 0; i < batch->count; i++)
        if (!draw_stroke(world, &batch->strokes[i], error))
            return false;
    return true;
}

bool local_draw_strokes(Board *board, const Stroke *strokes, size_t count, Completion completion,
                        Error *error)
{
    StrokesTask batch = {{.work = draw_strokes}, .count = count};
    memcpy(batch.strokes, strokes, count * sizeof *strokes);
    return board_submit(board, &batch.task, sizeof batch, completion, error);
}
