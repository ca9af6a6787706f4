/*
 * Searches for placements in three stages, each of which is far slower than the one before.
 *
 * 1. Placements are taken in order of cost: the distance from where the part is, and something more
 *    for a later phase or for touching anything but a spaceship. A stream looks the same a cell
 * further on and a few generations later, so what one phase does is soon found with another. Those
 * that cannot touch the board are skipped (arrivals.h).
 * 2. The rest are run for a short time from just before the contact (trial.h). The search goes on
 *    for a while after the first success, since a reflector also eats gliders in other places.
 * 3. The most promising are proved in full (comparison.h), and ranked by their outcomes. If none is
 *    as clean as it seemed, the second stage goes on.
 */
#include "tlife/outcome/placements.h"

#include "arrivals.h"
#include "comparison.h"
#include "islands.h"
#include "placement_rank.h"
#include "trial.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DISTANCE = 96,
    /* How far beyond the places that are tried the paths of spaceships are followed. */
    PATH_MARGIN = 128,
    PATH_GENERATIONS = 4 * PATH_MARGIN,
    /* A part that is larger than this is only tried for contact in its middle. */
    MAX_PART_SIDE = 512,
    MAX_PHASES = 128,
    /* The cost of each doubling of the phase, in cells. */
    PHASE_COST = 4,
    /* The cost of coming near the board's own objects, which most often ends badly. */
    CROWDING_COST = 24,
    MAX_COST = MAX_DISTANCE + CROWDING_COST,
    /* The search goes on for the size of the part beyond the first success, and at least this. */
    LEAST_EXTRA_COST = 12,
    ARRIVAL_GENERATIONS = (MAX_FRAMES - TRIAL_FRAMES) * FRAME_INTERVAL,
    /* On a large board a quick proof would end before the reaction has. */
    LEAST_PROOF_GENERATIONS = 768,
    MAX_HITS_PER_RESULT = 64,

    /* The limits of the stages, in the units of FateOptions. */
    ARRIVAL_WORK = 20000000,
    TRIAL_WORK_WITH_HITS = 250000000,
    TRIAL_WORK = 800000000,
    PROOF_WORK = 40000000,
};

/* The work usually runs out first. This is for the rules and grids whose engines are slower. */
#define TRIAL_TIME (3 * SECOND)

typedef struct {
    Symmetry symmetry;
    /* One for each phase. It is NULL if another symmetry gives the same cells. */
    PartVariant *variants;
    CellList arrivals;
} PartOrientation;

typedef struct {
    const PartOrientation *orientation;
    uint64_t phase;
    Point offset;
    /* A TrialResult, and after the proof a PlacementRank. */
    unsigned grade;
    /* How many hits of the same grade and orientation came earlier, and how many in all. */
    size_t repeats, order;
} PlacementHit;

typedef struct {
    OutcomeContext *context;
    const Pattern *part;
    /* The thread's processor time at which the trials end. */
    Nanoseconds deadline;
    Comparison comparison;
    Evolution plane;
    TrialBoard board;
    /* Where the board's cells get to, and where those are that are not spaceships. */
    ArrivalMap board_arrivals, board_body;
    PartOrientation orientations[SYMMETRY_COUNT];
    uint64_t phases;
    /* The lowest cost that has not been tried, and the successes of the latest round of trials. */
    int cost;
    PlacementHit hits[TRIAL_FAILED * MAX_HITS_PER_RESULT];
    size_t hit_count, hits_by_result[TRIAL_FAILED];
    size_t total_hits;
    /* The best of the earlier rounds, with room for those of the next. */
    PlacementHit ranked[MAX_PLACEMENTS + TRIAL_FAILED * MAX_HITS_PER_RESULT];
    size_t ranked_count;
} PlacementSearch;

/* The area in which contacts are looked for, if the part moves by up to `distance`. */
static Rect search_area(const PlacementSearch *search, int64_t distance)
{
    const Rect box = pattern_box(search->part);
    return rect_grown(rect_at(rect_centre(box), 1, 1),
                      (int64_t)MIN(rect_longer_side(box), MAX_PART_SIDE) / 2 + distance +
                          PATH_MARGIN);
}

