/* The command that has the view move with an object, and the measuring of its velocity. */
#include "handlers.h"

#include "../argument.h"

#include "tlife/base/memory.h"
#include "tlife/board/navigation.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/identify/identify.h"

#include <stdlib.h>

#define LONGEST_ESTIMATE (4 * SECOND)
/* A step is a multiple of many periods, so the box is likely to be measured in the same phase. */
enum { ESTIMATE_STEP = 120, ESTIMATE_STEPS = 42 };
/* A box that has moved by less than this may only have flickered. */
enum { LEAST_ESTIMATED_DISTANCE = 64 };

typedef struct {
    Task task;
    /* Empty for the whole board. */
    Rect selection;
    Velocity velocity;
    bool is_estimate;
    /* Where the object was, and when. Play may go on before the result is used. */
    Point centre;
    uint64_t generation;
} TrackTask;

/* Where nothing is proved, the velocity is that of the middle of the bounding box. */
static bool estimate(TrackTask *self, const Document *object, const EngineOptions *options,
                     Error *error)
{
    Universe *copy = universe_create(object, options, 0, error);
    const StepLimit limit = {task_cancel_flag(&self->task), clock_now() + LONGEST_ESTIMATE};
    bool has_run = copy != NULL;
    for (int i = 0; i < ESTIMATE_STEPS && has_run && !step_limit_reached(&limit); i++)
        has_run = engine_advance(universe_engine(copy), ESTIMATE_STEP, limit.cancel, error);
    if (has_run && !rect_is_empty(engine_box(universe_engine(copy)))) {
        const Point centre = rect_centre(engine_box(universe_engine(copy)));
        const Point shift = point_minus(centre, self->centre);
        if (point_length(shift) >= LEAST_ESTIMATED_DISTANCE)
            self->velocity =
                (Velocity){shift, engine_generation(universe_engine(copy)) - object->generation};
    }
    self->is_estimate = true;
    universe_destroy(copy);
    return has_run && (!cancel_requested(limit.cancel) || error_cancelled(error));
}

static bool measure(TrackTask *self, const Document *object, IdentifyOptions *options, Error *error)
{
    Identification found;
    bool measured = identify(object, options, &found, error);
    if (measured && (found.kind == KIND_SPACESHIP || found.kind == KIND_PUFFER))
        self->velocity = (Velocity){found.shift, found.period};
    else if (measured && (found.kind == KIND_UNKNOWN || found.kind == KIND_SETTLES))
        measured = estimate(self, object, &options->engine, error);
    const PatternKind kind = found.kind;
    identification_free(&found);
    if (!measured || self->velocity.period)
        return measured;
    if (kind == KIND_EMPTY)
        return error_set(error, "there are no cells to track");
    if (kind == KIND_UNKNOWN)
        return error_set(error, "no steady movement was found; if you know the velocity, give it "
                                "as :track DX,DY,PERIOD");
    return error_set(error,
                     rect_is_empty(self->selection)
                         ? "the pattern as a whole does not move; select a spaceship to track"
                         : "the selected cells do not move");
}

/* The object is measured on its own, on the plane. */
static bool measure_object(Task *task, World *world, Error *error)
{
    TrackTask *self = (TrackTask *)task;
    IdentifyOptions options = {*universe_options(world_universe(world)),
                               .cancel = task_cancel_flag(task)};
    options.engine.kind = ENGINE_AUTO;
    Document object;
    if (!world_document(world, false, &object, error))
        return false;
    object.boundary = (Boundary){0};
    const bool has_cells =
        rect_is_empty(self->selection) ||
        pattern_replace(&object.cells, pattern_inside(object.cells, self->selection)) ||
        error_no_memory(error);
    self->centre = rect_centre(pattern_box(object.cells));
    self->generation = object.generation;
    const bool measured = has_cells && measure(self, &object, &options, error);
    document_free(&object);
    return measured;
}

static void start_tracking(Call *call, Velocity velocity, bool is_estimate)
{
    board_set_tracking(call->board, velocity);
    if (is_estimate)
        call_say(call, "Tracking at about %.3g,%.3g cells a generation.",
                 (double)velocity.shift.x / (double)velocity.period,
                 (double)velocity.shift.y / (double)velocity.period);
    else
        call_say(call, "Tracking at %s.", speed_text(velocity.shift, velocity.period).text);
    Json *json = &call->result.json;
    json_open_object(json, NULL);
    json_add_signed(json, "dx", velocity.shift.x);
    json_add_signed(json, "dy", velocity.shift.y);
    json_add_unsigned(json, "period", velocity.period);
    json_add_bool(json, "estimate", is_estimate);
    json_close_object(json);
}

static void track_measured(Call *call, void *data)
{
    const TrackTask *self = data;
    const Point gone =
        velocity_distance(self->velocity, self->generation, call->snapshot->generation);
    const Point centre = rect_corner(rect_moved(rect_at(self->centre, 1, 1), gone.x, gone.y));
    /* The selection would be left behind. A view of part of a large object stays on that part. */
    board_select(call->board, RECT_NONE);
    const Rect visible = viewport_visible(board_viewport(call->board));
    if (!rect_is_empty(self->selection) ||
        rect_is_empty(rect_intersection(visible, call->snapshot->box)))
        board_go_to(call->board, centre);
    start_tracking(call, self->velocity, self->is_estimate);
}

bool cmd_track(Call *call, Error *error)
{
    int64_t given[3];
    if (argument_integers(call, given, LENGTH(given))) {
        const Point shift = {given[0], given[1]};
        if (given[2] < 1 || !rect_has(rect_centred(GRID_SIDE_LIMIT, GRID_SIDE_LIMIT), shift) ||
            point_equal(shift, (Point){0, 0}))
            return error_set(error, "a velocity is a distance and a period, such as 1,-1,4");
        start_tracking(call, (Velocity){shift, (uint64_t)given[2]}, false);
        return true;
    }
    const Rect selection = board_selection(call->board).area;
    /* With a new selection, the key changes the object, and does not stop. */
    bool is_on = board_tracking(call->board).period && rect_is_empty(selection);
    if (!argument_switch(call, &is_on, error))
        return false;
    if (!is_on) {
        board_set_tracking(call->board, (Velocity){0});
        return call_say(call, "Tracking off.");
    }
    TrackTask self = {
        {.work = measure_object, .activity = "Measuring the velocity", .blocks_input = true},
        .selection = selection};
    return call_submit(call, &self.task, sizeof self, track_measured, error);
}
