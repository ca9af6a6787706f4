/*
 * Finds the objects that a reaction adds or takes away. Spaceships that are in one future and not
 * in the other are counted at both ends of the final window. If their number has grown they are a
 * stream. Otherwise they are single ships, unless the same places are taken at both ends, which
 * means that they are on their way between a source and a sink, or round a loop.
 */
#include "changed_objects.h"

#include "islands.h"

#include "tlife/apgcode/apgcode_write.h"
#include "tlife/apgcode/object_counter.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_STEP = 64,
    /* The middle of a spaceship wobbles across its lane by up to this many cells. */
    LANE_SLACK = 2,
};

/* The spaceships of one kind and direction that only one of two futures has. */
typedef struct {
    Apgcode apgcode;
    Motion motion;
    uint64_t at_start, at_end;
    /* How many of those at the start have another in their place at the end. */
    uint64_t replaced;
    /* The one at the start that has come farthest, of those that are not replaced. */
    CellList foremost;
    /* The range of their lanes, as sideways_position() gives them. */
    int128 first_lane, last_lane;
} ShipTally;

typedef struct {
    OutcomeContext *context;
    ShipTally *items;
    size_t count, capacity;
} ShipTallies;

/* A number that is nearly the same for all the ships that follow one another. */
static int128 sideways_position(const CellList *ship, Motion motion)
{
    const Point centre = rect_centre(cell_list_box(ship));
    return (int128)centre.x * motion.shift.y - (int128)centre.y * motion.shift.x;
}

static ShipTally *tally_for(ShipTallies *tallies, const CellList *ship, Motion motion)
{
    StudyContext *study = &tallies->context->study;
    const Apgcode code = apgcode_of(study, ship, motion);
    for (ShipTally *tally = tallies->items; tally && tally < tallies->items + tallies->count;
         tally++)
        if (point_equal(tally->motion.shift, motion.shift) &&
            strcmp(tally->apgcode.text, code.text) == 0)
            return tally;
    ShipTally *items =
        memory_grow(tallies->items, &tallies->capacity, tallies->count + 1, sizeof *items);
    study->failed |= !items;
    if (!items)
        return NULL;
    tallies->items = items;
    items[tallies->count] = (ShipTally){code, motion, .first_lane = sideways_position(ship, motion),
                                        .last_lane = sideways_position(ship, motion)};
    return &items[tallies->count++];
}

static int128 forward_position(const CellList *ship, Motion motion)
{
    return (int128)ship->items[0].at.x * motion.shift.x +
           (int128)ship->items[0].at.y * motion.shift.y;
}

/* Counts the ships of `cells` that `other` lacks. `at_end` is NULL if `cells` are at the end. */
static void tally_ships(ShipTallies *tallies, const Pattern *cells, const Pattern *other,
                        const Pattern *at_end)
{
    OutcomeContext *context = tallies->context;
    if (context_contains(context, other, cells))
        return;
    CellList islands = islands_find(context, cells, GROUP_BY_NEARNESS);
    for (CellList ship = {0}; context_is_ok(context) && groups_next(&islands, &ship);) {
        const Motion motion =
            island_is_in(&ship, (Point){0, 0}, other) ? (Motion){0} : island_motion(context, &ship);
        ShipTally *tally = point_length(motion.shift) ? tally_for(tallies, &ship, motion) : NULL;
        if (!tally)
            continue;
        tally->first_lane = MIN(tally->first_lane, sideways_position(&ship, motion));
        tally->last_lane = MAX(tally->last_lane, sideways_position(&ship, motion));
        ++*(at_end ? &tally->at_start : &tally->at_end);
        if (at_end && island_is_in(&ship, (Point){0, 0}, at_end)) {
            tally->replaced++;
        } else if (at_end &&
                   (!tally->foremost.count ||
                    forward_position(&ship, motion) > forward_position(&tally->foremost, motion))) {
            cell_list_free(&tally->foremost);
            tally->foremost = cell_list_copy(&context->study, &ship);
        }
    }
    cell_list_free(&islands);
}

static void free_tallies(ShipTallies *tallies)
{
    for (size_t i = 0; i < tallies->count; i++)
        cell_list_free(&tallies->items[i].foremost);
    free(tallies->items);
}

static void add_objects(OutcomeContext *context, Outcome *outcome, ChangedObjects objects)
{
    ChangedObjects *items = memory_grow(outcome->objects, &outcome->object_capacity,
                                        outcome->object_count + 1, sizeof *items);
    context->study.failed |= !items;
    if (!items)
        return;
    objects.name = context_name(context, objects.apgcode.text);
    outcome->objects = items;
    items[outcome->object_count++] = objects;
}

