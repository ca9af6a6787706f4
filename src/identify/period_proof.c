/*
 * A guess is often the period of a gun alone, while a proof needs one that also fits what the gun
 * fires. The population gives most of the missing factor, and small multiples are tried for the
 * rest, such as the period of a glider, whose population never changes.
 */
#include "period_proof.h"

#include "extremes.h"
#include "large_ships.h"

enum {
    /* Objects cannot be far enough apart for a proof until this many periods have passed. */
    MIN_PERIODS_ELAPSED = 8,
    /* The population is sampled once a period, from MIN_SAMPLES to MAX_SAMPLES times. */
    MIN_SAMPLES = 12,
    MAX_SAMPLES = 96,
    FIRST_MULTIPLES = 4,
};

/* Multiplies the guess so that the population gains the same in each period, if it can. */
static bool fit_to_population(Simulator *simulator, StudyContext *study, PeriodGuess *guess,
                              const ProofStart *start)
{
    const uint64_t samples = MIN(start->remaining / guess->period + 1, MAX_SAMPLES);
    PopulationHistory history = {0};
    size_t factor = 0;
    bool ok = simulator_load(simulator, start->cells, start->generation);
    while (ok && !factor && history.count < samples && !study->failed) {
        ok = history.count == 0 || simulator_advance(simulator, guess->period);
        population_history_add(study, &history,
                               (uint64_t)engine_live_population(simulator->engine));
        factor =
            history.count >= MIN(samples, MIN_SAMPLES) ? population_history_period(&history) : 0;
    }
    population_history_free(&history);
    guess->fits_population = factor > 0;
    guess->period *= MAX(factor, 1);
    return ok;
}

static bool try_growth(StudyContext *study, const CellList *after, Fate *fate)
{
    ShiftList shifts;
    return extremes_repeat(&fate->tagged_cells, after, fate->period, &shifts) &&
           (prove_growth_of_large_ships(study, &shifts, after, fate) ||
            prove_growth(study, &fate->tagged_cells, after, fate->period, &fate->growth));
}

/* Tries the proof that suits the fate's cells and `later`, which is a period after them. */
static void try_proof(const Simulator *simulator, StudyContext *study, const Pattern *later,
                      Fate *fate)
{
    const Population population = pattern_population(fate->cells);
    const bool can_prove_growth = study->is_3x3 && simulator->boundary->kind == BOUNDARY_PLANE;
    if (pattern_population(later) != population &&
        (pattern_population(later) < population || !can_prove_growth))
        return;
    CellList after = cell_list_from_pattern(study, later);
    fate->tagged_cells = cell_list_from_pattern(study, fate->cells);
    if (after.count > fate->tagged_cells.count && try_growth(study, &after, fate))
        fate->kind = FATE_GROWS;
    else if (prove_separation(&fate->tagged_cells, &after, fate->period, simulator->rule,
                              simulator->boundary, &fate->separation))
        fate->kind = FATE_SETTLES;
    if (fate->kind != FATE_GROWS)
        cell_list_free(&fate->tagged_cells);
    cell_list_free(&after);
}

/* A few periods can fit by chance, so this checks the population over as many as a proof can use.
 */
static bool confirm_fit(Simulator *simulator, PeriodGuess *guess, const ProofStart *start,
                        uint64_t periods)
{
    if (!simulator_load(simulator, start->cells, start->generation))
        return false;
    const Population first = engine_live_population(simulator->engine);
    if (!simulator_advance(simulator, guess->period))
        return false;
    const Population gain = engine_live_population(simulator->engine) - first;
    if (!simulator_advance(simulator, (periods - 1) * guess->period))
        return false;
    guess->fits_population = engine_live_population(simulator->engine) == first + periods * gain;
    return true;
}

static bool try_multiples(Simulator *simulator, StudyContext *study, const PeriodGuess *guess,
                          const ProofStart *start, uint64_t multiples, Fate *fate)
{
    fate->generation = start->generation;
    pattern_replace(&fate->cells, pattern_retain(start->cells));
    if (!simulator_load(simulator, start->cells, start->generation))
        return false;
    for (uint64_t multiple = 1; fate->kind == FATE_UNKNOWN && multiple <= multiples; multiple++) {
        if (!simulator_advance(simulator, guess->period))
            return false;
        fate->period = multiple * guess->period;
        if (fate->period % study->rule_period ||
            !proof_fits_deadline(engine_population(simulator->engine), simulator->deadline))
            continue;
        Pattern *later = simulator_cells(simulator);
        if (!later)
            return false;
        try_proof(simulator, study, later, fate);
        pattern_release(later);
    }
    return study_check(study, simulator->error);
}

bool period_proof_try(Simulator *simulator, StudyContext *study, PeriodGuess *guess,
                      const ProofStart *start, Fate *fate)
{
    const uint64_t longest = MIN(start->elapsed / MIN_PERIODS_ELAPSED, start->remaining);
    if (longest < guess->period ||
        !proof_fits_deadline(pattern_population(start->cells), simulator->deadline))
        return true;
    if (!guess->fits_population && !fit_to_population(simulator, study, guess, start))
        return false;
    const uint64_t periods = longest / guess->period;
    if (!guess->fits_population || periods == 0)
        return true;
    const uint64_t multiples = MIN(FIRST_MULTIPLES + guess->attempts, periods);
    guess->attempts++;
    return confirm_fit(simulator, guess, start, periods) &&
           (!guess->fits_population ||
            try_multiples(simulator, study, guess, start, multiples, fate));
}
