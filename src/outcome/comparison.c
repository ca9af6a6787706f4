/*
 * Works out an outcome in four steps.
 *
 * 1. The fates of the board, of the part and of the two together are proved, as far as the effort
 *    allows. From some generation on each is then periodic, apart from steady movement. The final
 *    window starts there, and is as long as a common multiple of the periods.
 * 2. The three are run side by side until the two together first differ from the two apart. If they
 *    do not by the end of the window, they never will.
 * 3. The window is searched for the bodies of the part and of the board (survival.h).
 * 4. The objects at its two ends are compared (changed_objects.h).
 *
 * Without the proofs the window is simply the last generations that were run.
 */
#include "comparison.h"

#include "changed_objects.h"
#include "islands.h"

#include <string.h>

enum {
    /* A window may be longer than this only if one of the three periods is. */
    LONGEST_WINDOW = 8192,
    UNPROVED_WINDOW = 240,
    /* The numbers of generations in an envelope. */
    MESSY_ENVELOPE = 48,
    CLEAN_ENVELOPE = 320,
    LONGEST_ENVELOPE = 1024,
    /*
     * A window starts at least this long, and its own length, after the contact. Sooner, a
     * spaceship may still be where it would have been, and without a proof a part that is whole may
     * still be lost.
     */
    SHORTEST_REACTION = 60,
};

Comparison comparison_create(OutcomeContext *context, uint64_t horizon)
{
    const Boundary *boundary = &context->surroundings->boundary;
    Comparison comparison = {.context = context};
    comparison.board = evolution_create(context, boundary);
    comparison.part = evolution_create(context, boundary);
    comparison.together = evolution_create(context, boundary);
    evolution_restart(&comparison.board, context_convert(context, context->surroundings->cells));
    comparison.board_survival = survival_create(&comparison.board);
    evolution_prove(&comparison.board, horizon);
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    survival_free(&comparison->board_survival);
    evolution_free(&comparison->board);
    evolution_free(&comparison->part);
    evolution_free(&comparison->together);
}

static Futures futures_at(Comparison *comparison, uint64_t generation)
{
    Futures futures = {.board = pattern_retain(evolution_at(&comparison->board, generation)),
                       .part = pattern_retain(evolution_at(&comparison->part, generation)),
                       .together = pattern_retain(evolution_at(&comparison->together, generation))};
    futures.apart = context_keep(comparison->context,
                                 pattern_combined(futures.board, futures.part, COMBINE_OR));
    return futures;
}

static void futures_free(Futures *futures)
{
    pattern_release(futures->board);
    pattern_release(futures->part);
    pattern_release(futures->apart);
    pattern_release(futures->together);
}

/* Returns 0 if the result would be too long for a window. */
static uint64_t common_period(uint64_t a, uint64_t b)
{
    const uint128 multiple = a ? (uint128)a / greatest_common_divisor(a, b) * b : 0;
    return multiple <= MAX(MAX(a, b), LONGEST_WINDOW) ? (uint64_t)multiple : 0;
}

/* Proves what it can, and returns the number of generations that have to be compared. */
static uint64_t prove_fates(Comparison *comparison, uint64_t *period)
{
    const uint64_t horizon = surroundings_horizon(comparison->context->surroundings,
                                                  pattern_box(comparison->part.start));
    Evolution *const evolutions[] = {&comparison->board, &comparison->part, &comparison->together};
    uint64_t limit = horizon, settled = 0;
    *period = horizon == UINT64_MAX;
    for (size_t i = 0; i < 3; i++) {
        if (evolutions[i] != &comparison->board)
            evolution_prove(evolutions[i], limit);
        const Fate *fate = &evolutions[i]->fate;
        if (evolution_is_proved(evolutions[i])) {
            settled = MAX(settled, fate->kind == FATE_DIES ? fate->elapsed : fate->generation);
            *period = common_period(*period, evolution_proof_period(evolutions[i]));
        } else {
            limit = MIN(limit, fate->elapsed);
            *period = 0;
        }
    }
    return *period ? settled + *period : limit != UINT64_MAX ? limit : settled + LONGEST_WINDOW;
}

