/*
 * Runs a world by play or by steps, saves checkpoints on the way, and goes back to an earlier
 * generation by replaying from a checkpoint.
 */
#include "world_private.h"

#include "tlife/life/marks.h"

#include <string.h>

/*
 * A checkpoint is saved after this much time spent stepping, which limits how long going back
 * takes. If checkpoints are slow to make, the spacing is instead CHECKPOINT_COST_FACTOR times their
 * cost.
 */
#define CHECKPOINT_SPACING (100 * MILLISECOND)
enum { CHECKPOINT_COST_FACTOR = 30 };

/*
 * In a world larger than this, consecutive runs are merged into one change, because each would
 * otherwise keep a copy of the whole world.
 */
#define LARGE_WORLD_BYTES ((uint64_t)4 << 20)

/* Adds a change for a run that begins at the present generation. */
static bool record_run(World *world, Error *error)
{
    Change run = {CHANGE_RUN, "run", .rain = universe_rain(world->universe)};
    const Nanoseconds began = clock_now();
    if (!world_capture_state(world, &run.state, error))
        return false;
    world_record_change(world, run);
    world->checkpoint_cost = MAX(world->checkpoint_cost, clock_now() - began);
    world->time_since_checkpoint = 0;
    return true;
}

/* Starts a run. With `may_move_start`, cells edited while paused become the starting pattern. */
static bool begin_run(World *world, bool may_move_start, Error *error)
{
    RevisionState *revisions = &world->revisions;
    const bool moves_start = revisions->start_is_outdated && may_move_start;
    if (!moves_start && world->run_is_open &&
        history_latest(&world->history)->bytes > LARGE_WORLD_BYTES)
        return true;
    if (!record_run(world, error))
        return false;
    if (moves_start) {
        const Document *metadata = universe_metadata(world->universe);
        /*
         * The start is numbered 0, unless odd generations are stored inverted and this one is odd.
         */
        const bool keeps_parity =
            boundary_inverts_odd_generations(&metadata->boundary, metadata->rule);
        pattern_replace(&revisions->start, pattern_retain(world->cells));
        revisions->start_generation = keeps_parity ? world_generation(world) % 2 : 0;
        revisions->start_revision = revisions->revision;
        revisions->start_drawn_revision = revisions->drawn_revision;
        revisions->start_is_outdated = revisions->ran_since_start = false;
    }
    return true;
}

/* Whether running can change nothing, because no cell is alive. Marks may be left. */
static bool is_permanently_empty(World *world)
{
    const Document *metadata = universe_metadata(world->universe);
    Engine *engine = universe_engine(world->universe);
    if (boundary_runs_b0_directly(&metadata->boundary, metadata->rule) ||
        rain_is_on(universe_rain(world->universe)) || engine_live_population(engine) > 0)
        return false;
    Error ignored;
    return engine_population(engine) == 0 ||
           cells_are_inert(world_cells(world, &ignored), metadata->rule);
}

bool world_play(World *world, Error *error)
{
    if (is_permanently_empty(world))
        return error_set_kind(error, ERROR_NOT_FOUND, "no cells are alive; draw some first");
    world->playing = world->playing || begin_run(world, true, error);
    return world->playing;
}

void world_pause(World *world)
{
    world->playing = false;
}

bool world_is_playing(const World *world)
{
    return world->playing;
}

bool world_begin_steps(World *world, Error *error)
{
    world->playing = false;
    return begin_run(world, world_generation(world) == 0, error);
}

static bool add_checkpoint(World *world, Rain rain, bool changes_rain, Error *error)
{
    const Nanoseconds began = clock_now();
    world->time_since_checkpoint = 0;
    if (!world_cells(world, error))
        return false;
    const Checkpoint checkpoint = {.cells = world->cells,
                                   .generation = world_generation(world),
                                   .rain = rain,
                                   .changes_rain = changes_rain};
    if (!history_add_checkpoint(&world->history, checkpoint))
        return error_no_memory(error);
    world_trim_history(world);
    world->checkpoint_cost = clock_now() - began;
    return true;
}

static bool step(World *world, uint64_t generations, const StepLimit *limit, Error *error)
{
    const uint64_t from = world_generation(world);
    const Nanoseconds began = clock_now();
    const bool stepped = universe_step(world->universe, generations, limit, error);
    world->time_since_checkpoint += clock_now() - began;
    if (world_generation(world) != from) {
        pattern_replace(&world->cells, NULL);
        world->revisions.ran_since_start = world->revisions.ran_since_edit = true;
    }
    return stepped;
}

/*
 * Looks for a repeat during play, and pauses on finding one if auto-pause is on. If there is no
 * memory for the detector, play continues without it.
 */
static void check_for_period(World *world)
{
    const Document *metadata = universe_metadata(world->universe);
    if (rain_is_on(universe_rain(world->universe)) ||
        period_detector_period(world->period_detector))
        return;
    if (!world->period_detector)
        world->period_detector = period_detector_create(metadata->rule, &metadata->boundary);
    if (!world->period_detector)
        return;
    period_detector_check(world->period_detector, universe_engine(world->universe), clock_now());
    const uint64_t period = period_detector_period(world->period_detector);
    if (period && world->auto_pauses) {
        world->playing = false;
        world_notify(world, "paused because the board %s",
                     period == 1 ? "has stopped changing" : "repeats");
    }
}

