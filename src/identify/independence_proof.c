/*
 * The pattern is run for a while, and every cell that it uses is collected in an envelope. Parts of
 * the envelope that share no neighbour have evolved as if each were alone. If the cells of a part
 * repeat in place within that time, they will never leave their part of the envelope.
 *
 * Spaceships do leave it. Those of one velocity must repeat together within the same time, and must
 * be clear of all other objects along an axis on which the gap does not shrink.
 */
#include "independence_proof.h"

#include "tlife/cell_list/cell_groups.h"
#include "tlife/identify/repeat_detector.h"

typedef struct {
    Simulator *simulator;
    StudyContext *study;
    uint64_t generation, span;
    /* Two cells that are at most this far apart along both axes have a neighbour in common. */
    int64_t reach;
    /* The objects found so far. Spaceships of one velocity are one part. */
    Ash stationary, moving;
    /* The box of the stationary objects over all their phases. */
    Rect stationary_box;
    bool is_refuted;
} IndependenceCheck;

static Pattern *envelope_of(IndependenceCheck *check, const Pattern *cells)
{
    Simulator *simulator = check->simulator;
    Pattern *envelope =
        simulator_load(simulator, cells, check->generation) ? pattern_retain(cells) : NULL;
    for (uint64_t i = 0; envelope && !check->is_refuted && i < check->span; i++) {
        Pattern *next = simulator_advance(simulator, 1) ? simulator_cells(simulator) : NULL;
        if (!pattern_replace(&envelope, pattern_combined(envelope, next, COMBINE_OR)) && next)
            error_no_memory(simulator->error);
        pattern_release(next);
        check->is_refuted = envelope && pattern_population(envelope) > CELL_LIST_MAX_CELLS;
    }
    return envelope;
}

/*
 * Runs the cells alone until they repeat, and sets *box to hold all their phases. If they do not
 * repeat, the proof is refuted.
 */
static bool find_motion(IndependenceCheck *check, const Pattern *cells, Motion *motion, Rect *box)
{
    Simulator *simulator = check->simulator;
    RepeatDetector start = {0};
    *motion = (Motion){0};
    *box = RECT_NONE;
    bool ok = simulator_load(simulator, cells, check->generation) &&
              repeat_detector_set(&start, simulator->engine, simulator->error);
    for (uint64_t i = 0; ok && !motion->period && i < check->span; i++) {
        *box = rect_union(*box, engine_box(simulator->engine));
        ok = simulator_advance(simulator, 1) &&
             repeat_detector_compare(&start, simulator->engine, simulator->rule,
                                     simulator->boundary, REPEAT_MOVED, motion, simulator->error);
    }
    repeat_detector_free(&start);
    check->is_refuted |= !motion->period;
    return ok;
}

static bool add_object(IndependenceCheck *check, const CellList *object)
{
    Pattern *cells = cell_list_to_pattern(object);
    Motion motion;
    Rect box;
    const bool ok = find_motion(check, cells, &motion, &box);
    if (!ok || check->is_refuted) {
        pattern_release(cells);
        return ok;
    }
    Ash *ash = point_length(motion.shift) ? &check->moving : &check->stationary;
    if (ash == &check->stationary)
        check->stationary_box = rect_union(check->stationary_box, box);
    for (size_t i = 0; ash == &check->moving && i < ash->count; i++)
        if (motions_have_same_velocity(ash->parts[i].motion, motion))
            motion = ash->parts[i].motion;
    return ash_add(ash, cells, motion) || error_no_memory(check->simulator->error);
}

/* Divides the cells by the parts of their envelope, and finds the motion of each object. */
static bool add_objects(IndependenceCheck *check, const Pattern *pattern, const Pattern *envelope)
{
    StudyContext *study = check->study;
    CellList cells = cell_list_from_pattern(study, pattern);
    const size_t count = groups_tag_by_envelope(study, &cells, envelope, check->reach);
    CellList sorted = groups_sort(study, &cells, count);
    bool ok = study_check(study, check->simulator->error);
    for (CellList object = {0}; ok && !check->is_refuted && groups_next(&sorted, &object);)
        ok = add_object(check, &object);
    cell_list_free(&sorted);
    cell_list_free(&cells);
    return ok;
}

/* Objects that stay inside `box` as it moves at the velocity of `motion`. */
typedef struct {
    Rect box;
    Motion motion;
} MovingBox;

/* Whether `a` is to the left of `b` or above it, by more than the reach, and is not catching up. */
static bool stays_before(const MovingBox *a, const MovingBox *b, int64_t reach)
{
    const int128 a_period = a->motion.period, b_period = b->motion.period;
    return (a->box.right + reach <= b->box.left &&
            a->motion.shift.x * b_period <= b->motion.shift.x * a_period) ||
           (a->box.bottom + reach <= b->box.top &&
            a->motion.shift.y * b_period <= b->motion.shift.y * a_period);
}

/* Finds the joint motion of the spaceships of each velocity, and checks that they get away. */
static bool check_spaceships(IndependenceCheck *check)
{
    MovingBox boxes[MAX_VELOCITIES + 1] = {{check->stationary_box, {1, {0, 0}}}};
    size_t count = check->stationary.count ? 1 : 0;
    check->is_refuted |= check->moving.count > MAX_VELOCITIES;
    for (size_t i = 0; !check->is_refuted && i < check->moving.count; i++, count++) {
        AshPart *part = &check->moving.parts[i];
        Rect phases;
        if (!find_motion(check, part->cells, &part->motion, &phases))
            return false;
        boxes[count] =
            (MovingBox){rect_grown(phases, point_length(part->motion.shift)), part->motion};
        for (size_t j = 0; j < count; j++)
            check->is_refuted |= !stays_before(&boxes[j], &boxes[count], check->reach) &&
                                 !stays_before(&boxes[count], &boxes[j], check->reach);
    }
    return true;
}

bool prove_independence(Simulator *simulator, StudyContext *study, const Pattern *cells,
                        uint64_t generation, uint64_t span, Ash *ash)
{
    IndependenceCheck check = {simulator, study, generation, span,
                               .reach = 2 * (int64_t)rule_range(simulator->rule)};
    Pattern *envelope = envelope_of(&check, cells);
    bool ok = envelope && (check.is_refuted ||
                           (add_objects(&check, cells, envelope) && check_spaceships(&check)));
    pattern_release(envelope);
    for (size_t i = 0; ok && !check.is_refuted && i < check.moving.count; i++) {
        const AshPart *part = &check.moving.parts[i];
        ok = ash_add(&check.stationary, pattern_retain(part->cells), part->motion) ||
             error_no_memory(simulator->error);
    }
    ash_free(&check.moving);
    if (ok && !check.is_refuted) {
        *ash = check.stationary;
        ash->generation = generation;
    } else {
        ash_free(&check.stationary);
    }
    return ok;
}
