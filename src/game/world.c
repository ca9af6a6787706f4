/* A world's changes other than running: loads, edits, undo and redo. */
#include "world_state.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t present_generation(const World *world)
{
    return engine_generation(universe_engine(world->universe));
}

void world_drop_watch(World *world)
{
    watch_destroy(world->watch);
    world->watch = NULL;
}

static void note_edit(World *world)
{
    world_drop_watch(world);
    world->standing.revision = ++world->revisions_made;
    world->standing.ran_since_edit = false;
}

static void make_start(World *world)
{
    note_edit(world);
    pattern_release(world->standing.start);
    world->standing = (Standing){.start = pattern_retain(world->cells),
                                 .start_generation = present_generation(world),
                                 .revision = world->standing.revision,
                                 .start_revision = world->standing.revision};
}

World *world_create(Universe *universe, Error *error)
{
    World *world = memory_zeroed(1, sizeof *world);
    if (!world) {
        universe_destroy(universe);
        error_no_memory(error);
        return NULL;
    }
    world->universe = universe;
    world->history.budget = DEFAULT_HISTORY_BYTES;
    if (!world_cells(world, error)) {
        world_destroy(world);
        return NULL;
    }
    make_start(world);
    world_mark_saved(world, false);
    return world;
}

void world_destroy(World *world)
{
    if (!world)
        return;
    watch_destroy(world->watch);
    history_free(&world->history);
    pattern_release(world->standing.start);
    pattern_release(world->cells);
    universe_destroy(world->universe);
    free(world);
}

Universe *world_universe(const World *world)
{
    return world->universe;
}

const Pattern *world_cells(World *world, Error *error)
{
    if (!world->cells)
        world->cells = engine_take(universe_engine(world->universe), RECT_ALL, error);
    return world->cells;
}

uint64_t world_random_key(World *world, ScatterUse use)
{
    return scatter_key(universe_seed(world->universe), use, ++world->keys_made);
}

static bool is_saved(const World *world, uint64_t revision, bool as_drawn)
{
    for (size_t i = 0; i < MIN(world->save_count, SAVES_REMEMBERED); i++)
        if (world->saved[i].revision == revision && (world->saved[i].as_drawn || !as_drawn))
            return true;
    return false;
}

void world_mark_saved(World *world, bool start)
{
    const Standing *standing = &world->standing;
    world->saved[world->save_count++ % SAVES_REMEMBERED] =
        start ? (Saved){standing->start_revision, true}
              : (Saved){standing->revision, !standing->ran_since_edit};
}