/* Returns the part turned about its centre. */
static Pattern *turned_part(PlacementSearch *search, Symmetry symmetry)
{
    const Rect box = pattern_box(search->part);
    const Point back = point_minus(rect_centre(box), rect_centre(rect_transformed(box, symmetry)));
    Pattern *cells = pattern_transformed(search->part, symmetry);
    pattern_replace(&cells, pattern_moved(cells, back.x, back.y));
    return context_keep(search->context, cells);
}

static bool is_new_orientation(const PlacementSearch *search, const Pattern *cells)
{
    for (size_t i = 0; i < SYMMETRY_COUNT; i++)
        if (search->orientations[i].variants &&
            pattern_equal(search->orientations[i].variants[0].frames.items[0], cells))
            return false;
    return true;
}

static void prepare_orientation(PlacementSearch *search, Symmetry symmetry, uint64_t generations)
{
    OutcomeContext *context = search->context;
    PartOrientation *orientation = &search->orientations[symmetry];
    evolution_restart(&search->plane, turned_part(search, symmetry));
    if (!is_new_orientation(search, search->plane.start))
        return;
    orientation->symmetry = symmetry;
    orientation->variants = study_alloc(&context->study, search->phases, sizeof(PartVariant));
    Pattern *body = islands_without_ships(context, search->plane.start);
    for (uint64_t phase = 0; orientation->variants && phase < search->phases; phase++)
        orientation->variants[phase] = (PartVariant){
            {{pattern_retain(evolution_at(&search->plane, phase))}, 1}, pattern_box(body)};
    pattern_release(body);
    orientation->arrivals = arrivals_list(&search->plane, search_area(search, 0), generations,
                                          ARRIVAL_WORK / SYMMETRY_COUNT);
}

static ArrivalMap map_board_body(PlacementSearch *search, Rect area)
{
    OutcomeContext *context = search->context;
    Pattern *body = pattern_empty();
    for (size_t i = 0; i < BODY_SAMPLES; i++)
        context_combine(context, &body, search->comparison.board_survival.samples[i].body,
                        COMBINE_OR);
    CellList cells = cell_list_from_pattern(&context->study, body);
    const ArrivalMap map = arrival_map_make(context, &cells, area);
    cell_list_free(&cells);
    pattern_release(body);
    return map;
}

static void prepare(PlacementSearch *search)
{
    OutcomeContext *context = search->context;
    const uint64_t horizon = surroundings_horizon(context->surroundings, pattern_box(search->part));
    Comparison *comparison = &search->comparison;
    *comparison = comparison_create(context, horizon);
    search->plane = evolution_create(context, &(Boundary){0});
    search->board = (TrialBoard){context, &comparison->together, &comparison->part,
                                 .part_scratch = &search->plane};
    trial_board_prepare(&search->board, comparison->board.start);

    const Rect area = search_area(search, MAX_DISTANCE);
    CellList arrivals =
        arrivals_list(&comparison->board, area, MIN(horizon, ARRIVAL_GENERATIONS), ARRIVAL_WORK);
    search->board_arrivals = arrival_map_make(context, &arrivals, area);
    search->board_body = map_board_body(search, area);
    cell_list_free(&arrivals);

    evolution_restart(&search->plane, pattern_retain(search->part));
    evolution_prove(&search->plane, UINT64_MAX);
    const Velocity velocity = evolution_velocity(&search->plane);
    const bool stays_in_place = velocity.period && point_length(velocity.shift) == 0 &&
                                search->plane.fate.kind == FATE_SETTLES;
    search->phases = CLAMP(velocity.period, 1, MAX_PHASES);
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        prepare_orientation(search, symmetry, stays_in_place ? velocity.period : PATH_GENERATIONS);
}

static void release(PlacementSearch *search)
{
    for (size_t i = 0; i < SYMMETRY_COUNT; i++) {
        PartOrientation *orientation = &search->orientations[i];
        for (uint64_t phase = 0; orientation->variants && phase < search->phases; phase++)
            frames_free(&orientation->variants[phase].frames);
        free(orientation->variants);
        cell_list_free(&orientation->arrivals);
    }
    free(search->board_arrivals.generations);
    free(search->board_body.generations);
    trial_board_free(&search->board);
    evolution_free(&search->plane);
    comparison_free(&search->comparison);
}

