/* Records and takes back an edit as the cells that it changed. */
#include "tlife/world/edit_record.h"

#include "world_private.h"

void edit_record_clear(EditRecord *record)
{
    pattern_release(record->changed);
    pattern_release(record->before);
    pattern_release(record->after);
    rule_release(record->rule);
    *record = (EditRecord){0};
}

static bool is_of_same_pattern(const EditRecord *record, const World *world)
{
    return record->start_revision == world->revisions.start_revision &&
           rule_equal(record->rule, universe_metadata(world->universe)->rule);
}

/* Returns `under` with the states that `over` has at the cells of `mask`, dead ones included. */
static Pattern *masked_over(const Pattern *under, const Pattern *over, const Pattern *mask)
{
    Pattern *inside = pattern_combined(over, mask, COMBINE_AND);
    Pattern *result = pattern_combined(under, mask, COMBINE_WITHOUT);
    pattern_replace(&result, pattern_combined(result, inside, COMBINE_OR));
    pattern_release(inside);
    return result;
}

bool edit_record_add(EditRecord *record, World *world, const Pattern *before, Error *error)
{
    if (!record->changed || record->generation != world_generation(world) ||
        !is_of_same_pattern(record, world)) {
        edit_record_clear(record);
        *record = (EditRecord){pattern_empty(),
                               pattern_empty(),
                               pattern_empty(),
                               world_generation(world),
                               world->revisions.start_revision,
                               rule_retain(universe_metadata(world->universe)->rule)};
    }
    const Pattern *after = world_cells(world, error);
    Pattern *changed = pattern_differences(before, after);
    Pattern *first_changed = pattern_combined(changed, record->changed, COMBINE_WITHOUT);
    const bool is_added =
        pattern_replace(&record->before, masked_over(record->before, before, first_changed)) &&
        pattern_replace(&record->after, masked_over(record->after, after, changed)) &&
        pattern_replace(&record->changed, pattern_combined(record->changed, changed, COMBINE_OR));
    pattern_release(changed);
    pattern_release(first_changed);
    if (!is_added)
        edit_record_clear(record);
    return is_added || error_no_memory(error);
}

/* Returns the recorded cells that are still as the edit left them. */
static Pattern *untouched_cells(const EditRecord *record, const Pattern *present)
{
    Pattern *cells = pattern_combined(present, record->changed, COMBINE_AND);
    pattern_replace(&cells, pattern_differences(cells, record->after));
    pattern_replace(&cells, pattern_combined(record->changed, cells, COMBINE_WITHOUT));
    return cells;
}

bool edit_record_take_back(EditRecord *record, World *world, const char *label, Error *error)
{
    if (!record->changed || pattern_is_empty(record->changed))
        return error_set_kind(error, ERROR_NOT_FOUND, "you have nothing to undo");
    if (record->generation != world_generation(world))
        return error_set_kind(error, ERROR_NOT_FOUND,
                              "the cells have run since you drew, so that cannot be undone");
    if (!is_of_same_pattern(record, world))
        return error_set_kind(error, ERROR_NOT_FOUND, "the board has been replaced since you drew");
    const Pattern *present = world_cells(world, error);
    if (!present)
        return false;
    Pattern *untouched = untouched_cells(record, present);
    Pattern *restored = masked_over(present, record->before, untouched);
    bool is_undone = restored || error_no_memory(error);
    if (is_undone && pattern_is_empty(untouched))
        is_undone = error_set_kind(error, ERROR_NOT_FOUND, "what you drew has been changed since");
    is_undone = is_undone && world_patch(world, restored, pattern_box(untouched), label, error);
    pattern_release(untouched);
    pattern_release(restored);
    if (is_undone)
        edit_record_clear(record);
    return is_undone;
}
