/* Turns a proved fate into an identity, running parts of the pattern's life again for details. */
#include "tlife/identify/identify.h"

#include "ash.h"
#include "tlife/apgcode/apgcode_write.h"
#include "tlife/identify/fate.h"

/* Time usually runs out first; work keeps a vast pattern from being stepped at all. */
#define USUAL_TIME (3 * SECOND)
#define USUAL_WORK UINT64_C(10000000000)

typedef struct {
    const Document *document;
    Identification *identity;
    Lab lab;
    Engine *engine;
    Fate fate;
    Error *error;
} Study;

/* What `cells`, which stand at `generation`, become. */
static Pattern *evolved(Study *study, const Pattern *cells, uint64_t generation, uint64_t count)
{
    const bool has_run = engine_restart(study->engine, cells, generation, study->error) &&
                         engine_advance(study->engine, count, study->lab.cancel, study->error);
    return has_run ? engine_get_cells(study->engine, RECT_ALL, study->error) : NULL;
}

/* Where the final objects would be at `generation`, had they always been there. */
static Pattern *traced_back(Study *study, uint64_t generation)
{
    const Fate *fate = &study->fate;
    const uint64_t span = fate->mark.generation - generation;
    const int64_t laps = (int64_t)((span + fate->period - 1) / fate->period);
    Pattern *all = pattern_empty();
    for (size_t i = 0; all && i < fate->parting.count; i++) {
        const Fleet *fleet = &fate->parting.fleets[i];
        Pattern *cells = pattern_inside(fate->mark.cells, fleet->box);
        if (!pattern_replace(&cells, evolved(study, cells, fate->mark.generation,
                                             (uint64_t)laps * fate->period - span))) {
            pattern_release(all);
            return NULL;
        }
        pattern_replace(&cells,
                        pattern_moved(cells, -laps * fleet->shift.x, -laps * fleet->shift.y));
        if (!pattern_replace(&all, pattern_combined(all, cells, COMBINE_OR)))
            error_no_memory(study->error);
        pattern_release(cells);
    }
    return all;
}

/* It is seldom long after the population has steadied, so gallop from there, and then bisect. */
static bool find_lifespan(Study *study)
{
    const Fate *fate = &study->fate;
    const uint64_t start = study->document->generation;
    uint64_t low = start + rhythm_steady_since(&fate->rhythm, fate->period);
    uint64_t high = fate->mark.generation;
    Landmark base = {.cells = pattern_retain(study->document->cells), .generation = start};
    study->identity->final_population = pattern_population(fate->mark.cells);
    bool going = true;
    for (uint64_t leap = 0; going && low < high; leap = MIN(2 * leap + 1, high)) {
        const uint64_t middle = low + MIN(leap, (high - low) / 2);
        Pattern *real = evolved(study, base.cells, base.generation, middle - base.generation);
        Pattern *traced = real ? traced_back(study, middle) : NULL;
        going = traced != NULL;
        if (going && pattern_equal(real, traced)) {
            high = middle;
            study->identity->final_population = pattern_population(real);
        } else if (going) {
            low = middle + 1;
            base.generation = middle;
            pattern_replace(&base.cells, pattern_retain(real));
        }
        pattern_release(real);
        pattern_release(traced);
    }
    landmark_free(&base);
    study->identity->lifespan = high - start;
    return going;
}

/* Only a live cell can stay as it is. */
static bool count_changes(const Pattern *before, const Pattern *after, Population *changes)
{
    Pattern *either = pattern_combined(before, after, COMBINE_OR);
    Pattern *kept = pattern_combined(after, before, COMBINE_AND);
    pattern_replace(&kept, pattern_limited(kept, 2));
    const bool counted = either && kept;
    if (counted)
        *changes += pattern_population(either) - pattern_population(kept);
    pattern_release(either);
    pattern_release(kept);
    return counted;
}

static bool measure_phases(Study *study)
{
    Identification *identity = study->identity;
    Pattern *cells = pattern_retain(study->document->cells);
    Population changes = 0;
    Rect envelope = RECT_NONE;
    bool going = engine_restart(study->engine, cells, study->document->generation, study->error);
    for (uint64_t phase = 0; going && phase < identity->period; phase++) {
        Pattern *next = engine_advance(study->engine, 1, study->lab.cancel, study->error)
                            ? engine_get_cells(study->engine, RECT_ALL, study->error)
                            : NULL;
        going = next && (count_changes(cells, next, &changes) || error_no_memory(study->error));
        envelope = rect_union(envelope, pattern_box(cells));
        pattern_replace(&cells, next);
    }
    pattern_release(cells);
    if (identity->kind == KIND_OSCILLATOR)
        identity->envelope = envelope;
    /* Where all of empty space flashes, heat has no meaning. */
    if (study->lab.beat == 1 || boundary_is_finite(&identity->boundary))
        identity->heat = (double)changes / (double)identity->period;
    return going;
}