static void try_placement(PlacementSearch *search, PlacementHit hit, uint64_t earliest_contact)
{
    PartVariant *variant = &hit.orientation->variants[hit.phase];
    const Rect box = rect_moved(pattern_box(variant->frames.items[0]), hit.offset.x, hit.offset.y);
    const bool is_unchanged =
        hit.orientation->symmetry == SYMMETRY_NONE && !hit.phase && !point_length(hit.offset);
    if (is_unchanged ||
        !rect_contains(boundary_rect(&search->context->surroundings->boundary), box))
        return;
    /* A later phase gets everywhere sooner, by no more than its number. */
    const uint64_t start = earliest_contact - MIN(earliest_contact, hit.phase);
    hit.grade = trial_run(&search->board, variant, hit.offset, start / FRAME_INTERVAL);
    if (hit.grade == TRIAL_FAILED || search->hits_by_result[hit.grade] == MAX_HITS_PER_RESULT)
        return;
    hit.order = search->total_hits++;
    search->hits_by_result[hit.grade]++;
    search->hits[search->hit_count++] = hit;
}

/* The placements at one distance that have one cost. */
typedef struct {
    int64_t radius;
    uint64_t first_phase, end_phase;
    bool is_crowded;
} PlacementRing;

static void try_offset(PlacementSearch *search, const PlacementRing *ring, Point offset)
{
    for (size_t i = 0; i < SYMMETRY_COUNT; i++) {
        const PartOrientation *orientation = &search->orientations[i];
        const CellList *arrivals = &orientation->arrivals;
        const uint64_t earliest =
            arrival_map_earliest_contact(&search->board_arrivals, arrivals, offset);
        if (earliest == NEVER_ARRIVES ||
            ring->is_crowded != (arrival_map_earliest_contact(&search->board_body, arrivals,
                                                              offset) != NEVER_ARRIVES))
            continue;
        for (uint64_t phase = ring->first_phase; phase < MIN(ring->end_phase, search->phases);
             phase++)
            try_placement(search, (PlacementHit){orientation, phase, .offset = offset}, earliest);
    }
}

static bool has_clean_hit(const PlacementSearch *search)
{
    return search->hit_count > search->hits_by_result[TRIAL_MESSY];
}

static bool may_try_more(const PlacementSearch *search, bool has_hit)
{
    return context_is_ok(search->context) &&
           search->context->work < (has_hit ? TRIAL_WORK_WITH_HITS : TRIAL_WORK) &&
           clock_thread_cpu_time() < search->deadline;
}

static void try_ring(PlacementSearch *search, PlacementRing ring)
{
    const int64_t radius = ring.radius;
    for (int64_t y = -radius; y <= radius && radius <= MAX_DISTANCE; y++)
        for (int64_t x = -radius; x <= radius && may_try_more(search, has_clean_hit(search));
             x += y == -radius || y == radius ? 1 : 2 * radius)
            try_offset(search, &ring, (Point){x, y});
}

static void try_cost(PlacementSearch *search, int64_t cost)
{
    for (uint64_t first = 0, end = 1; first < search->phases;
         first = end, end *= 2, cost -= PHASE_COST) {
        try_ring(search, (PlacementRing){cost, first, end, false});
        try_ring(search, (PlacementRing){cost - CROWDING_COST, first, end, true});
    }
}

static void run_trials(PlacementSearch *search)
{
    const int size = (int)MIN(rect_longer_side(pattern_box(search->part)), MAX_DISTANCE);
    search->hit_count = 0;
    memset(search->hits_by_result, 0, sizeof search->hits_by_result);
    for (int last = MAX_COST; search->cost <= last && may_try_more(search, has_clean_hit(search));
         search->cost++) {
        try_cost(search, search->cost);
        if (has_clean_hit(search))
            last = MIN(last, search->cost + MAX(size, LEAST_EXTRA_COST));
    }
}