void world_describe(World *world, Snapshot *snapshot)
{
    Engine *engine = universe_engine(world->universe);
    const Document *about = universe_about(world->universe);
    const Standing *standing = &world->standing;
    snapshot->generation = engine_generation(engine);
    snapshot->population = engine_population(engine);
    snapshot->box = engine_box(engine);
    snapshot->rule = about->rule;
    snapshot->boundary = about->boundary;
    snapshot->engine = engine_kind(engine);
    text_copy(snapshot->name, sizeof snapshot->name, about->name ? about->name : "");
    snapshot->period = watch_period(world->watch);
    snapshot->playing = world->playing;
    snapshot->revision = standing->revision;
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

void world_trim_history(World *world)
{
    if (history_trim(&world->history) && !world->told_of_trimming) {
        world_notify(world, "history is full at %s, so the oldest changes are being dropped",
                     number_bytes(world->history.budget).text);
        world->told_of_trimming = true;
    }
}

void world_set_history_budget(World *world, uint64_t bytes)
{
    world->history.budget = bytes;
    world->told_of_trimming = false;
    world_trim_history(world);
}

/* Borrows everything from the world and from `cells`. */
static Document document_with(const World *world, const Pattern *cells, uint64_t generation)
{
    Document document = *universe_about(world->universe);
    document.cells = (Pattern *)cells;
    document.generation = generation;
    return document;
}

/* The cells that a universe of this rule and boundary can hold. */
static Pattern *fitted(const Pattern *cells, const Document *universe)
{
    Pattern *result = pattern_inside(cells, boundary_rect(&universe->boundary));
    pattern_replace(&result, pattern_limited(result, universe->rule.states));
    return result;
}

bool world_document(World *world, bool start, Document *document, Error *error)
{
    if (!start && !world_cells(world, error))
        return false;
    Pattern *cells = start ? fitted(world->standing.start, universe_about(world->universe))
                           : pattern_retain(world->cells);
    const Document borrowed = document_with(
        world, cells, start ? world->standing.start_generation : present_generation(world));
    const bool copied = cells ? document_copy(document, &borrowed, error) : error_no_memory(error);
    pattern_release(cells);
    return copied;
}

bool world_capture(World *world, Moment *moment, Error *error)
{
    if (!history_reserve(&world->history))
        return error_no_memory(error);
    if (!world_document(world, false, &moment->document, error))
        return false;
    moment->standing = world->standing;
    pattern_retain(moment->standing.start);
    return true;
}

void world_record(World *world, Change change)
{
    /* A run will leave nothing shared, though it has not moved yet. */
    const bool shares = change.kind != CHANGE_RUN && world->cells;
    history_weigh(&world->history, history_add(&world->history, change),
                  shares ? world->cells : pattern_empty());
    world->run_is_open = change.kind == CHANGE_RUN;
    if (!world->run_is_open)
        world_drop_watch(world);
    world_trim_history(world);
}

/* Becomes `next`, which may borrow from the world, less the cells that it cannot hold. */
static bool become(World *world, Document next, Change change, Error *error)
{
    if (!world_capture(world, &change.moment, error))
        return false;
    Document owned = document_blank();
    next.cells = fitted(next.cells, &next);
    const bool loaded = (next.cells || error_no_memory(error)) &&
                        document_copy(&owned, &next, error) &&
                        universe_load(world->universe, &owned, error);
    document_free(&owned);
    if (!loaded) {
        pattern_release(next.cells);
        moment_free(&change.moment);
        return false;
    }
    pattern_replace(&world->cells, next.cells);
    world->playing = false;
    world_record(world, change);
    return true;
}

bool world_load(World *world, const Document *document, bool is_saved, Error *error)
{
    if (!become(world, *document, (Change){CHANGE_RESTART, .label = "open"}, error))
        return false;
    make_start(world);
    if (is_saved)
        world_mark_saved(world, false);
    return true;
}

bool world_restart(World *world, const Pattern *cells, const char *label, Error *error)
{
    Document next = document_with(world, cells, 0);
    next.name = next.comments = NULL;
    if (!become(world, next, (Change){CHANGE_RESTART, .label = label}, error))
        return false;
    make_start(world);
    return true;
}

bool world_revert(World *world, Error *error)
{
    Standing *standing = &world->standing;
    const Document next = document_with(world, standing->start, standing->start_generation);
    if (!become(world, next, (Change){CHANGE_RESTART, .label = "revert"}, error))
        return false;
    standing->revision = standing->start_revision;
    standing->start_is_due = standing->ran_since_start = standing->ran_since_edit = false;
    const Population lost = pattern_population(standing->start) - pattern_population(world->cells);
    if (lost)
        world_notify(world, "%s cells of the starting position have no place here any more",
                     number_grouped(lost).text);
    return true;
}

/* A change that the starting position takes part in, since revert does not take it back. */
static bool amend(World *world, Document next, const char *label, Error *error)
{
    Standing *standing = &world->standing;
    const bool ran = standing->ran_since_edit;
    const bool only_change = standing->revision == standing->start_revision;
    if (!become(world, next, (Change){CHANGE_EDIT, .label = label}, error))
        return false;
    note_edit(world);
    standing->ran_since_edit = ran;
    standing->start_revision = only_change ? standing->revision : ++world->revisions_made;
    return true;
}

bool world_reshape(World *world, const Rule *rule, const Boundary *boundary, Error *error)
{
    if (!world_cells(world, error))
        return false;
    Document next = document_with(world, world->cells, present_generation(world));
    const bool same_rule = rule_equal(rule, &next.rule);
    if (same_rule && boundary_equal(boundary, &next.boundary)) {
        world->playing = false;
        return true;
    }
    const char *label = !same_rule                             ? "rule change"
                        : boundary->kind == next.boundary.kind ? "size change"
                                                               : "boundary change";
    next.rule = *rule;
    next.boundary = *boundary;
    next.has_rule = next.has_boundary = true;
    return amend(world, next, label, error);
}

bool world_annotate(World *world, const char *name, const char *comments, Error *error)
{
    if (!world_cells(world, error))
        return false;
    Document next = document_with(world, world->cells, present_generation(world));
    next.name = (char *)name;
    next.comments = (char *)comments;
    return amend(world, next, "description", error);
}

/* Gives the engine `after`, which differs from the present cells only in `area`. */
static bool put(World *world, const Pattern *after, Rect area, Error *error)
{
    if (!engine_put(universe_engine(world->universe), after, area, error))
        return false;
    pattern_replace(&world->cells, pattern_retain(after));
    return true;
}

/* The edit that a patch without a label belongs to, if nothing has come between. */
static Change *open_edit(const World *world)
{
    Change *latest = history_latest(&world->history);
    const bool is_last = world->history.done == world->history.count;
    return latest && is_last && !rect_is_empty(latest->area) ? latest : NULL;
}

static bool apply_patch(World *world, const Pattern *after, Rect area, const char *label,
                        Error *error)
{
    Change change = {CHANGE_EDIT, label ? label : "drawing", .area = area};
    if (!world_capture(world, &change.moment, error))
        return false;
    const bool applied = put(world, after, area, error);
    Change *joined = label ? NULL : open_edit(world);
    if (applied && !joined) {
        world_record(world, change);
        return true;
    }
    moment_free(&change.moment);
    if (applied) {
        joined->area = rect_union(joined->area, area);
        history_weigh(&world->history, joined, after);
    }
    return applied;
}

bool world_patch(World *world, const Pattern *cells, Rect area, const char *label, Error *error)
{
    const Document *about = universe_about(world->universe);
    area = rect_intersection(area, boundary_rect(&about->boundary));
    if (rect_is_empty(area))
        return true;
    if (!world_cells(world, error))
        return false;
    Pattern *after = pattern_limited(cells, about->rule.states);
    const bool patched = pattern_replace(&after, pattern_patched(world->cells, after, area))
                             ? apply_patch(world, after, area, label, error)
                             : error_no_memory(error);
    pattern_release(after);
    if (patched) {
        note_edit(world);
        world->standing.start_is_due |= !world->playing;
    }
    return patched;
}

/* Crosses a change in either direction: the present and the moment that it holds trade places. */
static bool cross(World *world, Change *change, Error *error)
{
    Moment present = {.standing = world->standing};
    if (!world_document(world, false, &present.document, error))
        return false;
    Moment *other = &change->moment;
    if (!(rect_is_empty(change->area) ? universe_load(world->universe, &other->document, error)
                                      : put(world, other->document.cells, change->area, error))) {
        document_free(&present.document);
        return false;
    }
    pattern_replace(&world->cells, pattern_retain(other->document.cells));
    world->standing = other->standing;
    document_free(&other->document);
    *other = present;
    history_weigh(&world->history, change, world->cells);
    world->playing = world->run_is_open = false;
    world_drop_watch(world);
    return true;
}

bool world_undo(World *world, const char **label, Error *error)
{
    Change *change = history_latest(&world->history);
    if (!change)
        return error_set_kind(error, ERROR_NOT_FOUND, "nothing to undo");
    if (!cross(world, change, error))
        return false;
    *label = change->label;
    world->history.done--;
    world_trim_history(world);
    return true;
}

bool world_redo(World *world, const char **label, Error *error)
{
    if (world->history.done == world->history.count)
        return error_set_kind(error, ERROR_NOT_FOUND, "nothing to redo");
    Change *change = &world->history.changes[world->history.done];
    if (!cross(world, change, error))
        return false;
    *label = change->label;
    world->history.done++;
    world_trim_history(world);
    return true;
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
