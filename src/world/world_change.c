/* Changes to a world other than running: loads, new rules and shapes, and patches of cells. */
#include "world_state.h"

/* Becomes `next`, which may borrow from the world, less the cells that it cannot hold. */
static bool become(World *world, Document next, Change change, Error *error)
{
    if (!world_capture(world, &change.moment, error))
        return false;
    Document owned = document_blank();
    next.cells = cells_fitted(next.cells, &next);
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
    world->standing.load_id = ++world->loads_made;
    world_make_start(world);
    if (is_saved)
        world_mark_saved(world, false, 0);
    return true;
}

bool world_resume(World *world, const Document *later, Error *error)
{
    if (!become(world, *later, (Change){CHANGE_RESTART, .label = "run"}, error))
        return false;
    world_note_edit(world);
    world->standing.ran_since_start = world->standing.ran_since_edit = true;
    return true;
}

bool world_restart(World *world, const Pattern *cells, const char *label, Error *error)
{
    Document next = world_with(world, cells, 0);
    next.name = next.comments = NULL;
    if (!become(world, next, (Change){CHANGE_RESTART, .label = label}, error))
        return false;
    world_make_start(world);
    return true;
}

bool world_revert(World *world, Error *error)
{
    RevisionState *standing = &world->standing;
    const Document next = world_with(world, standing->start, standing->start_generation);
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
    RevisionState *standing = &world->standing;
    const bool ran = standing->ran_since_edit;
    const bool only_change = standing->revision == standing->start_revision;
    if (!become(world, next, (Change){CHANGE_EDIT, .label = label}, error))
        return false;
    world_note_edit(world);
    standing->ran_since_edit = ran;
    standing->start_revision = only_change ? standing->revision : ++world->revisions_made;
    return true;
}

bool world_set_rule_and_boundary(World *world, const Rule *rule, const Boundary *boundary,
                                 Error *error)
{
    if (!world_cells(world, error))
        return false;
    Document next = world_with(world, world->cells, world_generation(world));
    const bool same_rule = rule_equal(rule, next.rule);
    if (same_rule && boundary_equal(boundary, &next.boundary)) {
        world->playing = false;
        return true;
    }
    const char *label = !same_rule                             ? "rule change"
                        : boundary->kind == next.boundary.kind ? "size change"
                                                               : "boundary change";
    next.rule = (Rule *)rule;
    next.boundary = *boundary;
    next.has_rule = next.has_boundary = true;
    return amend(world, next, label, error);
}

bool world_annotate(World *world, const char *name, const char *comments, Error *error)
{
    if (!world_cells(world, error))
        return false;
    Document next = world_with(world, world->cells, world_generation(world));
    next.name = (char *)name;
    next.comments = (char *)comments;
    return amend(world, next, "description", error);
}

bool world_put(World *world, const Pattern *after, Rect area, Error *error)
{
    if (!engine_set_cells(universe_engine(world->universe), after, area, error))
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
    const bool applied = world_put(world, after, area, error);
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
    const Document *about = universe_metadata(world->universe);
    area = rect_intersection(area, boundary_rect(&about->boundary));
    if (rect_is_empty(area))
        return true;
    if (!world_cells(world, error))
        return false;
    Pattern *after = pattern_limited(cells, rule_states(about->rule));
    const bool patched = pattern_replace(&after, pattern_patched(world->cells, after, area))
                             ? apply_patch(world, after, area, label, error)
                             : error_no_memory(error);
    pattern_release(after);
    if (patched) {
        world_note_edit(world);
        world->standing.start_is_due |= !world->playing;
    }
    return patched;
}
