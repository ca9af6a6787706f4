/*
 * Two lookouts keep watch. One waits for the very same cells, comparing with the start and with
 * each generation that is a power of two (Brent's method). The other waits for a rhythm in the
 * population, and then tries the proofs of proof.h on a few multiples of its period.
 */
#include "tlife/identify/fate.h"

enum {
    MOST_MULTIPLES = 16,
    CLOCK_INTERVAL = 16,
    /* How long a pattern is watched for going round a torus as a spaceship. */
    LONGEST_WRAPPED_PERIOD = 1024,
    /* Units of work: for a generation of any size, and for each cell that is compared or listed. */
    STEP_WORK = 500,
    COMPARE_WORK = 10,
    PROOF_WORK = 200,
};

/* An attempt at a proof, from the cells in the Fate's mark. */
typedef struct {
    uint64_t period, due;
    /* What the population should gain in a period, and so what it should be. */
    uint64_t gain, expected;
    uint64_t multiples_left;
} Trial;

typedef struct {
    Fate *fate;
    Lab *lab;
    Engine *engine;
    const Search *search;
    Error *error;

    Population work;
    Nanoseconds began;
    uint64_t quiet_since;
    Landmark start, latest;
    Trial trial;
    uint64_t trials, next_trial;
} Seeker;

static bool look_for_return(Seeker *seeker, Landmark *mark, ReturnKind kind)
{
    Fate *fate = seeker->fate;
    Motion motion;
    if (fate->kind != FATE_UNKNOWN || !mark->cells)
        return true;
    if (!landmark_compare(mark, seeker->engine, seeker->search->rule, seeker->search->boundary,
                          kind, &motion, seeker->error))
        return false;
    seeker->work += COMPARE_WORK * mark->effort;
    mark->effort = 0;
    if (motion.period) {
        fate->kind = FATE_SETTLES;
        fate->period = motion.period;
        fate->parting = (Parting){{{pattern_box(mark->cells), motion.shift}}, 1};
        fate->mark.generation = mark->generation;
        pattern_replace(&fate->mark.cells, pattern_retain(mark->cells));
    }
    return true;
}

static bool watch_for_returns(Seeker *seeker)
{
    const uint64_t elapsed = seeker->fate->elapsed;
    if (elapsed == 0)
        return landmark_set(&seeker->start, seeker->engine, seeker->error);
    const ReturnKind kind = elapsed <= LONGEST_WRAPPED_PERIOD ? RETURN_WRAPPED : RETURN_MOVED;
    return look_for_return(seeker, &seeker->start, kind) &&
           look_for_return(seeker, &seeker->latest, RETURN_MOVED) &&
           (elapsed & (elapsed - 1) ||
            landmark_set(&seeker->latest, seeker->engine, seeker->error));
}

static bool open_trial(Seeker *seeker)
{
    Fate *fate = seeker->fate;
    const uint64_t stride = seeker->search->stride, population = rhythm_recent(&fate->rhythm, 0);
    seeker->next_trial = fate->elapsed + fate->elapsed / 8 + 1;
    const size_t samples = rhythm_period(&fate->rhythm);
    const uint64_t earlier = rhythm_recent(&fate->rhythm, samples);
    if (!samples || earlier > population || population > MOST_LISTED_CELLS ||
        (earlier < population && seeker->search->boundary->kind != BOUNDARY_PLANE))
        return true;
    /* A glider's population has period 1, not 4; rarer things hide more, so try more each time. */
    const uint64_t multiples = (stride == 1 ? 4 : 1) + seeker->trials++ / 2;
    seeker->trial = (Trial){.period = samples * stride,
                            .due = fate->elapsed + samples * stride,
                            .gain = population - earlier,
                            .expected = population,
                            .multiples_left = MIN(multiples, MOST_MULTIPLES)};
    return landmark_set(&fate->mark, seeker->engine, seeker->error);
}

