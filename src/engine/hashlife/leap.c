/* The recursion at the heart of HashLife: the centre of a node, some generations later. */
#include "leap.h"

#include "tlife/base/bits.h"

enum {
    /* Nodes of this level are four leaves, and are stepped cell by cell. */
    BASE_LEVEL = LEAF_LEVEL + 1,
    /* The most that a node makes between two calls of its own. */
    PHASE_SLOTS = 5 * MAX_PLANES,
    /* A fraction of a millisecond. */
    WORK_BETWEEN_POLLS = 512,
};

_Static_assert(9 * TOP_LEVEL + PHASE_SLOTS + RESIZE_SLOTS < HEADROOM,
               "after a collection, walking down the frames must leave room for new work");

typedef struct {
    Store *store;
    Leap *leap;
    const LeafStepper *stepper;
    const StepLimit *limit;
    uint64_t least_work;
    int until_poll;
    /* Why a result came back UNKNOWN. */
    Outcome outcome;
} Run;

/* The generations for which a node determines its centre. */
static uint64_t full_step(int level)
{
    return UINT64_C(1) << (level - 2);
}

/* Names a step among those of one level; 0 for the full one. */
static uint32_t step_tag(int level, uint64_t generations)
{
    const int zeros = __builtin_ctzll(generations);
    return zeros == level - 2 ? 0 : (uint32_t)(generations >> zeros << 6) | (uint32_t)zeros;
}

static Square recall(const Store *store, Square square, uint32_t tag)
{
    const Node *node = store_node(store, square);
    if (!tag)
        return node->full;
    return node->step_tag == tag || square == EMPTY ? node->partial : UNKNOWN;
}

static void remember(Run *run, Square square, uint32_t tag, Square result)
{
    Node *node = store_node(run->store, square);
    if (tag) {
        node->partial = result;
        node->step_tag = tag & ((1U << STEP_TAG_BITS) - 1);
        run->leap->partial_work++;
    } else {
        node->full = result;
        run->leap->full_work++;
    }
}

static bool must_stop(const Run *run)
{
    const StepLimit *limit = run->limit;
    return cancel_requested(limit->cancel) ||
           (limit->deadline && leap_work(run->leap) >= run->least_work &&
            clock_now() >= limit->deadline);
}

static bool reserve(Run *run, uint32_t slots)
{
    run->outcome = store_reserve(run->store, slots, run->limit->cancel);
    return run->outcome == OUTCOME_DONE;
}

static bool may_go_on(Run *run)
{
    if (--run->until_poll == 0) {
        run->until_poll = WORK_BETWEEN_POLLS;
        if (must_stop(run)) {
            run->outcome = OUTCOME_STOPPED;
            return false;
        }
    }
    return reserve(run, PHASE_SLOTS);
}

/* Starts all the searches before it waits for any, so that their cache misses overlap. */
static inline void join_all(Store *store, const Quartet *quartets, Square *squares, int count)
{
    Probe probes[5];
    for (int i = 0; i < count; i++) {
        probes[i] = store_node_probe(store, quartets[i]);
        __builtin_prefetch(&store->index[probes[i].place]);
    }
    for (int i = 0; i < count; i++)
        squares[i] = store_join_at(store, quartets[i], probes[i]);
}

/* The nine squares of half its side that overlap in a node, in reading order. */
static void find_nine(Store *store, Square square, Square nine[9])
{
    const Quartet corners = store_node(store, square)->children;
    const Square *nw = store_node(store, corners.at[QUAD_NW])->children.at;
    const Square *ne = store_node(store, corners.at[QUAD_NE])->children.at;
    const Square *sw = store_node(store, corners.at[QUAD_SW])->children.at;
    const Square *se = store_node(store, corners.at[QUAD_SE])->children.at;
    const Quartet quartets[5] = {
        {{nw[QUAD_NE], ne[QUAD_NW], nw[QUAD_SE], ne[QUAD_SW]}},
        {{nw[QUAD_SW], nw[QUAD_SE], sw[QUAD_NW], sw[QUAD_NE]}},
        {{nw[QUAD_SE], ne[QUAD_SW], sw[QUAD_NE], se[QUAD_NW]}},
        {{ne[QUAD_SW], ne[QUAD_SE], se[QUAD_NW], se[QUAD_NE]}},
        {{sw[QUAD_NE], se[QUAD_NW], sw[QUAD_SE], se[QUAD_SW]}},
    };
    Square between[5];
    join_all(store, quartets, between, 5);
    const Square all[9] = {
        corners.at[QUAD_NW], between[0], corners.at[QUAD_NE], //
        between[1],          between[2], between[3],          //
        corners.at[QUAD_SW], between[4], corners.at[QUAD_SE],
    };
    memcpy(nine, all, sizeof all);
}

static Square compute(Run *run, Square square, int level, uint64_t generations);