/* Returns the generation since which a ship, which is as given at `seen`, has been on its way. */
static uint64_t generation_formed(Evolution *together, const ShipTally *tally, uint64_t contact,
                                  uint64_t seen)
{
    OutcomeContext *context = together->context;
    const Motion motion = tally->motion;
    CellList *phases = study_alloc(&context->study, motion.period, sizeof *phases);
    CellStepper stepper = cell_stepper_start(&context->study, &tally->foremost);
    for (uint64_t i = 0; phases && i < motion.period; i++) {
        phases[i] = cell_list_copy(&context->study, &stepper.now);
        cell_stepper_step(&stepper);
    }
    cell_stepper_free(&stepper);

    /* The first pass finds the last long step at which it is absent, and the second goes on from
     * it. */
    uint64_t formed = contact, end = seen;
    for (uint64_t step = LONG_STEP; step > 0; step /= LONG_STEP) {
        for (uint64_t now = formed; phases && context_is_ok(context) && now < end; now += step) {
            const uint64_t periods = (seen - now + motion.period - 1) / motion.period;
            const Point back = {-(int64_t)periods * motion.shift.x,
                                -(int64_t)periods * motion.shift.y};
            if (!island_is_in(&phases[now + periods * motion.period - seen], back,
                              evolution_at(together, now)))
                formed = now + 1;
        }
        end = MIN(end, formed + step);
    }
    for (uint64_t i = 0; phases && i < motion.period; i++)
        cell_list_free(&phases[i]);
    free(phases);
    return formed;
}

/* Without a proof, one more ship may be one that happened to come within the window. */
static bool is_stream(const ShipTally *tally, const Outcome *outcome)
{
    return tally->at_end > tally->at_start + !outcome->is_proved;
}

static ChangedObjects stream_of(const ShipTally *tally, ObjectChange change,
                                const FinalWindow *window, const Outcome *outcome)
{
    const uint64_t gain = tally->at_end > tally->at_start ? tally->at_end - tally->at_start : 0;
    const bool has_interval = outcome->is_proved && gain && window->length % gain == 0;
    return (ChangedObjects){change, tally->apgcode, .count = 1, .shift = tally->motion.shift,
                            .interval = has_interval ? window->length / gain : 0};
}

/* Counts the ships in a tally's lanes that are in both futures. */
static uint64_t count_common_ships(OutcomeContext *context, const ShipTally *tally,
                                   const Pattern *alone, const Pattern *together)
{
    const int128 slack = (int128)LANE_SLACK * point_length(tally->motion.shift);
    CellList islands = islands_find(context, alone, GROUP_BY_NEARNESS);
    uint64_t count = 0;
    for (CellList ship = {0}; context_is_ok(context) && groups_next(&islands, &ship);) {
        const int128 lane = sideways_position(&ship, tally->motion);
        count += lane >= tally->first_lane - slack && lane <= tally->last_lane + slack &&
                 island_is_in(&ship, (Point){0, 0}, together) &&
                 point_equal(island_motion(context, &ship).shift, tally->motion.shift);
    }
    cell_list_free(&islands);
    return count;
}

static ChangedObjects lost_stream(OutcomeContext *context, const ShipTally *tally,
                                  const FinalWindow *window, bool of_part, const Outcome *outcome)
{
    const Futures *start = &window->start, *end = &window->end;
    ChangedObjects stream =
        stream_of(tally, of_part ? CHANGE_LOST_OWN_STREAM : CHANGE_LOST_STREAM, window, outcome);
    stream.is_partial =
        count_common_ships(context, tally, of_part ? end->part : end->board, end->together) >
        count_common_ships(context, tally, of_part ? start->part : start->board, start->together) +
            !outcome->is_proved;
    return stream;
}

/* Adds the ships that the part, or else the board, has only when it is alone. */
static void add_lost_ships(OutcomeContext *context, const FinalWindow *window, bool of_part,
                           Outcome *outcome)
{
    const Futures *start = &window->start, *end = &window->end;
    const Pattern *at_end = of_part ? end->part : end->board;
    ShipTallies lost = {.context = context};
    tally_ships(&lost, of_part ? start->part : start->board, start->together, at_end);
    tally_ships(&lost, at_end, end->together, NULL);
    for (size_t i = 0; i < lost.count; i++) {
        const ShipTally *tally = &lost.items[i];
        if (is_stream(tally, outcome) || (tally->replaced && window->is_still_reacting))
            add_objects(context, outcome, lost_stream(context, tally, window, of_part, outcome));
        else if (tally->at_start)
            add_objects(context, outcome,
                        (ChangedObjects){of_part ? CHANGE_LOST_OWN_SHIP : CHANGE_LOST_SHIP,
                                         tally->apgcode, .count = tally->at_start,
                                         .shift = tally->motion.shift});
    }
    free_tallies(&lost);
}