static int compare_order(const void *first, const void *second)
{
    const PlacementHit *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static int compare_grades(const void *first, const void *second)
{
    const PlacementHit *a = first, *b = second;
    if (a->grade != b->grade)
        return a->grade < b->grade ? -1 : 1;
    if (a->repeats != b->repeats)
        return a->repeats < b->repeats ? -1 : 1;
    return compare_order(first, second);
}

static void sort_hits(PlacementHit *hits, size_t count)
{
    qsort(hits, count, sizeof *hits, compare_order);
    for (size_t i = 0; i < count; i++) {
        hits[i].repeats = 0;
        for (size_t j = 0; j < i; j++)
            hits[i].repeats +=
                hits[j].grade == hits[i].grade && hits[j].orientation == hits[i].orientation;
    }
    qsort(hits, count, sizeof *hits, compare_grades);
}

static Pattern *cells_of(const PlacementHit *hit)
{
    return pattern_moved(hit->orientation->variants[hit->phase].frames.items[0], hit->offset.x,
                         hit->offset.y);
}

static PlacementRank prove_hit(PlacementSearch *search, const PlacementHit *hit)
{
    Pattern *cells = context_keep(search->context, cells_of(hit));
    Outcome outcome = comparison_run(&search->comparison, cells);
    const PlacementRank rank = placement_rank(&outcome);
    outcome_free(&outcome);
    pattern_release(cells);
    return rank;
}

/*
 * Adds the hits to the ranked ones. Each result of a trial has its own allowance of work, so that
 * hits which only seem to be the best cannot crowd out the others.
 */
static void prove_hits(PlacementSearch *search)
{
    OutcomeContext *context = search->context;
    Population spent[TRIAL_FAILED] = {0};
    size_t clean = 0;
    for (PlacementHit *hit = search->hits; hit < search->hits + search->hit_count; hit++) {
        const Population before = context->work;
        Population *class_work = &spent[hit->grade];
        const bool is_wanted = clean < MAX_PLACEMENTS && (hit->grade != TRIAL_MESSY || !clean);
        hit->grade = is_wanted && *class_work < PROOF_WORK && context_is_ok(context)
                         ? prove_hit(search, hit)
                         : RANK_NONE;
        *class_work += context->work - before;
        clean += hit->grade <= RANK_UNPROVED;
        if (hit->grade != RANK_NONE)
            search->ranked[search->ranked_count++] = *hit;
    }
    sort_hits(search->ranked, search->ranked_count);
    search->ranked_count = MIN(search->ranked_count, MAX_PLACEMENTS);
}

static bool should_go_on(const PlacementSearch *search)
{
    const bool has_clean = search->ranked_count && search->ranked[0].grade <= RANK_UNPROVED;
    return !has_clean && search->cost <= MAX_COST && may_try_more(search, false);
}

static void search_placements(PlacementSearch *search, Placements *placements)
{
    prepare(search);
    search->deadline = clock_thread_cpu_time() + TRIAL_TIME;
    while (should_go_on(search)) {
        run_trials(search);
        sort_hits(search->hits, search->hit_count);
        prove_hits(search);
    }
    placements->distance =
        search->cost > MAX_COST ? MAX_DISTANCE : CLAMP(search->cost - 2, 0, MAX_DISTANCE);
    for (size_t i = 0; i < search->ranked_count; i++) {
        const PlacementHit *hit = &search->ranked[i];
        const Rect box = pattern_box(hit->orientation->variants[hit->phase].frames.items[0]);
        placements->items[placements->count++] = (Placement){
            hit->orientation->symmetry, hit->phase, point_plus(rect_corner(box), hit->offset)};
    }
    release(search);
}

bool placements_find(const PartSurroundings *surroundings, const Pattern *part,
                     const CancelFlag *cancel, Placements *placements, Error *error)
{
    const OutcomeOptions quick = {EFFORT_QUICK, .cancel = cancel};
    OutcomeContext context;
    context_open(&context, surroundings, part, &quick);
    context.least_generations = LEAST_PROOF_GENERATIONS;
    *placements = (Placements){0};
    PlacementSearch *search =
        context_is_ok(&context) ? study_alloc(&context.study, 1, sizeof *search) : NULL;
    if (search) {
        Pattern *converted = context_convert(&context, part);
        search->context = &context;
        search->part = converted;
        search_placements(search, placements);
        pattern_release(converted);
    }
    free(search);
    return context_close(&context, error);
}