/* Fills in the results that are UNKNOWN. */
static inline bool advance_all(Run *run, const Square *squares, Square *results, int count,
                               int level, uint64_t generations)
{
    const uint32_t tag = step_tag(level, generations);
    for (int i = 0; i < count; i++) {
        if (results[i] != UNKNOWN)
            continue;
        Square result = recall(run->store, squares[i], tag);
        if (result == UNKNOWN) {
            result = compute(run, squares[i], level, generations);
            if (result == UNKNOWN)
                return false;
            remember(run, squares[i], tag, result);
        }
        results[i] = result;
    }
    return true;
}

/* The first nine results go as far as they can, and the last four the rest of the way. */
static Square compute_from_parts(Run *run, Frame *frame, int level)
{
    Store *store = run->store;
    const uint64_t first = MIN(frame->generations, full_step(level - 1));
    const uint64_t rest = frame->generations - first;
    Square squares[9];
    Square *nine = frame->results;
    Square *four = frame->results + 9;

    find_nine(store, frame->node, squares);
    if (!advance_all(run, squares, nine, 9, level - 1, first) || !reserve(run, PHASE_SLOTS))
        return UNKNOWN;
    const Quartet quartets[4] = {
        {{nine[0], nine[1], nine[3], nine[4]}},
        {{nine[1], nine[2], nine[4], nine[5]}},
        {{nine[3], nine[4], nine[6], nine[7]}},
        {{nine[4], nine[5], nine[7], nine[8]}},
    };
    if (rest) {
        join_all(store, quartets, squares, 4);
        if (!advance_all(run, squares, four, 4, level - 1, rest) || !reserve(run, 1))
            return UNKNOWN;
    } else {
        for (int i = 0; i < 4; i++)
            four[i] = tree_centre(store, quartets[i], level - 2);
    }
    return store_join(store, (Quartet){{four[0], four[1], four[2], four[3]}});
}

static Square compute_from_cells(Run *run, Square square, int generations)
{
    Store *store = run->store;
    const Bitmap *leaves[4];
    for (int quadrant = 0; quadrant < 4; quadrant++)
        leaves[quadrant] = store_bitmaps(store, store_node(store, square)->children.at[quadrant]);
    Bitmap centre[MAX_PLANES];
    run->stepper->step(&run->stepper->circuit, leaves, generations, centre);
    return store_leaf(store, centre);
}

static Square compute(Run *run, Square square, int level, uint64_t generations)
{
    if (!may_go_on(run))
        return UNKNOWN;
    if (level == BASE_LEVEL)
        return compute_from_cells(run, square, (int)generations);

    Frame *frame = &run->leap->frames[level];
    if (frame->node != square || frame->generations != generations) {
        frame->node = square;
        frame->generations = generations;
        memset(frame->results, 0xFF, sizeof frame->results);
    }
    const Square result = compute_from_parts(run, frame, level);
    if (result != UNKNOWN) {
        frame->node = EMPTY;
        if (result != EMPTY)
            run->leap->reach = MAX(run->leap->reach, generations);
    }
    return result;
}

uint64_t leap_length(uint64_t generations)
{
    const int excess = bit_width(generations) - LEAP_PRECISION;
    return excess > 0 ? generations >> excess << excess : generations;
}

void leap_begin(Leap *leap, Tree tree, Rect box, uint64_t generations)
{
    /* Cells spread no faster than one a generation, and must end in the centre. */
    const int64_t radius = MAX(MAX(-box.left, -box.top), MAX(box.right, box.bottom));
    int level = tree.level + 1;
    while (full_step(level) < (uint64_t)radius + generations)
        level++;
    leap->tree = tree;
    leap->landed = false;
    leap->generations = generations;
    leap->level = level;
    leap->full_work = leap->partial_work = leap->reach = leap->collections = 0;
    for (int i = 0; i <= level; i++)
        leap->frames[i].node = EMPTY;
}

Outcome leap_run(Leap *leap, Store *store, const LeafStepper *stepper, const StepLimit *limit,
                 uint64_t least_work)
{
    Run run = {store, leap, stepper, limit, least_work, WORK_BETWEEN_POLLS, OUTCOME_DONE};
    if (!leap->landed) {
        if (!reserve(&run, RESIZE_SLOTS))
            return run.outcome;
        leap->tree = tree_resized(store, leap->tree, leap->level);
        Square centre = UNKNOWN;
        if (!advance_all(&run, &leap->tree.root, &centre, 1, leap->level, leap->generations))
            return run.outcome;
        leap->tree = (Tree){centre, leap->level - 1};
        leap->landed = true;
    }
    if (reserve(&run, RESIZE_SLOTS))
        leap->tree = tree_trimmed(store, leap->tree);
    return run.outcome;
}

size_t leap_roots(Leap *leap, Square *roots[LEAP_ROOTS])
{
    if (!leap->generations)
        return 0;
    size_t count = 0;
    roots[count++] = &leap->tree.root;
    for (int level = 0; level <= leap->level && !leap->landed; level++) {
        Frame *frame = &leap->frames[level];
        if (frame->node == EMPTY)
            continue;
        roots[count++] = &frame->node;
        for (int i = 0; i < FRAME_RESULTS; i++)
            roots[count++] = &frame->results[i];
    }
    return count;
}
