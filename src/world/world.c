/* A world's life, and what can be asked of it. */
#include "world_state.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t world_generation(const World *world)
{
    return engine_generation(universe_engine(world->universe));
}

void world_drop_watch(World *world)
{
    period_detector_destroy(world->watch);
    world->watch = NULL;
}

void world_note_edit(World *world)
{
    world_drop_watch(world);
    world->standing.revision = ++world->revisions_made;
    world->standing.ran_since_edit = false;
}

void world_make_start(World *world)
{
    world_note_edit(world);
    pattern_release(world->standing.start);
    world->standing = (RevisionState){.start = pattern_retain(world->cells),
                                      .start_generation = world_generation(world),
                                      .load_id = world->standing.load_id,
                                      .revision = world->standing.revision,
                                      .start_revision = world->standing.revision};
}

World *world_create(Universe *universe, uint64_t file, Error *error)
{
    World *world = memory_new(sizeof *world, error);
    if (!world) {
        universe_destroy(universe);
        return NULL;
    }
    world->universe = universe;
    world->history.budget = DEFAULT_HISTORY_BYTES;
    if (!world_cells(world, error)) {
        world_destroy(world);
        return NULL;
    }
    world_make_start(world);
    world_mark_saved(world, false, file);
    return world;
}

void world_destroy(World *world)
{
    if (!world)
        return;
    period_detector_destroy(world->watch);
    history_free(&world->history);
    pattern_release(world->standing.start);
    pattern_release(world->cells);
    universe_destroy(world->universe);
    free(world);
}

Universe *world_take_universe(World *world)
{
    Universe *universe = world->universe;
    world->universe = NULL;
    return universe;
}

Universe *world_universe(const World *world)
{
    return world->universe;
}

const Pattern *world_cells(World *world, Error *error)
{
    if (!world->cells)
        world->cells = engine_get_cells(universe_engine(world->universe), RECT_ALL, error);
    return world->cells;
}

uint64_t world_random_key(World *world, RandomUse use)
{
    return random_cells_key(universe_seed(world->universe), use, ++world->keys_made);
}

static bool is_saved(const World *world, uint64_t revision, bool as_drawn)
{
    for (size_t i = 0; i < MIN(world->save_count, SAVES_REMEMBERED); i++)
        if (world->saved[i].revision == revision && (world->saved[i].as_drawn || !as_drawn))
            return true;
    return false;
}

void world_mark_saved(World *world, bool start, uint64_t file)
{
    const RevisionState *standing = &world->standing;
    world->saved[world->save_count++ % SAVES_REMEMBERED] =
        start ? (Saved){file, standing->start_revision, true}
              : (Saved){file, standing->revision, !standing->ran_since_edit};
}

void world_forget_saves(World *world, uint64_t file)
{
    /* No revision is 0. */
    for (size_t i = 0; i < SAVES_REMEMBERED; i++)
        if (world->saved[i].file == file)
            world->saved[i].revision = 0;
}

void world_describe(World *world, Snapshot *snapshot)
{
    Engine *engine = universe_engine(world->universe);
    const Document *about = universe_metadata(world->universe);
    const RevisionState *standing = &world->standing;
    snapshot->generation = engine_generation(engine);
    snapshot->population = engine_population(engine);
    snapshot->box = engine_box(engine);
    rule_replace(&snapshot->rule, rule_retain(about->rule));
    snapshot->boundary = about->boundary;
    snapshot->engine = engine_kind(engine);
    text_copy(snapshot->name, sizeof snapshot->name, about->name ? about->name : "");
    snapshot->rain = universe_rain(world->universe);
    snapshot->period = period_detector_period(world->watch);
    snapshot->playing = world->playing;
    snapshot->revision = standing->revision;
    snapshot->load_id = standing->load_id;
    snapshot->unsaved = snapshot->population > 0 && !is_saved(world, standing->revision, false);
    snapshot->start_unsaved = standing->ran_since_start && !pattern_is_empty(standing->start) &&
                              !is_saved(world, standing->start_revision, true);
}

void world_notify(World *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->notice.message, sizeof world->notice.message, format, arguments);
    va_end(arguments);
    world->has_notice = true;
}

bool world_take_notice(World *world, Error *notice)
{
    const bool has_notice = world->has_notice;
    if (has_notice)
        *notice = world->notice;
    world->has_notice = false;
    return has_notice;
}

Document world_with(const World *world, const Pattern *cells, uint64_t generation)
{
    Document document = *universe_metadata(world->universe);
    document.cells = (Pattern *)cells;
    document.generation = generation;
    return document;
}

Pattern *cells_fitted(const Pattern *cells, const Document *universe)
{
    Pattern *result = pattern_inside(cells, boundary_rect(&universe->boundary));
    pattern_replace(&result, pattern_limited(result, rule_states(universe->rule)));
    return result;
}

bool world_document(World *world, bool start, Document *document, Error *error)
{
    if (!start && !world_cells(world, error))
        return false;
    const RevisionState *standing = &world->standing;
    Document borrowed = start ? world_with(world, standing->start, standing->start_generation)
                              : world_with(world, world->cells, world_generation(world));
    if (!rect_contains(boundary_rect(&borrowed.boundary), pattern_box(borrowed.cells)))
        borrowed.boundary = (Boundary){0};
    Pattern *cells = start ? cells_fitted(borrowed.cells, &borrowed) : pattern_retain(world->cells);
    borrowed.cells = cells;
    const bool copied = cells ? document_copy(document, &borrowed, error) : error_no_memory(error);
    pattern_release(cells);
    return copied;
}

bool world_set_engine(World *world, EngineKind kind, Error *error)
{
    EngineOptions *options = universe_options(world->universe);
    const EngineKind before = options->kind;
    Document document;
    if (!world_document(world, false, &document, error))
        return false;
    options->kind = kind;
    const bool loaded = universe_load(world->universe, &document, error);
    if (!loaded)
        options->kind = before;
    document_free(&document);
    return loaded;
}
