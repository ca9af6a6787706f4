/*
 * Finds the fate of a pattern by two methods that run side by side.
 *
 * The first looks for an exact repeat of the cells. It compares each generation with the start, and
 * with the latest generation that is a power of two (Brent's method).
 *
 * The second finds patterns that never repeat as a whole, such as a gun, or debris with escaping
 * gliders. It waits until the population suggests a period, and then tries the proofs of proof.h
 * with a few multiples of that period.
 */
#include "tlife/identify/fate.h"

#include "simulator.h"
#include "tlife/identify/repeat_detector.h"
#include "tlife/life/marks.h"

enum {
    MAX_MULTIPLES = 16,
    /* The time limit is only checked once in this many units of work. */
    CLOCK_INTERVAL = 50000,
    /* For this many generations, a pattern on a torus is checked for being a spaceship. */
    MAX_WRAPPED_PERIOD = 1024,
    /*
     * The units of work for each cell that is compared with an earlier generation, and for each
     * cell in a proof.
     */
    COMPARE_WORK = 10,
    PROOF_WORK = 200,
};

/*
 * An attempt to prove something about the cells that are saved in the Fate. A proof is tried after
 * each multiple of `period`, for as long as the population is as expected.
 */
typedef struct {
    uint64_t period;
    /* The value of Fate.elapsed at which the next multiple is tried. */
    uint64_t due;
    /*
     * How much the population should gain in a period, and what it should be at the latest
     * multiple of the period.
     */
    uint64_t gain, expected;
    /* This is 0 when no attempt is in progress. */
    uint64_t multiples_left;
} ProofAttempt;

typedef struct {
    Fate *fate;
    StudyContext *study;
    Engine *engine;
    const FateOptions *options;
    Error *error;

    Population work, work_at_clock_check;
    /* When the time limits are reached, on clock_thread_cpu_time(), or NEVER. */
    Nanoseconds deadline, soft_deadline;
    /* The cells at the start, and at the latest power of two generations after the start. */
    RepeatDetector start, latest;
    ProofAttempt attempt;
    uint64_t attempts_made, next_attempt;
} FateSearch;

static bool check_for_repeat(FateSearch *search, RepeatDetector *detector, RepeatKind kind)
{
    Fate *fate = search->fate;
    Motion motion;
    if (fate->kind != FATE_UNKNOWN || !detector->cells)
        return true;
    if (!repeat_detector_compare(detector, search->engine, search->options->rule,
                                 search->options->boundary, kind, &motion, search->error))
        return false;
    search->work += COMPARE_WORK * detector->cells_compared;
    detector->cells_compared = 0;
    if (motion.period) {
        fate->kind = FATE_SETTLES;
        fate->period = motion.period;
        fate->separation = (SeparationProof){{{pattern_box(detector->cells), motion.shift}}, 1};
        fate->generation = detector->generation;
        pattern_replace(&fate->cells, pattern_retain(detector->cells));
    }
    return true;
}

static bool check_for_repeats(FateSearch *search)
{
    const uint64_t elapsed = search->fate->elapsed;
    if (elapsed == 0)
        return repeat_detector_set(&search->start, search->engine, search->error);
    const RepeatKind kind = elapsed <= MAX_WRAPPED_PERIOD ? REPEAT_WRAPPED : REPEAT_MOVED;
    return check_for_repeat(search, &search->start, kind) &&
           check_for_repeat(search, &search->latest, REPEAT_MOVED) &&
           (elapsed & (elapsed - 1) ||
            repeat_detector_set(&search->latest, search->engine, search->error));
}

/* Starts an attempt at a proof from the present cells, if the population suggests a period. */
static bool start_attempt(FateSearch *search)
{
    Fate *fate = search->fate;
    const uint64_t stride = search->options->stride;
    const uint64_t population = population_history_recent(&fate->history, 0);
    search->next_attempt = fate->elapsed + fate->elapsed / 8 + 1;
    const size_t samples = population_history_period(&fate->history);
    const uint64_t earlier = population_history_recent(&fate->history, samples);
    const bool can_prove_growth =
        search->study->is_3x3 && search->options->boundary->kind == BOUNDARY_PLANE;
    if (!samples || earlier > population ||
        engine_population(search->engine) > CELL_LIST_MAX_CELLS ||
        (earlier < population && !can_prove_growth))
        return true;
    /*
     * The period of the cells may be a multiple of that of the population: for a glider they are 4
     * and 1. Rarer objects need larger multiples, so later attempts try more of them.
     */
    const uint64_t multiples = (stride == 1 ? 4 : 1) + search->attempts_made++ / 2;
    search->attempt = (ProofAttempt){.period = samples * stride,
                                     .due = fate->elapsed + samples * stride,
                                     .gain = population - earlier,
                                     .expected = population,
                                     .multiples_left = MIN(multiples, MAX_MULTIPLES)};
    fate->generation = engine_generation(search->engine);
    return pattern_replace(&fate->cells, engine_get_cells(search->engine, RECT_ALL, search->error));
}