/* Returns whether there are also new ships that never get away. */
static bool add_new_ships(Evolution *together, const FinalWindow *window, uint64_t contact,
                          Outcome *outcome)
{
    OutcomeContext *context = together->context;
    ShipTallies made = {.context = context};
    tally_ships(&made, window->start.together, window->start.apart, window->end.together);
    tally_ships(&made, window->end.together, window->end.apart, NULL);
    bool has_ships_that_stay = false;
    for (size_t i = 0; i < made.count; i++) {
        const ShipTally *tally = &made.items[i];
        if (is_stream(tally, outcome))
            add_objects(context, outcome, stream_of(tally, CHANGE_NEW_STREAM, window, outcome));
        else if (tally->at_start > tally->replaced)
            add_objects(context, outcome,
                        (ChangedObjects){CHANGE_NEW_SHIP, tally->apgcode,
                                         .count = tally->at_start - tally->replaced,
                                         .shift = tally->motion.shift,
                                         .generation = generation_formed(together, tally, contact,
                                                                         window->first)});
        else
            has_ships_that_stay |= tally->replaced > 0;
    }
    free_tallies(&made);
    return has_ships_that_stay;
}

/* A reaction that goes on for ever makes objects too, but none of them lasts. */
static bool lasts(Evolution *together, const FinalWindow *window, const CellList *island,
                  uint64_t period)
{
    if (period == 1)
        return island_is_in(island, (Point){0, 0}, window->constant);
    for (uint64_t later = period; later < window->length; later += period)
        if (!island_is_in(island, (Point){0, 0}, evolution_at(together, window->first + later)))
            return false;
    return true;
}

/* Returns the cells of an island that `apart` lacks, or all of them if those are no object. */
static CellList new_part_of(OutcomeContext *context, const CellList *island, const Pattern *apart)
{
    CellList added = {0};
    for (size_t i = 0; i < island->count; i++)
        if (pattern_state(apart, island->items[i].at) != island->items[i].state)
            cell_list_add(&context->study, &added, island->items[i]);
    if (added.count == 0 || added.count == island->count || island_motion(context, &added).period)
        return added;
    cell_list_free(&added);
    return cell_list_copy(&context->study, island);
}

static void add_debris(Evolution *together, const FinalWindow *window, Outcome *outcome)
{
    OutcomeContext *context = together->context;
    ObjectCounts counts = {0};
    ObjectCounter counter = {.study = &context->study, .counts = &counts};
    CellList islands = islands_find(context, window->start.together, GROUP_BY_NEARNESS);
    for (CellList island = {0}; context_is_ok(context) && groups_next(&islands, &island);) {
        CellList added = new_part_of(context, &island, window->start.apart);
        const Motion motion = island_motion(context, &added);
        if (motion.period && point_length(motion.shift) == 0 &&
            lasts(together, window, &added, motion.period))
            object_counter_add_cells(&counter, &added, motion.period);
        cell_list_free(&added);
    }
    object_counts_rank(&counts);
    for (size_t i = 0; i < counts.count; i++) {
        ChangedObjects debris = {CHANGE_DEBRIS, .count = counts.rows[i].count};
        text_copy(debris.apgcode.text, sizeof debris.apgcode.text, counts.rows[i].code);
        add_objects(context, outcome, debris);
    }
    cell_list_free(&islands);
    object_counter_free(&counter);
    object_counts_free(&counts);
}

void changed_objects_find(Evolution *together, const FinalWindow *window, uint64_t contact,
                          Outcome *outcome)
{
    OutcomeContext *context = together->context;
    if (!context->study.is_3x3) {
        Pattern *left = pattern_retain(window->start.together);
        context_combine(context, &left, window->start.apart, COMBINE_WITHOUT);
        outcome->unclassified_cells = pattern_population(left);
        pattern_release(left);
        return;
    }
    const bool has_ships_that_stay = add_new_ships(together, window, contact, outcome);
    add_lost_ships(context, window, false, outcome);
    add_lost_ships(context, window, true, outcome);
    add_debris(together, window, outcome);
    const bool loses_stream = outcome_count(outcome, CHANGE_LOST_STREAM) ||
                              outcome_count(outcome, CHANGE_LOST_OWN_STREAM);
    const bool loses_ship =
        outcome_count(outcome, CHANGE_LOST_SHIP) || outcome_count(outcome, CHANGE_LOST_OWN_SHIP);
    outcome->circulates = outcome->is_proved && !outcome->damages_board && loses_ship &&
                          !loses_stream && (has_ships_that_stay || window->is_still_reacting);
}
