/* Recording changes, and crossing them backwards and forwards. */
#include "world_state.h"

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

/* Crosses a change in either direction: the present and the moment that it holds trade places. */
static bool cross(World *world, Change *change, Error *error)
{
    Moment present = {.standing = world->standing};
    if (!world_document(world, false, &present.document, error))
        return false;
    Moment *other = &change->moment;
    if (!(rect_is_empty(change->area)
              ? universe_load(world->universe, &other->document, error)
              : world_put(world, other->document.cells, change->area, error))) {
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
