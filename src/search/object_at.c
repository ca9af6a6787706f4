/*
 * Tries ever larger groups of cells around the one that is nearest to the place: those that touch,
 * those that share neighbours, and those that come to share neighbours as they run. The last finds
 * objects such as guns, whose parts lie far apart in some phases.
 */
#include "tlife/search/object_at.h"

#include "free_standing.h"
#include "phases.h"
#include "plain_cells.h"

#include "tlife/apgcode/apgcode_write.h"
#include "tlife/base/memory.h"
#include "tlife/cell_list/cell_groups.h"
#include "tlife/life/history_rule.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_OBJECT_CELLS = 1000,
    MAX_OBJECT_PERIOD = 256,
    /* The cells of a busier vicinity are not run. */
    MAX_RUN_CELLS = 3000,
    LONGEST_CODE_SHOWN = 28,
};

typedef struct {
    StudyContext study;
    Document plain;
    PlainUniverse universe;
    Engine *engine;
    const ObjectNames *names;
    /* All the cells, the area in which they are known, and the index of the nearest to the place.
     */
    CellList cells;
    Rect known;
    size_t seed;
    /* The true generation, of which `plain` has only the parity. */
    uint64_t generation;
} ObjectPicker;

void vicinity_free(Vicinity *vicinity)
{
    sample_free(&vicinity->cells);
    rule_replace(&vicinity->rule, NULL);
}

static Document plain_vicinity(const Vicinity *vicinity)
{
    const Sample *sample = &vicinity->cells;
    const bool is_inverted = has_live_background(
        &vicinity->boundary, rule_without_marks(vicinity->rule), vicinity->population);
    const Rect grid = boundary_rect(&vicinity->boundary), area = window_rect(sample->window);
    PatternBuilder *builder = builder_create();
    for (Point at = rect_corner(area); at.y < area.bottom; at.y++) {
        for (at.x = area.left; at.x < area.right; at.x++) {
            const bool flips =
                is_inverted && (boundary_repeats(&vicinity->boundary) || rect_has(grid, at));
            const uint8_t state = sample_at(sample, at.x, at.y) ^ flips;
            if (state)
                builder_add_cell(builder, at, state);
        }
    }
    const bool is_direct = boundary_runs_b0_directly(&vicinity->boundary, vicinity->rule);
    const Document unfolded = {builder_finish(builder), vicinity->rule,
                               .generation = is_direct ? is_inverted : vicinity->generation};
    Document plain = plain_document(&unfolded);
    plain.boundary = vicinity->boundary;
    pattern_release(unfolded.cells);
    return plain;
}

static bool find_seed(ObjectPicker *picker, Point cell, int64_t reach)
{
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < picker->cells.count; i++) {
        const Point step = point_minus(picker->cells.items[i].at, cell);
        if (point_length(step) <= reach && step.x * step.x + step.y * step.y < least) {
            least = step.x * step.x + step.y * step.y;
            picker->seed = i;
        }
    }
    return least < INT64_MAX;
}

/* Returns the cells that have the seed's tag, or none if they are too many or may be cut off. */
static CellList group_of_seed(ObjectPicker *picker)
{
    CellList group = {0};
    for (size_t i = 0; i < picker->cells.count; i++)
        if (picker->cells.items[i].tag == picker->cells.items[picker->seed].tag)
            cell_list_add(&picker->study, &group, picker->cells.items[i]);
    if (group.count > MAX_OBJECT_CELLS || !rect_contains(picker->known, cell_list_box(&group)))
        cell_list_free(&group);
    return group;
}

/* Returns the cells that the seed leads to in steps of up to `distance`, where 1 is by touching. */
static CellList linked_cells(ObjectPicker *picker, int64_t distance)
{
    TaggedCell *cells = picker->cells.items;
    size_t queue[MAX_OBJECT_CELLS + 1] = {picker->seed}, count = 1;
    for (size_t i = 0; i < picker->cells.count; i++)
        cells[i].tag = i == picker->seed;
    for (size_t done = 0; done < count; done++) {
        const Point from = cells[queue[done]].at;
        size_t i = queue[done];
        while (i > 0 && cells[i - 1].at.y >= from.y - distance)
            i--;
        for (; i < picker->cells.count && cells[i].at.y <= from.y + distance; i++) {
            const Point step = point_minus(cells[i].at, from);
            if (cells[i].tag || count == LENGTH(queue) ||
                (distance == 1 ? !cells_touch(picker->plain.rule, step)
                               : point_length(step) > distance))
                continue;
            cells[i].tag = 1;
            queue[count++] = i;
        }
    }
    return group_of_seed(picker);
}

/*
 * Returns the cells that meet the seed's within `generations`. Only a 3x3 rule can follow cells, so
 * under another it goes by distance.
 */
static CellList interacting_cells(ObjectPicker *picker, uint64_t generations)
{
    size_t count;
    if (!picker->study.is_3x3 || picker->plain.generation)
        return linked_cells(picker, near_distance(picker->plain.rule) + (int64_t)generations / 16);
    if (picker->cells.count > MAX_RUN_CELLS)
        return (CellList){0};
    groups_tag(&picker->study, &picker->cells, GROUP_BY_NEARNESS, generations, &count);
    return group_of_seed(picker);
}

static size_t count_in_box(const CellList *cells, Rect box)
{
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++)
        count += rect_has(box, cells->items[i].at);
    return count;
}