/* Returns the first generation at which the two overlap or affect each other, or else `end` + 1. */
static uint64_t find_contact(Comparison *comparison, uint64_t end)
{
    uint64_t now = 0;
    for (; now <= end && context_is_ok(comparison->context); now++) {
        Futures futures = futures_at(comparison, now);
        const bool is_apart =
            pattern_population(futures.together) ==
                pattern_population(futures.board) + pattern_population(futures.part) &&
            pattern_equal(futures.together, futures.apart);
        futures_free(&futures);
        if (!is_apart)
            break;
    }
    return now;
}

/* A clean reaction is followed far enough to show where its output goes. Chaos would hide all. */
static uint64_t envelope_generations(const Outcome *outcome)
{
    if (!outcome_is_clean(outcome))
        return MESSY_ENVELOPE;
    return outcome->circulates ? CLAMP(outcome->period, CLEAN_ENVELOPE, LONGEST_ENVELOPE)
                               : CLEAN_ENVELOPE;
}

static Pattern *find_envelope(Comparison *comparison, uint64_t contact, uint64_t end)
{
    OutcomeContext *context = comparison->context;
    Pattern *envelope = pattern_empty();
    for (uint64_t now = contact; now <= end && context_is_ok(context); now++) {
        Futures futures = futures_at(comparison, now);
        context_combine(context, &futures.together, futures.apart, COMBINE_WITHOUT);
        context_combine(context, &envelope, futures.together, COMBINE_OR);
        futures_free(&futures);
    }
    return envelope;
}

/* Runs through the window, whose `first` and `length` are set, and fills in the rest. */
static void observe_window(Comparison *comparison, FinalWindow *window, Survival *part_survival)
{
    OutcomeContext *context = comparison->context;
    window->start = futures_at(comparison, window->first);
    window->constant = pattern_retain(window->start.together);
    Pattern *disturbed = pattern_retain(window->start.apart), *seen = pattern_empty();
    survival_reset(&comparison->board_survival);
    for (uint64_t i = 0; i < window->length && context_is_ok(context); i++) {
        Futures futures = futures_at(comparison, window->first + i);
        survival_observe(&comparison->board_survival, futures.board, futures.apart,
                         futures.together);
        survival_observe(part_survival, futures.part, futures.apart, futures.together);
        context_combine(context, &window->constant, futures.together, COMBINE_AND);
        context_combine(context, &seen, futures.together, COMBINE_OR);
        context_combine(context, &disturbed, futures.apart, COMBINE_AND);
        futures_free(&futures);
    }
    window->end = futures_at(comparison, window->first + window->length);
    context_combine(context, &disturbed, seen, COMBINE_AND);
    window->is_still_reacting = !context_contains(context, window->constant, disturbed);
    pattern_release(disturbed);
    pattern_release(seen);
}

/* Returns the generation from which the part, or what it has in `box`, is never whole again. */
static uint64_t find_destruction(Comparison *comparison, Rect box, uint64_t contact, uint64_t end)
{
    OutcomeContext *context = comparison->context;
    uint64_t destroyed = contact;
    for (uint64_t now = contact;
         now < MIN(end, destroyed + UNPROVED_WINDOW) && context_is_ok(context); now++) {
        const Pattern *alone = evolution_at(&comparison->part, now);
        Pattern *body = pattern_inside(alone, box);
        CellList cells = cell_list_from_pattern(&context->study, body);
        if (island_recurs(&cells, alone, comparison->board.start,
                          evolution_at(&comparison->together, now)))
            destroyed = now + 1;
        cell_list_free(&cells);
        pattern_release(body);
    }
    return destroyed;
}

