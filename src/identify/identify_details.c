/*
 * Runs parts of a pattern's evolution again once its fate is proved, to find the details, such as
 * the exact lifespan and the shortest period.
 */
#include "identify_run.h"

#include "ash_objects.h"
#include "lifespan.h"
#include "measures_sum.h"

enum {
    /*
     * After skipping ahead, the range of the population is not completed if that is more work than
     * this, in the units of FateOptions.
     */
    MAX_DETAIL_WORK = 1000000000,
    /* Objects with fewer cells, summed over a period, are counted without watching the clock. */
    FEW_CELL_GENERATIONS = 100000,
};

/* With no time limit, the measures get as long as the search took, but no less than this. */
#define LEAST_BUDGETED_MEASURING_TIME (10 * SECOND)

static bool is_affordable(const IdentifyRun *run, uint128 generations)
{
    return generations <= MAX_DETAIL_WORK &&
           generations * (run->result->max_population + GENERATION_WORK) <= MAX_DETAIL_WORK;
}

/* Finds the true range of the population up to `elapsed`, by going back to what was skipped. */
static bool complete_population_range(IdentifyRun *run, uint128 elapsed)
{
    Identification *result = run->result;
    Simulator *simulator = &run->simulator;
    if (!run->has_skipped || !is_affordable(run, elapsed))
        return true;
    bool ok = simulator_load(simulator, run->document->cells, run->document->generation);
    for (uint64_t i = 0; ok && i < elapsed; i++) {
        ok = simulator_advance(simulator, 1);
        const Population population = engine_live_population(simulator->engine);
        result->min_population = MIN(result->min_population, population);
        result->max_population = MAX(result->max_population, population);
    }
    result->has_skipped_generations = false;
    return ok;
}

static bool find_lifespan(IdentifyRun *run)
{
    const Fate *fate = &run->fate;
    const uint64_t start = run->document->generation;
    /* A pattern cannot have settled before its population became periodic. */
    const uint64_t earliest =
        run->has_skipped ? 0 : population_history_periodic_since(&fate->history, fate->period);
    LifespanEnd end;
    if (!lifespan_find(&run->simulator, run->document, &run->ash, start + earliest, &end))
        return false;
    run->result->lifespan = end.generation - start;
    run->result->final_population = end.population;
    return true;
}

/*
 * Finds the census, and the apgcode of a periodic pattern. They leave half of a time limit for the
 * measures, if there are any to take.
 */
static void find_objects(IdentifyRun *run)
{
    Identification *result = run->result;
    StudyContext study = run->study;
    if (run->time_limit && result->max_population > FEW_CELL_GENERATIONS / result->period)
        study.deadline =
            clock_thread_cpu_time() + run->time_limit / (result->kind == KIND_SETTLES ? 1 : 2);
    if (result->kind != KIND_SETTLES) {
        const Apgcode code = ash_apgcode(&study, &run->ash, (Motion){result->period, result->shift},
                                         result->min_population, result->rule, &result->boundary);
        if (study_can_continue(&study))
            result->apgcode = code;
    }
    ash_count(&study, &run->ash, result->rule, &result->boundary, &result->census);
    if (!study_can_continue(&study))
        object_counts_free(&result->census);
    object_counts_rank(&result->census);
    run->study.failed = study.failed;
}

/* `start` is the processor time at which the work on the details began. */
static bool take_measures(IdentifyRun *run, Nanoseconds start)
{
    Identification *result = run->result;
    const Nanoseconds deadline =
        run->time_limit
            ? start + run->time_limit
            : clock_thread_cpu_time() + MAX(start - run->start_time, LEAST_BUDGETED_MEASURING_TIME);
    const MeasureRequest request = {.document = run->document,
                                    .period = result->period,
                                    .shift = result->shift,
                                    .engine = run->simulator.engine,
                                    .cancel = run->study.cancel,
                                    .deadline = deadline,
                                    .keeps_cell_periods = run->options->keeps_cell_periods};
    Error *error = run->simulator.error;
    if (run->ash.count == 1)
        return measures_take(&request, &result->measures, error);
    Ash parts = {0};
    const bool done =
        ash_at_generation(&run->simulator, &run->ash, run->document->generation, &parts) &&
        measures_take_by_parts(&request, &parts, &result->measures, error);
    ash_free(&parts);
    return done;
}

/* A period that was guessed, or found by long steps, may be a multiple of the shortest one. */
static bool shorten_periods(IdentifyRun *run)
{
    Ash *ash = &run->ash;
    bool ok = true;
    for (size_t i = 0; ok && run->has_skipped && i < ash->count; i++)
        ok = simulator_shorten_motion(&run->simulator, ash->parts[i].cells, ash->generation % 2,
                                      RECT_ALL, &ash->parts[i].motion);
    return ok;
}

static bool describe_settled(IdentifyRun *run)
{
    const Ash *ash = &run->ash;
    Identification *result = run->result;
    const Nanoseconds start = clock_thread_cpu_time();
    if (!shorten_periods(run) || !find_lifespan(run))
        return false;
    result->period = ash_period(ash, &result->period_digits);
    if (result->period_digits.failed)
        return error_no_memory(run->simulator.error);
    if (!complete_population_range(run, (uint128)result->lifespan + result->period))
        return false;
    result->kind = KIND_SETTLES;
    if (result->lifespan == 0 && ash_moves_as_one(ash)) {
        result->shift = ash->parts[0].motion.shift;
        result->kind = point_length(result->shift) ? KIND_SPACESHIP
                       : result->period > 1        ? KIND_OSCILLATOR
                                                   : KIND_STILL_LIFE;
    }
    find_objects(run);
    return result->kind == KIND_SETTLES || take_measures(run, start);
}

/*
 * The shortest period of a gun or a puffer is a divisor of the period of the proof, which also has
 * to fit the objects that are emitted: the Gosper glider gun has period 30, but is proved with 60.
 */
static bool describe_source(IdentifyRun *run)
{
    const Fate *fate = &run->fate;
    const GrowthProof *growth = &fate->growth;
    Identification *result = run->result;
    result->kind = point_length(growth->shift) ? KIND_PUFFER : KIND_GUN;
    result->is_rake = result->kind == KIND_PUFFER && growth->leaves_only_ships;
    Motion motion = {fate->period, growth->shift};
    if (!simulator_shorten_motion(&run->simulator, fate->cells, fate->generation, growth->box,
                                  &motion))
        return false;
    result->period = motion.period;
    result->shift = motion.shift;
    buffer_add_text(&result->period_digits, number_text(motion.period).text);
    emissions_find(&run->study, fate, motion.period, &result->emissions);
    return true;
}

static bool describe_death(IdentifyRun *run)
{
    Identification *result = run->result;
    result->lifespan = run->fate.elapsed;
    if (run->has_skipped &&
        !(find_lifespan(run) && complete_population_range(run, result->lifespan)))
        return false;
    result->kind = result->lifespan ? KIND_DIES : KIND_EMPTY;
    result->generations_run = result->lifespan;
    return true;
}

bool identify_details(IdentifyRun *run)
{
    run->simulator.deadline = NEVER;
    switch (run->fate.kind) {
    case FATE_DIES:
        return describe_death(run);
    case FATE_SETTLES:
        return describe_settled(run);
    case FATE_GROWS:
        return describe_source(run);
    default:
        return true;
    }
}