static bool name_object(ObjectPicker *picker, const Document *alone, PickedObject *object,
                        Error *error)
{
    if (!picker->study.is_3x3)
        return true;
    if (!object->motion.period || object->is_gun)
        return object_name_of_cells(picker->names, alone->cells, alone->generation, &object->name,
                                    error);
    CellList even = cell_list_at_even_generation(&picker->study, alone->cells, alone->generation);
    object->code = apgcode_of(&picker->study, &even, object->motion);
    object->name = object_name_of_code(picker->names, object->code.text);
    cell_list_free(&even);
    return true;
}

/* Moves the phases, which were run with their triangles as the plane has them, back to the grid. */
static void move_phases_back(Phases *phases, Point shift)
{
    for (size_t age = 0; age < phases->count; age++)
        for (size_t i = 0; i < phases->items[age].count; i++)
            phases->items[age].items[i].at = point_minus(phases->items[age].items[i].at, shift);
}

/* Takes over `group`. One that does not repeat is looked up only if `may_be_aperiodic`. */
static bool describe_group(ObjectPicker *picker, CellList group, bool may_be_aperiodic,
                           PickedObject *object, Error *error)
{
    *object = (PickedObject){.population = group.count, .box = cell_list_box(&group)};
    if (!group.count)
        return true;
    object->shares_box = count_in_box(&picker->cells, object->box) > group.count;
    const Point shift = triangle_position(picker->universe.grid, (Point){0, 0});
    Document alone = {cell_list_to_pattern(&group), picker->plain.rule,
                      .generation = picker->plain.generation};
    picker->study.failed |=
        !pattern_replace(&alone.cells, pattern_moved(alone.cells, shift.x, shift.y));
    Phases phases = {0};
    bool described =
        study_check(&picker->study, error) &&
        phases_find(&alone, MAX_OBJECT_PERIOD, picker->engine, &picker->study, &phases, error);
    if (described && is_free_standing(&picker->universe, &group, (Point){0, 0})) {
        object->motion = phases.motion;
        object->is_gun = phases.emits;
        move_phases_back(&phases, shift);
        object->has_lane = lane_of(phases.items, phases.motion, picker->generation, &object->lane);
        if (phases.motion.period || may_be_aperiodic)
            described = name_object(picker, &alone, object, error);
    }
    phases_free(&phases);
    pattern_release(alone.cells);
    cell_list_free(&group);
    return described;
}

static bool pick_object(ObjectPicker *picker, PickedObject *object, Error *error)
{
    /* These cover the period of the Gosper gun, and that of the Simkin gun. */
    static const uint64_t generations[] = {32, 128};
    if (!describe_group(picker, linked_cells(picker, 1), false, object, error))
        return false;
    if (!object->population || object->motion.period)
        return true;
    if (!describe_group(picker, linked_cells(picker, near_distance(picker->plain.rule)), true,
                        object, error))
        return false;
    size_t tried = object->population;
    for (size_t i = 0; i < LENGTH(generations) && tried && !object->motion.period; i++) {
        CellList group = interacting_cells(picker, generations[i]);
        if (group.count == tried)
            cell_list_free(&group);
        tried = MAX(tried, group.count);
        PickedObject larger;
        if (!describe_group(picker, group, true, &larger, error))
            return false;
        if (picked_object_is_known(&larger)) {
            *object = larger;
            break;
        }
    }
    return true;
}

bool object_at(const Vicinity *vicinity, Point cell, int slack, const ObjectNames *names,
               const CancelFlag *cancel, PickedObject *object, Error *error)
{
    *object = (PickedObject){0};
    ObjectPicker picker = {
        .plain = plain_vicinity(vicinity), .names = names, .generation = vicinity->generation};
    picker.study = study_context_make(picker.plain.rule, cancel);
    picker.cells = cell_list_from_pattern(&picker.study, picker.plain.cells);
    const Rect window = window_rect(vicinity->cells.window);
    const int margin = near_distance(picker.plain.rule);
    picker.known = (Rect){window.left + margin, window.top + margin, window.right - margin,
                          window.bottom - margin};
    bool picked = true;
    if (plain_universe_open(&picker.universe, &picker.plain, picker.plain.cells, &picker.study) &&
        find_seed(&picker, cell, slack + LARGEST_HOLE)) {
        picker.engine = object_engine_create(picker.plain.rule, error);
        picked = picker.engine && pick_object(&picker, object, error);
    }
    picked = picked && study_check(&picker.study, error);
    if (!picked || !object->population || !rect_has(rect_grown(object->box, slack), cell))
        *object = (PickedObject){0};
    engine_destroy(picker.engine);
    plain_universe_close(&picker.universe);
    cell_list_free(&picker.cells);
    document_free(&picker.plain);
    return picked;
}

ObjectName picked_object_label(const PickedObject *object)
{
    ObjectName label = object->name;
    const size_t code_length = strlen(object->code.text);
    const uint64_t period = object->motion.period;
    const bool moves = point_length(object->motion.shift) > 0;
    if (label.name[0])
        return label;
    if (code_length > 0 && code_length <= LONGEST_CODE_SHOWN)
        memcpy(label.name, object->code.text, code_length + 1);
    else if (period > 1 || moves || object->is_gun)
        snprintf(label.name, sizeof label.name, "p%" PRIu64 " %s", period,
                 object->is_gun ? "gun"
                 : moves        ? "spaceship"
                                : "oscillator");
    else
        snprintf(label.name, sizeof label.name, "%zu-cell %s", object->population,
                 period ? "still life" : "object");
    return label;
}
