/*
 * Proves a gun or a puffer, as seen from its source. Two boxes are drawn round that. All within
 * the outer one repeats in place. All outside the inner one belongs to streams, each moving
 * rigidly, too far from the others for light to cross, and never nearing them. In the ring between
 * the boxes both hold, so there each stream is a regular file. If the ring is wider than light's
 * reach both ways, any neighbourhood that can ever arise has now been seen, and did as foretold.
 */
#include "streams.h"

enum {
    /* The slopes of the lines that are tried between two streams have terms up to this. */
    STEEPEST = 3,
    MOST_SOURCE_GUESSES = 64,
};

typedef struct {
    const Cells *before, *after;
    const Streams *streams;
    int64_t period;

    /* The source's own shift, and how far an influence can travel in the source's frame. */
    Point shift;
    int64_t light;
    /* The fastest stream's speed in that frame. */
    int64_t fastest;
    Rect inner, outer;
    /* Which streams are outside the inner box at all, and which are in the ring, and so are fed. */
    bool is_running[MOST_FLEETS], is_fed[MOST_FLEETS];
} Case;

static Point drift_of(const Case *proof, size_t stream)
{
    return point_minus(proof->streams->shifts[stream], proof->shift);
}

static int64_t distance_to(Rect box, Point at)
{
    return point_length(point_minus(at, rect_nearest(box, at)));
}

/* How far from `core` the nearest of `cells` is that `others` lacks once it has moved. */
static int64_t nearest_change(Rect core, const Cells *cells, const Cells *others, Point shift)
{
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = &cells->items[i];
        const int64_t distance = distance_to(core, cell->at);
        if (distance < nearest && !cells_find(others, point_plus(cell->at, shift), cell->state))
            nearest = distance;
    }
    return nearest;
}

static bool draw_boxes(Case *proof)
{
    Rect core = RECT_NONE;
    for (size_t i = 0; i < proof->before->count; i++) {
        const Cell *cell = &proof->before->items[i];
        const int64_t speed =
            cell->tag == UNEXPLAINED ? 0 : point_length(drift_of(proof, cell->tag));
        proof->fastest = MAX(proof->fastest, speed);
        if (speed == 0)
            core = rect_union(core, rect_at(cell->at, 1, 1));
    }
    if (rect_is_empty(core))
        return false;
    const Point shift = proof->shift, back = {-shift.x, -shift.y};
    const int64_t gone = nearest_change(core, proof->before, proof->after, shift);
    const int64_t come =
        nearest_change(rect_moved(core, shift.x, shift.y), proof->after, proof->before, back);
    const int64_t margin = MIN(gone, come) - 1, ring = 2 * proof->light + proof->fastest;
    if (margin < ring || margin > INT32_MAX)
        return false;
    proof->outer = rect_grown(core, margin);
    proof->inner = rect_grown(core, margin - ring);
    return true;
}

static bool never_enters(Rect box, Point at, Point drift)
{
    return (at.x < box.left && drift.x <= 0) || (at.x >= box.right && drift.x >= 0) ||
           (at.y < box.top && drift.y <= 0) || (at.y >= box.bottom && drift.y >= 0);
}

/* Whether the later cells, away from the inner box, are just the earlier ones moved along. */
static bool streams_flow(Case *proof)
{
    const Rect near = rect_grown(proof->inner, proof->fastest);
    size_t arrivals = 0, found = 0;
    for (size_t i = 0; i < proof->before->count; i++) {
        const Cell *cell = &proof->before->items[i];
        if (rect_has(proof->inner, cell->at))
            continue;
        const Point drift = drift_of(proof, cell->tag), next = point_plus(cell->at, drift);
        const bool is_in_ring = rect_has(proof->outer, cell->at);
        const Cell *ahead = cells_find(proof->before, next, cell->state);
        if (!never_enters(is_in_ring ? proof->inner : proof->outer, cell->at, drift) ||
            !cells_find(proof->after, point_plus(next, proof->shift), cell->state) ||
            (rect_has(proof->outer, next) && (!ahead || ahead->tag != cell->tag)))
            return false;
        proof->is_running[cell->tag] = true;
        proof->is_fed[cell->tag] |= is_in_ring;
        arrivals += !rect_has(near, next);
    }
    for (size_t i = 0; i < proof->after->count; i++)
        found += !rect_has(near, point_minus(proof->after->items[i].at, proof->shift));
    return arrivals == found;
}

static int128 along(Point direction, Point at)
{
    return (int128)direction.x * at.x + (int128)direction.y * at.y;
}

