/* Runs one pattern in an engine of its own, and finds its periods from the proof of its fate. */
#include "evolution.h"

#include "islands.h"

enum {
    /* The work that one proof may spend on running the cells, in the units of FateOptions. */
    QUICK_WORK = 2400000,
    THOROUGH_WORK = 40000000,
    /*
     * A circuit has a steady population while a glider crosses it, which leads to many attempts at
     * a proof. Each cell is allowed this much for those, up to a limit.
     */
    ATTEMPT_WORK = 100000,
    MOST_ATTEMPT_WORK = 60000000,
    /* A quick search ends once the population has doubled and grown by this much more. */
    QUICK_GROWTH = 1000,
    /* About how much longer a generation takes under a rule that is not of the 3x3 family. */
    OTHER_RULE_SLOWDOWN = 4,
    /* The work of copying cells out of an engine and comparing them, besides that for each cell. */
    COPY_WORK = 500,
    /* An engine runs this many generations for the cost of looking at one. */
    GENERATIONS_PER_COPY = 16,
};

Evolution evolution_create(OutcomeContext *context, const Boundary *boundary)
{
    return (Evolution){context, *boundary, context_create_engine(context, boundary),
                       pattern_empty(), .cells = NULL};
}

void evolution_free(Evolution *evolution)
{
    fate_free(&evolution->fate);
    pattern_release(evolution->start);
    pattern_release(evolution->cells);
    engine_destroy(evolution->engine);
}

static void rewind_engine(Evolution *evolution)
{
    OutcomeContext *context = evolution->context;
    pattern_replace(&evolution->cells, NULL);
    if (context_is_ok(context))
        context_check(context,
                      engine_restart(evolution->engine, evolution->start, 0, &context->error));
}

void evolution_restart(Evolution *evolution, Pattern *cells)
{
    fate_free(&evolution->fate);
    evolution->fate = (Fate){0};
    pattern_replace(&evolution->start, context_keep(evolution->context, cells));
    rewind_engine(evolution);
}

const Pattern *evolution_at(Evolution *evolution, uint64_t generation)
{
    OutcomeContext *context = evolution->context;
    Engine *engine = evolution->engine;
    if (context_is_ok(context) && generation < engine_generation(engine))
        rewind_engine(evolution);
    if (!context_is_ok(context))
        return evolution->start;
    const uint64_t count = generation - engine_generation(engine);
    if (count == 0 && evolution->cells)
        return evolution->cells;
    Pattern *cells = engine_advance(engine, count, context->study.cancel, &context->error)
                         ? engine_get_cells(engine, RECT_ALL, &context->error)
                         : NULL;
    if (!context_check(context, pattern_replace(&evolution->cells, cells)))
        return evolution->start;
    context->work += (pattern_population(cells) + COPY_WORK) * (1 + count / GENERATIONS_PER_COPY);
    return cells;
}

void evolution_prove(Evolution *evolution, uint64_t generations)
{
    OutcomeContext *context = evolution->context;
    const bool is_quick = context->options->effort == EFFORT_QUICK;
    const Population population = pattern_population(evolution->start);
    const unsigned allowance = (unsigned)(is_quick ? QUICK_WORK : THOROUGH_WORK) /
                               (context->study.is_3x3 ? 1U : OTHER_RULE_SLOWDOWN);
    const Population work = MAX(allowance, context->least_generations * (population + COPY_WORK));
    const FateOptions options = {.rule = context->rule,
                                 .boundary = &evolution->boundary,
                                 .stride = 1,
                                 .generations =
                                     MIN(generations, (uint64_t)(work / (population + COPY_WORK))),
                                 .work = work + MIN(ATTEMPT_WORK * population, MOST_ATTEMPT_WORK),
                                 .population = is_quick ? 2 * population + QUICK_GROWTH : 0};
    Fate *fate = &evolution->fate;
    rewind_engine(evolution);
    fate_free(fate);
    if (context_is_ok(context))
        context_check(context, fate_find(fate, &context->study, evolution->engine, &options,
                                         &context->error));
    context->work += (fate->max_population + COPY_WORK) * fate->elapsed;
}

bool evolution_is_proved(const Evolution *evolution)
{
    return evolution->fate.kind != FATE_UNKNOWN;
}

