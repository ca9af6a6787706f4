/* A world in time: play, steps, checkpoints, and going back by replaying from one. */
#include "world_state.h"

/* Stepping back replays at most this much work, or what makes a checkpoint's cost negligible. */
#define CHECKPOINT_SPACING (100 * MILLISECOND)
enum { CHECKPOINT_COST_FACTOR = 30 };

/* Above this, steps in a row are one change, as each would otherwise copy the whole world. */
#define LARGE_WORLD_BYTES ((uint64_t)4 << 20)

static bool open_run(World *world, Error *error)
{
    Change run = {CHANGE_RUN, "run", .rain = universe_rain(world->universe)};
    const Nanoseconds began = clock_now();
    if (!world_capture(world, &run.moment, error))
        return false;
    world_record(world, run);
    world->checkpoint_cost = MAX(world->checkpoint_cost, clock_now() - began);
    world->unsaved_work = 0;
    return true;
}

static bool begin_run(World *world, bool may_move_start, Error *error)
{
    RevisionState *standing = &world->standing;
    const bool moves_start = standing->start_is_due && may_move_start;
    if (!moves_start && world->run_is_open &&
        history_latest(&world->history)->bytes > LARGE_WORLD_BYTES)
        return true;
    if (!open_run(world, error))
        return false;
    if (moves_start) {
        const Document *about = universe_metadata(world->universe);
        /* Under such a rule on the plane, the counter's parity says if the cells are inverted. */
        const bool keeps_parity = boundary_inverts_odd_generations(&about->boundary, about->rule);
        pattern_replace(&standing->start, pattern_retain(world->cells));
        standing->start_generation = keeps_parity ? world_generation(world) % 2 : 0;
        standing->start_revision = standing->revision;
        standing->start_is_due = standing->ran_since_start = false;
    }
    return true;
}

static bool is_dead_for_good(const World *world)
{
    const Document *about = universe_metadata(world->universe);
    const bool void_breeds = boundary_runs_b0_directly(&about->boundary, about->rule);
    return !void_breeds && !rain_is_on(universe_rain(world->universe)) &&
           engine_population(universe_engine(world->universe)) == 0;
}

bool world_play(World *world, Error *error)
{
    if (is_dead_for_good(world))
        return error_set_kind(error, ERROR_NOT_FOUND, "nothing is alive: draw some cells first");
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

static bool add_checkpoint(World *world, Rain rain, bool is_needed, Error *error)
{
    const Nanoseconds began = clock_now();
    world->unsaved_work = 0;
    if (!world_cells(world, error))
        return false;
    const Checkpoint checkpoint = {.cells = world->cells,
                                   .generation = world_generation(world),
                                   .rain = rain,
                                   .is_needed = is_needed};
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
    world->unsaved_work += clock_now() - began;
    if (world_generation(world) != from) {
        pattern_replace(&world->cells, NULL);
        world->standing.ran_since_start = world->standing.ran_since_edit = true;
    }
    return stepped;
}

/* Without memory for it, the board just goes unwatched. */
static void keep_watch(World *world)
{
    const Document *about = universe_metadata(world->universe);
    if (rain_is_on(universe_rain(world->universe)) || period_detector_period(world->watch))
        return;
    if (!world->watch)
        world->watch = period_detector_create(about->rule, &about->boundary);
    if (!world->watch)
        return;
    period_detector_check(world->watch, universe_engine(world->universe), clock_now());
    const uint64_t period = period_detector_period(world->watch);
    if (period && world->auto_pauses) {
        world->playing = false;
        world_notify(world, "paused, since the board %s", period == 1 ? "is still" : "repeats");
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
        world_drop_watch(world);
}

bool world_advance(World *world, uint64_t generations, const StepLimit *limit, Error *error)
{
    if (!(world->run_is_open || open_run(world, error)) ||
        !step(world, generations, limit, error)) {
        world->playing = false;
        return false;
    }
    /* Without this checkpoint, going back is only slower. */
    Error ignored;
    if (world->unsaved_work >
        MAX(CHECKPOINT_SPACING, CHECKPOINT_COST_FACTOR * world->checkpoint_cost))
        add_checkpoint(world, universe_rain(world->universe), false, &ignored);

    if (world->playing && is_dead_for_good(world)) {
        world->playing = false;
        world_notify(world, "all cells have died");
    }
    if (world->playing)
        keep_watch(world);
    return true;
}

bool world_set_rain(World *world, Rain rain, Error *error)
{
    const bool matters = rain_is_on(rain) || rain_is_on(universe_rain(world->universe));
    if (matters && world->run_is_open && !add_checkpoint(world, rain, true, error))
        return false;
    universe_set_rain(world->universe, rain);
    if (matters)
        world_drop_watch(world);
    return true;
}

/* In a universe of its own, so that the present is untouched if it fails or is cancelled. */
static Universe *replay(World *world, const Change *run, Checkpoint from, uint64_t generation,
                        const CancelFlag *cancel, Error *error)
{
    Document document = run->moment.document;
    document.cells = from.cells;
    document.generation = from.generation;
    EngineOptions options = *universe_options(world->universe);
    options.kind = ENGINE_AUTO;
    Universe *past = universe_create(&(Document){.cells = pattern_empty(), .rule = rule_life()},
                                     &options, universe_seed(world->universe), error);
    if (!past)
        return NULL;
    /* A load, unlike a creation, falls back when the chosen engine cannot run that past. */
    *universe_options(past) = *universe_options(world->universe);
    universe_set_rain(past, from.rain);
    if (universe_load(past, &document, error) &&
        universe_step(past, generation - from.generation, &(StepLimit){.cancel = cancel}, error) &&
        (engine_generation(universe_engine(past)) == generation || error_cancelled(error)))
        return past;
    universe_destroy(past);
    return NULL;
}

bool world_go_back(World *world, uint64_t generation, const CancelFlag *cancel, Error *error)
{
    world->playing = false;
    Change change = {CHANGE_EDIT, .label = "step back"};
    if (!world_capture(world, &change.moment, error))
        return false;
    Checkpoint from;
    const Change *run = history_find(&world->history, &generation, &from);
    Universe *past = NULL;
    if (run && generation < change.moment.document.generation)
        past = replay(world, run, from, generation, cancel, error);
    else
        error_set_kind(error, ERROR_NOT_FOUND, "there is no earlier generation to go back to");
    if (!past) {
        moment_free(&change.moment);
        return false;
    }

    universe_set_rain(past, universe_rain(world->universe));
    universe_destroy(world->universe);
    world->universe = past;
    pattern_replace(&world->cells, NULL);
    /* Edits made since then are gone, but the starting position stays. */
    const Moment *then = &run->moment;
    const bool has_run = generation > then->document.generation;
    if (world->standing.revision != then->standing.revision)
        world_notify(world, "that is before your latest changes; undo brings them back");
    world->standing.revision = then->standing.revision;
    world->standing.ran_since_edit = has_run || then->standing.ran_since_edit;
    world->standing.ran_since_start = world->standing.ran_since_edit ||
                                      world->standing.revision != world->standing.start_revision;
    world->standing.start_is_due =
        then->standing.start_is_due && then->standing.revision > world->standing.start_revision;
    world_record(world, change);
    return true;
}