/* Marks each pair of streams of which the first stays ahead in this direction, out of reach. */
static void mark_parted(const Case *proof, Point direction, bool parted[][MOST_FLEETS])
{
    const size_t count = proof->streams->count;
    int128 rear[MOST_FLEETS], front[MOST_FLEETS];
    for (size_t i = 0; i < count; i++) {
        rear[i] = (int128)1 << 100;
        front[i] = -rear[i];
    }
    for (size_t i = 0; i < proof->before->count; i++) {
        const Cell *cell = &proof->before->items[i];
        if (!rect_has(proof->inner, cell->at)) {
            rear[cell->tag] = MIN(rear[cell->tag], along(direction, cell->at));
            front[cell->tag] = MAX(front[cell->tag], along(direction, cell->at));
        }
    }
    const int128 reach =
        along((Point){MAX(direction.x, -direction.x), MAX(direction.y, -direction.y)},
              (Point){2 * proof->light, 2 * proof->light});
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            /* A stream that is fed keeps one end where it is. */
            int128 flight = along(direction, drift_of(proof, a));
            int128 pursuit = along(direction, drift_of(proof, b));
            flight = proof->is_fed[a] ? MIN(flight, 0) : flight;
            pursuit = proof->is_fed[b] ? MAX(pursuit, 0) : pursuit;
            parted[a][b] |= rear[a] - front[b] > reach && flight >= pursuit;
        }
    }
}

static bool streams_never_meet(const Case *proof)
{
    bool parted[MOST_FLEETS][MOST_FLEETS] = {{false}};
    for (int x = -STEEPEST; x <= STEEPEST; x++)
        for (int y = -STEEPEST; y <= STEEPEST; y++)
            mark_parted(proof, (Point){x, y}, parted);
    for (size_t a = 0; a < proof->streams->count; a++)
        for (size_t b = 0; b < a; b++)
            if (proof->is_running[a] && proof->is_running[b] && !parted[a][b] && !parted[b][a])
                return false;
    return true;
}

static size_t count_in_ring(const Case *proof, const Cells *cells, bool stationary_only)
{
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = &cells->items[i];
        count += rect_has(proof->outer, cell->at) && !rect_has(proof->inner, cell->at) &&
                 (!stationary_only || cell->tag == STATIONARY);
    }
    return count;
}

/*
 * Seen once a period, a gun's stream of unrecognised ships looks like a trail that its leader
 * lays. A real trail is made of things that stay put.
 */
static bool trail_is_real(const Case *proof)
{
    return 2 * count_in_ring(proof, &proof->streams->solid, false) >=
           count_in_ring(proof, proof->before, true);
}

static bool prove_with(Case proof, Point shift, Growth *growth)
{
    proof.shift = shift;
    proof.light = proof.period + point_length(shift);
    if (!draw_boxes(&proof) || !streams_flow(&proof) || !trail_is_real(&proof) ||
        !streams_never_meet(&proof))
        return false;
    *growth = (Growth){rect_grown(proof.inner, proof.light), shift, !proof.is_fed[STATIONARY]};
    return true;
}

/* What no stream explains must be a source on the move, so look for where it has newly come. */
static bool prove_moving(const Case *proof, const Cells *source, Growth *growth)
{
    int guesses = 0;
    for (size_t i = 0; i < proof->after->count && guesses < MOST_SOURCE_GUESSES; i++) {
        const Point shift = point_minus(proof->after->items[i].at, source->items[0].at);
        if (point_length(shift) > proof->period || !cells_hold(proof->after, source, shift) ||
            cells_hold(proof->before, source, shift))
            continue;
        if (prove_with(*proof, shift, growth))
            return true;
        guesses++;
    }
    return false;
}

bool growth_prove(Lab *lab, Cells *before, const Cells *after, uint64_t period, Growth *growth)
{
    Streams streams = streams_guess(lab, before, after, period, false);
    /* Growth with no spaceship in it and nothing astir: perhaps their sparks hid them. */
    if (!streams.has_ships && cells_hold(after, before, (Point){0, 0})) {
        cells_free(&streams.solid);
        streams = streams_guess(lab, before, after, period, true);
    }
    const Case proof = {before, after, &streams, .period = (int64_t)period};
    Cells source = {0};
    for (size_t i = 0; i < before->count; i++)
        if (before->items[i].tag == UNEXPLAINED)
            cells_add(lab, &source, before->items[i]);
    const bool proved = lab_is_working(lab) && after->count > before->count &&
                        (source.count ? prove_moving(&proof, &source, growth)
                                      : prove_with(proof, (Point){0, 0}, growth));
    cells_free(&source);
    cells_free(&streams.solid);
    return proved;
}