bool evolution_has_escaping_ships(const Evolution *evolution)
{
    const Fate *fate = &evolution->fate;
    for (size_t i = 0; fate->kind == FATE_SETTLES && i < fate->separation.count; i++)
        if (point_length(fate->separation.groups[i].shift) > 0)
            return true;
    return false;
}

uint64_t evolution_proof_period(const Evolution *evolution)
{
    const Fate *fate = &evolution->fate;
    return fate->kind == FATE_SETTLES || fate->kind == FATE_GROWS ? fate->period : 1;
}

/* The box of the cells that stay in place, at the generation of the proof. */
static Rect stationary_box(const Fate *fate)
{
    if (fate->kind == FATE_GROWS)
        return fate->growth.box;
    Rect box = RECT_NONE;
    for (size_t i = 0; i < fate->separation.count; i++)
        if (point_length(fate->separation.groups[i].shift) == 0)
            box = rect_union(box, rect_grown(fate->separation.groups[i].box, 1));
    return box;
}

static bool is_same_inside(OutcomeContext *context, const Pattern *a, const Pattern *b, Rect box)
{
    Pattern *changed = pattern_differences(a, b);
    Pattern *inside = context_keep(context, pattern_inside(changed, box));
    const bool is_same = pattern_is_empty(inside);
    pattern_release(changed);
    pattern_release(inside);
    return is_same;
}

uint64_t evolution_shortest_period(Evolution *evolution)
{
    const Fate *fate = &evolution->fate;
    if (!evolution_is_proved(evolution) ||
        (fate->kind == FATE_GROWS && point_length(fate->growth.shift) > 0))
        return 0;
    const uint64_t multiple = evolution_proof_period(evolution);
    for (uint64_t period = 1; period < multiple; period++)
        if (multiple % period == 0 &&
            is_same_inside(evolution->context, fate->cells,
                           evolution_at(evolution, fate->generation + period),
                           stationary_box(fate)))
            return period;
    return multiple;
}

/* Whether the cells at the start, apart from their spaceships, are there again after `period`. */
static bool repeats_from_start(Evolution *evolution, uint64_t period)
{
    OutcomeContext *context = evolution->context;
    Pattern *body = islands_without_ships(context, evolution->start);
    const bool repeats =
        !pattern_is_empty(body) && context_contains(context, evolution_at(evolution, period), body);
    pattern_release(body);
    return repeats;
}

Velocity evolution_velocity(Evolution *evolution)
{
    const Fate *fate = &evolution->fate;
    if (fate->kind == FATE_GROWS) {
        const uint64_t period = evolution_shortest_period(evolution);
        return (Velocity){.period = period && repeats_from_start(evolution, period) ? period : 0};
    }
    const Rect box = pattern_box(evolution->start);
    for (uint64_t period = 1; fate->kind == FATE_SETTLES && period <= fate->period; period++) {
        if (fate->period % period)
            continue;
        const Pattern *later = evolution_at(evolution, period);
        const Point shift = point_minus(rect_corner(pattern_box(later)), rect_corner(box));
        Pattern *moved =
            context_keep(evolution->context, pattern_moved(evolution->start, shift.x, shift.y));
        const bool repeats = pattern_equal(moved, later);
        pattern_release(moved);
        if (repeats)
            return (Velocity){shift, period};
    }
    return (Velocity){0};
}

bool part_velocity(const Pattern *part, const Rule *rule, const CancelFlag *cancel,
                   Velocity *velocity, Error *error)
{
    PartSurroundings plane = {pattern_empty(), rule_retain(rule), .area = RECT_ALL};
    const OutcomeOptions options = {EFFORT_QUICK, .cancel = cancel};
    OutcomeContext context;
    context_open(&context, &plane, part, &options);
    *velocity = (Velocity){0};
    if (context_is_ok(&context)) {
        Evolution evolution = evolution_create(&context, &plane.boundary);
        evolution_restart(&evolution, context_convert(&context, part));
        evolution_prove(&evolution, UINT64_MAX);
        *velocity = evolution_velocity(&evolution);
        evolution_free(&evolution);
    }
    surroundings_free(&plane);
    return context_close(&context, error);
}