static bool describe_settled(Study *study)
{
    const Fate *fate = &study->fate;
    Identification *identity = study->identity;
    identity->period = fate->period;
    if (!find_lifespan(study))
        return false;
    leftovers_count(&study->lab, fate, identity->rule, &identity->boundary, &identity->census);
    object_counts_rank(&identity->census);
    if (identity->lifespan > 0 || fate->parting.count > 1) {
        identity->kind = KIND_SETTLES;
        return true;
    }
    identity->shift = fate->parting.fleets[0].shift;
    identity->kind = point_length(identity->shift) ? KIND_SPACESHIP
                     : identity->period > 1        ? KIND_OSCILLATOR
                                                   : KIND_STILL_LIFE;
    identity->apgcode = leftovers_code(&study->lab, fate, identity->rule, &identity->boundary);
    return measure_phases(study);
}

/* The proof's period also suits the output's phases: Gosper's gun has 30, but is proved at 60. */
static bool describe_source(Study *study)
{
    const Fate *fate = &study->fate;
    const Growth *growth = &fate->growth;
    Identification *identity = study->identity;
    identity->kind = point_length(growth->shift) ? KIND_PUFFER : KIND_GUN;
    identity->is_rake = identity->kind == KIND_PUFFER && growth->leaves_only_ships;
    Pattern *source = pattern_inside(fate->mark.cells, growth->box);
    bool going = source || error_no_memory(study->error);
    for (uint64_t period = study->lab.beat; going && !identity->period; period += study->lab.beat) {
        const int64_t laps = (int64_t)(fate->period / period);
        if (fate->period % period || growth->shift.x % laps || growth->shift.y % laps)
            continue;
        const Point shift = {growth->shift.x / laps, growth->shift.y / laps};
        Pattern *later = evolved(study, fate->mark.cells, fate->mark.generation, period);
        if (!(going = later != NULL))
            break;
        pattern_replace(&later, pattern_moved(later, -shift.x, -shift.y));
        going = pattern_replace(&later, pattern_inside(later, growth->box)) ||
                error_no_memory(study->error);
        if (going && (laps == 1 || pattern_equal(later, source))) {
            identity->period = period;
            identity->shift = shift;
        }
        pattern_release(later);
    }
    pattern_release(source);
    return going;
}

static bool describe(Study *study)
{
    const Fate *fate = &study->fate;
    Identification *identity = study->identity;
    identity->examined = fate->elapsed;
    identity->least = fate->least;
    identity->most = fate->most;
    switch (fate->kind) {
    case FATE_DIES:
        identity->kind = fate->elapsed ? KIND_DIES : KIND_EMPTY;
        identity->lifespan = fate->elapsed;
        return true;
    case FATE_SETTLES:
        return describe_settled(study);
    case FATE_GROWS:
        return describe_source(study);
    default:
        identity->final_population = engine_population(study->engine);
        return true;
    }
}

bool identify(const Document *document, const IdentifyOptions *inquiry, Identification *identity,
              Error *error)
{
    *identity = (Identification){.rule = rule_retain(document->rule),
                                 .boundary = document->boundary,
                                 .population = pattern_population(document->cells),
                                 .box = pattern_box(document->cells),
                                 .heat = -1};
    if (!lab_accepts(document->rule, "identify", error))
        return false;
    identity->names = inquiry->create_names ? inquiry->create_names(document->rule, error)
                                            : object_names_create(document->rule, error);
    if (!identity->names || !object_name_of_cells(identity->names, document->cells,
                                                  document->generation, &identity->name, error))
        return false;

    Study study = {document, identity, lab_open(document->rule, inquiry->cancel),
                   engine_create(&inquiry->engine, document->rule, &document->boundary, error),
                   .error = error};
    if (!study.engine)
        return false;
    const Search search = {.rule = document->rule,
                           .boundary = &document->boundary,
                           .stride = 1,
                           .generations =
                               inquiry->has_budget ? inquiry->budget : IDENTIFY_DEFAULT_BUDGET,
                           .work = inquiry->has_budget ? 0 : USUAL_WORK,
                           .thread_time = inquiry->has_budget ? 0 : USUAL_TIME,
                           .progress = inquiry->progress,
                           .context = inquiry->context};
    const bool done = engine_restart(study.engine, document->cells, document->generation, error) &&
                      fate_seek(&study.fate, &study.lab, study.engine, &search, error) &&
                      describe(&study) && lab_check(&study.lab, error);
    fate_free(&study.fate);
    engine_destroy(study.engine);
    if (!identity->name.name[0] && identity->apgcode.text[0])
        identity->name = object_name_of_code(identity->names, identity->apgcode.text);
    return done;
}

void identification_free(Identification *identity)
{
    rule_replace(&identity->rule, NULL);
    object_counts_free(&identity->census);
    object_names_destroy(identity->names);
    identity->names = NULL;
}