/* Whether a spaceship comes out that is of the same kind as the one that the part was. */
static bool own_ship_leaves(const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->object_count; i++)
        for (size_t j = 0; j < outcome->object_count; j++)
            if (outcome->objects[i].change == CHANGE_LOST_OWN_SHIP &&
                outcome->objects[j].change == CHANGE_NEW_SHIP &&
                strcmp(outcome->objects[i].apgcode.text, outcome->objects[j].apgcode.text) == 0)
                return true;
    return false;
}

static Verdict verdict_without_body(OutcomeContext *context, const FinalWindow *window,
                                    const Outcome *outcome)
{
    if (!pattern_is_empty(window->end.part) &&
        context_contains(context, window->end.together, window->end.part))
        return VERDICT_SURVIVES;
    if (!outcome->part_is_spaceship)
        return VERDICT_REACTS;
    if (!outcome->damages_board && (outcome->circulates || own_ship_leaves(outcome)))
        return VERDICT_SURVIVES;
    return outcome->is_proved ? VERDICT_DESTROYED : VERDICT_REACTS;
}

static void judge_reaction(Comparison *comparison, FinalWindow window, Outcome *outcome)
{
    OutcomeContext *context = comparison->context;
    const uint64_t contact = outcome->contact_generation;
    Survival survival = survival_create(&comparison->part);
    observe_window(comparison, &window, &survival);
    const Rect body = survival_body_box(&survival);
    outcome->part_is_spaceship = pattern_is_empty(survival.samples[0].body);
    outcome->damages_board = !survival_is_intact(&comparison->board_survival);
    outcome->has_escaping_ships = evolution_has_escaping_ships(&comparison->together);
    outcome->keeps_reacting = window.is_still_reacting;
    const bool is_intact = survival_is_intact(&survival);
    /* In the middle of a chaotic reaction, a list of objects would say nothing of its end. */
    if (outcome->is_proved || (is_intact && !outcome->damages_board))
        changed_objects_find(&comparison->together, &window, contact, outcome);
    outcome->verdict = rect_is_empty(body) ? verdict_without_body(context, &window, outcome)
                       : is_intact         ? VERDICT_SURVIVES
                                           : VERDICT_DESTROYED;
    outcome->circulates &= outcome->verdict == VERDICT_SURVIVES;
    if (outcome->verdict == VERDICT_DESTROYED)
        outcome->destroyed_generation = find_destruction(
            comparison, rect_is_empty(body) ? RECT_ALL : body, contact, window.first);
    if (outcome->is_proved)
        outcome->period = evolution_shortest_period(&comparison->together);
    survival_free(&survival);
    futures_free(&window.start);
    futures_free(&window.end);
    pattern_release(window.constant);
}

static void add_board_generation(Outcome *outcome, uint64_t generation)
{
    outcome->last_generation += generation;
    outcome->contact_generation += generation;
    outcome->destroyed_generation += generation;
    for (size_t i = 0; i < outcome->object_count; i++)
        outcome->objects[i].generation += generation;
}

Outcome comparison_run(Comparison *comparison, const Pattern *part)
{
    evolution_restart(&comparison->part, pattern_retain(part));
    evolution_restart(&comparison->together,
                      pattern_combined(comparison->board.start, part, COMBINE_OR));
    uint64_t period;
    const uint64_t end = prove_fates(comparison, &period), contact = find_contact(comparison, end);
    Outcome outcome = {.is_proved = period > 0, .last_generation = end};
    if (contact <= end) {
        outcome.verdict = VERDICT_REACTS;
        outcome.contact_generation = contact;
        const uint64_t length = period ? period : MIN(UNPROVED_WINDOW, (end - contact) / 2);
        if (period || length >= SHORTEST_REACTION)
            judge_reaction(
                comparison,
                (FinalWindow){MAX(end - length, contact + MAX(length, SHORTEST_REACTION)),
                              .length = length},
                &outcome);
        const uint64_t last = contact + envelope_generations(&outcome) - 1;
        outcome.envelope = find_envelope(comparison, contact, period ? last : MIN(last, end));
    }
    add_board_generation(&outcome, comparison->context->surroundings->generation);
    return outcome;
}