static bool try_proof(FateSearch *search, uint64_t period)
{
    Fate *fate = search->fate;
    if (!proof_fits_deadline(pattern_population(fate->cells), search->deadline))
        return true;
    Pattern *now = engine_get_cells(search->engine, RECT_ALL, search->error);
    if (!now)
        return false;
    search->work += PROOF_WORK * pattern_population(now);
    fate->period = period;
    if (pattern_equal(fate->cells, now)) {
        fate->kind = FATE_SETTLES;
        fate->separation = (SeparationProof){{{pattern_box(now), {0, 0}}}, 1};
    } else {
        CellList before = cell_list_from_pattern(search->study, fate->cells);
        CellList after = cell_list_from_pattern(search->study, now);
        if (search->attempt.gain &&
            prove_growth(search->study, &before, &after, period, &fate->growth)) {
            fate->kind = FATE_GROWS;
            fate->tagged_cells = before;
            before = (CellList){0};
        } else if (prove_separation(&before, &after, period, search->options->rule,
                                    search->options->boundary, &fate->separation)) {
            fate->kind = FATE_SETTLES;
        }
        cell_list_free(&before);
        cell_list_free(&after);
    }
    pattern_release(now);
    return true;
}

static bool continue_attempt(FateSearch *search)
{
    ProofAttempt *attempt = &search->attempt;
    const uint64_t distance = engine_generation(search->engine) - search->fate->generation;
    attempt->expected += attempt->gain;
    const bool is_as_expected = engine_live_population(search->engine) == attempt->expected;
    /* Objects cannot be far enough apart yet for a period that is much of the time run so far. */
    const bool is_short = distance + attempt->period <= search->fate->elapsed / 4 + 4;
    attempt->due += attempt->period;
    attempt->multiples_left = is_as_expected && is_short ? attempt->multiples_left - 1 : 0;
    return !is_as_expected || distance % search->study->rule_period || try_proof(search, distance);
}

/* Finds whether a universe with no live cells will stay so. Returns false on an error. */
static bool check_for_death(FateSearch *search, bool *has_died)
{
    const FateOptions *options = search->options;
    if (boundary_runs_b0_directly(options->boundary, options->rule))
        return true;
    *has_died = engine_population(search->engine) == 0;
    if (*has_died)
        return true;
    Pattern *marks = engine_get_cells(search->engine, RECT_ALL, search->error);
    if (!marks)
        return false;
    *has_died = cells_are_inert(marks, options->rule);
    pattern_release(marks);
    return true;
}

/*
 * Records the engine's present generation and applies both methods to it. Returns false on an
 * error.
 */
static bool check_generation(FateSearch *search)
{
    Fate *fate = search->fate;
    const FateOptions *options = search->options;
    const bool is_finite = boundary_is_finite(options->boundary);
    const Population population = engine_live_population(search->engine);
    fate->min_population = fate->elapsed ? MIN(fate->min_population, population) : population;
    fate->max_population = MAX(fate->max_population, population);
    search->work += (population + GENERATION_WORK) * options->stride;
    population_history_add(search->study, &fate->history, (uint64_t)population);
    if (!study_check(search->study, search->error))
        return false;

    bool has_died = false;
    if (population == 0 && !check_for_death(search, &has_died))
        return false;
    if (has_died)
        fate->kind = FATE_DIES;
    else if (options->stride == 1 && !check_for_repeats(search))
        return false;
    /* On a finite grid every pattern repeats exactly in the end, so the proofs are not needed. */
    if (fate->kind != FATE_UNKNOWN || is_finite)
        return true;
    if (search->attempt.multiples_left)
        return fate->elapsed < search->attempt.due || continue_attempt(search);
    return fate->elapsed < search->next_attempt ||
           engine_generation(search->engine) % search->study->rule_period || start_attempt(search);
}

/* A large soup thins out as it settles. It is chaotic until then, so skipping would not help. */
static bool has_thinned_out(const Fate *fate)
{
    return population_history_recent(&fate->history, 0) < fate->max_population / 8 * 7;
}

static bool has_time_left(FateSearch *search)
{
    const bool is_soft =
        search->fate->elapsed >= search->options->min_generations && !has_thinned_out(search->fate);
    const Nanoseconds deadline = MIN(search->deadline, is_soft ? search->soft_deadline : NEVER);
    if (deadline == NEVER || search->work - search->work_at_clock_check < CLOCK_INTERVAL)
        return true;
    search->work_at_clock_check = search->work;
    return clock_thread_cpu_time() < deadline;
}

static bool should_continue(FateSearch *search)
{
    const FateOptions *options = search->options;
    return search->fate->kind == FATE_UNKNOWN && search->fate->elapsed < options->generations &&
           engine_generation(search->engine) < GENERATION_LIMIT &&
           (!options->work || search->work < options->work) &&
           (!options->population || search->fate->max_population < options->population) &&
           has_time_left(search);
}

bool fate_find(Fate *fate, StudyContext *study, Engine *engine, const FateOptions *options,
               Error *error)
{
    *fate = (Fate){0};
    FateSearch search = {.fate = fate,
                         .study = study,
                         .engine = engine,
                         .options = options,
                         .error = error,
                         .deadline = cpu_deadline_after(options->thread_time),
                         .soft_deadline = cpu_deadline_after(options->soft_thread_time)};
    bool ok = check_generation(&search);
    while (ok && should_continue(&search)) {
        fate->elapsed += options->stride;
        ok = engine_advance(engine, options->stride, study->cancel, error) &&
             check_generation(&search);
        if (options->progress)
            options->progress(options->context, fate->elapsed);
    }
    repeat_detector_free(&search.start);
    repeat_detector_free(&search.latest);
    return ok && study_check(study, error);
}

void fate_free(Fate *fate)
{
    population_history_free(&fate->history);
    pattern_replace(&fate->cells, NULL);
    cell_list_free(&fate->tagged_cells);
}