static bool try_proof(Seeker *seeker, uint64_t period)
{
    Fate *fate = seeker->fate;
    Pattern *now = engine_get_cells(seeker->engine, RECT_ALL, seeker->error);
    if (!now)
        return false;
    seeker->work += PROOF_WORK * pattern_population(now);
    fate->period = period;
    if (pattern_equal(fate->mark.cells, now)) {
        fate->kind = FATE_SETTLES;
        fate->parting = (Parting){{{pattern_box(now), {0, 0}}}, 1};
    } else {
        Cells before = cells_of(seeker->lab, fate->mark.cells), after = cells_of(seeker->lab, now);
        if (seeker->trial.gain && growth_prove(seeker->lab, &before, &after, period, &fate->growth))
            fate->kind = FATE_GROWS;
        else if (parting_prove(&before, &after, period, seeker->search->boundary, &fate->parting))
            fate->kind = FATE_SETTLES;
        cells_free(&before);
        cells_free(&after);
    }
    pattern_release(now);
    return true;
}

static bool continue_trial(Seeker *seeker)
{
    Trial *trial = &seeker->trial;
    const Landmark *mark = &seeker->fate->mark;
    const uint64_t span = engine_generation(seeker->engine) - mark->generation;
    trial->expected += trial->gain;
    const bool is_as_foretold = engine_population(seeker->engine) == trial->expected;
    /* Things cannot yet be far enough apart for a proof over much of their lifetime. */
    const bool is_short = span + trial->period <= seeker->fate->elapsed / 4 + 4;
    trial->due += trial->period;
    trial->multiples_left = is_as_foretold && is_short ? trial->multiples_left - 1 : 0;
    return !is_as_foretold || span % seeker->lab->beat || try_proof(seeker, span);
}

static bool look(Seeker *seeker)
{
    Fate *fate = seeker->fate;
    const Search *search = seeker->search;
    const bool is_finite = boundary_is_finite(search->boundary);
    const Population population = engine_population(seeker->engine);
    fate->least = fate->elapsed ? MIN(fate->least, population) : population;
    fate->most = MAX(fate->most, population);
    seeker->work += (population + STEP_WORK) * search->stride;
    rhythm_add(seeker->lab, &fate->rhythm, (uint64_t)population);
    if (!lab_check(seeker->lab, seeker->error))
        return false;

    if (fate->elapsed && rhythm_recent(&fate->rhythm, 1) != population)
        seeker->quiet_since = fate->elapsed;
    if (population == 0 && !(is_finite && rule_has_b0(search->rule)))
        fate->kind = FATE_DIES;
    else if (search->patience &&
             fate->elapsed - seeker->quiet_since >= search->patience(seeker->quiet_since))
        fate->kind = FATE_QUIET;
    else if (search->stride == 1 && !watch_for_returns(seeker))
        return false;
    if (fate->kind != FATE_UNKNOWN || is_finite)
        return true;
    if (seeker->trial.multiples_left)
        return fate->elapsed < seeker->trial.due || continue_trial(seeker);
    return fate->elapsed < seeker->next_trial ||
           engine_generation(seeker->engine) % seeker->lab->beat || open_trial(seeker);
}

static bool has_time_left(const Seeker *seeker)
{
    return !seeker->search->thread_time || seeker->fate->elapsed % CLOCK_INTERVAL ||
           clock_thread_cpu_time() - seeker->began < seeker->search->thread_time;
}

static bool can_go_on(const Seeker *seeker)
{
    const Search *search = seeker->search;
    return seeker->fate->kind == FATE_UNKNOWN && seeker->fate->elapsed < search->generations &&
           engine_generation(seeker->engine) < GENERATION_LIMIT &&
           (!search->work || seeker->work < search->work) &&
           (!search->population || seeker->fate->most < search->population) &&
           has_time_left(seeker);
}

bool fate_seek(Fate *fate, Lab *lab, Engine *engine, const Search *search, Error *error)
{
    *fate = (Fate){0};
    Seeker seeker = {fate,           lab,
                     engine,         search,
                     .error = error, .began = search->thread_time ? clock_thread_cpu_time() : 0};
    bool going = look(&seeker);
    while (going && can_go_on(&seeker)) {
        fate->elapsed += search->stride;
        going = engine_advance(engine, search->stride, lab->cancel, error) && look(&seeker);
        if (search->progress)
            search->progress(search->context, fate->elapsed);
    }
    landmark_free(&seeker.start);
    landmark_free(&seeker.latest);
    return going && lab_check(lab, error);
}

void fate_free(Fate *fate)
{
    rhythm_free(&fate->rhythm);
    landmark_free(&fate->mark);
}