bool world_auto_pauses(const World *world)
{
    return world->auto_pauses;
}

void world_set_auto_pause(World *world, bool is_on)
{
    world->auto_pauses = is_on;
    if (is_on)
        world_reset_period_detector(world);
}

bool world_advance(World *world, uint64_t generations, const StepLimit *limit, Error *error)
{
    if (!(world->run_is_open || record_run(world, error)) ||
        !step(world, generations, limit, error)) {
        world->playing = false;
        return false;
    }
    /* If this checkpoint cannot be made, going back is only slower. */
    Error ignored;
    if (world->time_since_checkpoint >
        MAX(CHECKPOINT_SPACING, CHECKPOINT_COST_FACTOR * world->checkpoint_cost))
        add_checkpoint(world, universe_rain(world->universe), false, &ignored);

    if (world->playing && is_permanently_empty(world)) {
        world->playing = false;
        world_notify(world, "all cells have died");
    }
    if (world->playing)
        check_for_period(world);
    return true;
}

bool world_set_rain(World *world, Rain rain, Error *error)
{
    const bool matters = rain_is_on(rain) || rain_is_on(universe_rain(world->universe));
    if (matters && world->run_is_open && !add_checkpoint(world, rain, true, error))
        return false;
    universe_set_rain(world->universe, rain);
    if (matters)
        world_reset_period_detector(world);
    return true;
}

/* Whether the comments have gained or lost annotations since `run`, which going back must keep. */
static bool has_newer_annotations(const World *world, const Change *run)
{
    const char *now = universe_metadata(world->universe)->comments,
               *then = run->state.document.comments;
    return universe_annotations(world->universe) &&
           run->state.revisions.load_id == world->revisions.load_id &&
           (!then || strcmp(now, then) != 0);
}

/*
 * Returns a new universe that holds `generation` of a run. The world's own universe is not used, so
 * that the world is unchanged if the replay fails or is cancelled.
 */
static Universe *replay(World *world, const Change *run, Checkpoint from, uint64_t generation,
                        const CancelFlag *cancel, Error *error)
{
    Document document = run->state.document;
    if (has_newer_annotations(world, run))
        document.comments = universe_metadata(world->universe)->comments;
    document.cells = from.cells;
    document.generation = from.generation;
    /* The chosen engine may not run the rule and the boundary of that time. */
    Universe *past = universe_create_with_fallback(&document, universe_options(world->universe),
                                                   universe_seed(world->universe), error);
    if (!past)
        return NULL;
    universe_set_rain(past, from.rain);
    if (universe_step(past, generation - from.generation, &(StepLimit){.cancel = cancel}, error) &&
        (engine_generation(universe_engine(past)) == generation || error_cancelled(error)))
        return past;
    universe_destroy(past);
    return NULL;
}

bool world_go_back(World *world, uint64_t generation, const CancelFlag *cancel, Error *error)
{
    world->playing = false;
    Change change = {CHANGE_EDIT, .label = "step back"};
    if (!world_capture_state(world, &change.state, error))
        return false;
    Checkpoint from;
    const Change *run = history_find(&world->history, &generation, &from);
    Universe *past = NULL;
    if (run && generation < change.state.document.generation)
        past = replay(world, run, from, generation, cancel, error);
    else
        error_set_kind(error, ERROR_NOT_FOUND, "there is no earlier generation to go back to");
    if (!past) {
        world_state_free(&change.state);
        return false;
    }

    const bool keeps_comments = has_newer_annotations(world, run);
    universe_set_rain(past, universe_rain(world->universe));
    universe_destroy(world->universe);
    world->universe = past;
    pattern_replace(&world->cells, NULL);
    /* Edits made after that run began are gone, but the starting pattern stays as it is. */
    const WorldState *then = &run->state;
    const bool has_run = generation > then->document.generation;
    const Document *before = &change.state.document;
    const bool loses_nothing = keeps_comments &&
                               world->revisions.drawn_revision == then->revisions.drawn_revision &&
                               rule_identical(before->rule, then->document.rule) &&
                               boundary_equal(&before->boundary, &then->document.boundary);
    if (world->revisions.revision != then->revisions.revision && !loses_nothing)
        world_notify(world, "this is before your latest changes; undo restores them");
    world_leave_revision(world, then->revisions.drawn_revision);
    world->revisions.had_cells = then->revisions.had_cells;
    world->revisions.revision = then->revisions.revision;
    world->revisions.ran_since_edit = has_run || then->revisions.ran_since_edit;
    world->revisions.ran_since_start = world->revisions.ran_since_edit ||
                                       world->revisions.revision != world->revisions.start_revision;
    world->revisions.start_is_outdated = then->revisions.start_is_outdated &&
                                         then->revisions.revision > world->revisions.start_revision;
    /* No file can have those cells with these comments. */
    if (keeps_comments)
        world->revisions.revision = ++world->revision_count;
    world_record_change(world, change);
    return true;
}
