/*
 * How far to leap. With no deadline, all the way. Under one, by a stride that grows until little of
 * the work depends on the leap's length. Such a leap may outlast several calls; each of those still
 * owes some progress, and crawls one generation on its own until the leap overtakes it.
 */
#include "hashlife.h"

enum {
    /* A stride grows while its overhead is over 1/4 of the work, and may shrink when under 1/16. */
    WASTEFUL_SHARE = 4,
    THRIFTY_SHARE = 16,
    /* A leap is given up once it has done this many times the work that it could save. */
    PATIENCE = 32,
    /* A call works on the leap at least this many times as much as on its crawl. */
    LEAP_WORK_PER_CRAWL = 3,
    /* Litter may fill this many slots, or a quarter of the memory if that is less. */
    LITTER_SLOTS = 1 << 21,
};

#define LONGEST_STRIDE (UINT64_C(1) << 60)

/* One call of hashlife_step(). */
typedef struct {
    Hashlife *life;
    const StepLimit *limit;
    uint64_t start, generation, target;
    uint64_t stride;
    /* The time that the call was given, if it has a deadline. */
    Nanoseconds allowance;
} Pace;

static bool is_beyond_limit(const Leap *leap)
{
    return leap->landed && leap->tree.level > QUAD_MAX_LEVEL;
}

/*
 * Whether a shorter leap would do better. Where a pattern has turned chaotic, a long one saves
 * nothing, shows nothing, and once it outgrows memory computes the same things many times over.
 */
static bool is_too_long(const Hashlife *life)
{
    const Leap *leap = &life->leap;
    const uint64_t saving = leap->partial_work + MAX(life->overhead, life->crawl_work);
    return (life->crawled > 1 || leap->collections > 2) && leap->generations > 1 &&
           leap->full_work > PATIENCE * saving;
}

/*
 * Runs a leap and adopts where it lands, unless that is beyond the limit. OUTCOME_FULL if it is
 * too long for the memory.
 */
static Outcome fly(Hashlife *life, Leap *leap, const StepLimit *limit, uint64_t least_work)
{
    for (;;) {
        Outcome outcome = leap_run(leap, &life->store, &life->stepper, limit, least_work);
        if (outcome == OUTCOME_DONE && !is_beyond_limit(leap))
            outcome = hashlife_adopt(life, leap->tree, limit->cancel);
        if (outcome != OUTCOME_FULL || (leap == &life->leap && !leap->landed && is_too_long(life)))
            return outcome;
        leap->collections++;
        outcome = hashlife_collect(life, true, limit->cancel);
        if (outcome != OUTCOME_DONE)
            return outcome;
    }
}

static void lengthen_or_shorten(Pace *pace, Nanoseconds took)
{
    const Hashlife *life = pace->life;
    const uint64_t work = leap_work(&life->leap);
    const bool strained = life->crawled || life->leap.collections > 1;
    if (life->overhead * WASTEFUL_SHARE >= work || (!strained && took < pace->allowance / 4))
        pace->stride = MIN(2 * pace->stride, LONGEST_STRIDE);
    else if (strained && life->overhead * THRIFTY_SHARE < work)
        pace->stride = MAX(pace->stride / 2, 1);
}

/* Drops the leap. The next is at most half as long, and no longer than this one got anywhere. */
static void give_up(Pace *pace, uint64_t reach)
{
    Leap *leap = &pace->life->leap;
    const uint64_t length = MAX(MIN(leap->generations / 2, reach), 1);
    pace->stride = UINT64_C(1) << (63 - __builtin_clzll(length));
    leap->generations = 0;
}

/* False if the next generation cannot be had, which the leap's own failure will then explain. */
static bool crawl(Pace *pace)
{
    Hashlife *life = pace->life;
    const StepLimit limit = {.cancel = pace->limit->cancel};
    leap_begin(&life->crawl, life->tree, life->box, 1);
    const Outcome outcome = fly(life, &life->crawl, &limit, 0);
    life->crawl.generations = 0;
    if (outcome == OUTCOME_STOPPED)
        return true;
    if (outcome != OUTCOME_DONE || is_beyond_limit(&life->crawl)) {
        give_up(pace, 1);
        return false;
    }
    life->crawl_work = leap_work(&life->crawl);
    life->crawled++;
    pace->generation++;
    if (is_too_long(life))
        give_up(pace, life->leap.reach);
    return true;
}

static Outcome go_on_leaping(Pace *pace)
{
    Hashlife *life = pace->life;
    Leap *leap = &life->leap;
    const uint64_t remaining = pace->target - pace->generation;
    if (!leap->generations || leap->generations - life->crawled > remaining) {
        leap_begin(leap, life->tree, life->box, leap_length(MIN(remaining, pace->stride)));
        life->crawled = 0;
    }
    if (pace->generation > pace->start)
        return fly(life, leap, pace->limit, 0);
    /* With one generation to go, a crawl would only race the leap. */
    const uint64_t least_work = leap->generations - life->crawled == 1
                                    ? UINT64_MAX
                                    : leap_work(leap) + LEAP_WORK_PER_CRAWL * life->crawl_work;
    return fly(life, leap, pace->limit, least_work);
}

/* Short steps leave little that is ever wanted again, and that is no reason to take more memory. */
static void sweep_litter(Hashlife *life, const CancelFlag *cancel)
{
    const Store *store = &life->store;
    if (store->capacity < store->most && store->capacity >= MIN(LITTER_SLOTS, store->most / 4) &&
        store->used > store->capacity / 8 * 7 &&
        life->partial_work > MAX(life->full_work, store->capacity / 64))
        hashlife_collect(life, true, cancel);
}

static void land(Pace *pace, Nanoseconds took)
{
    Hashlife *life = pace->life;
    pace->generation += life->leap.generations - life->crawled;
    life->overhead = life->leap.partial_work;
    if (life->leap.generations == pace->stride)
        lengthen_or_shorten(pace, took);
    life->leap.generations = 0;
    life->full_work += life->leap.full_work;
    life->partial_work += life->leap.partial_work;
    sweep_litter(life, pace->limit->cancel);
}

static bool explain_failure(Hashlife *life, Error *error)
{
    life->leap.generations = 0;
    if (is_beyond_limit(&life->leap))
        return error_set(error, "the pattern has reached the coordinate limit, 2^62");
    return hashlife_no_memory(life, error);
}

static bool advance(Pace *pace, Error *error)
{
    Hashlife *life = pace->life;
    const StepLimit *limit = pace->limit;
    Nanoseconds now = limit->deadline ? clock_now() : 0;
    pace->allowance = limit->deadline - now;
    while (pace->generation < pace->target && !cancel_requested(limit->cancel)) {
        if (limit->deadline && now >= limit->deadline && pace->generation > pace->start)
            break;
        const Nanoseconds began = now;
        const Outcome outcome = go_on_leaping(pace);
        now = limit->deadline ? clock_now() : 0;
        if (outcome == OUTCOME_STOPPED) {
            if (pace->generation > pace->start || cancel_requested(limit->cancel) || crawl(pace))
                break;
        } else if (outcome == OUTCOME_DONE && !is_beyond_limit(&life->leap)) {
            land(pace, now - began);
        } else if (life->leap.generations > 1) {
            give_up(pace, outcome == OUTCOME_DONE ? UINT64_MAX : life->leap.reach);
        } else {
            return explain_failure(life, error);
        }
    }
    return true;
}

bool hashlife_step(Backend *backend, uint64_t *generation, uint64_t target, const StepLimit *limit,
                   Error *error)
{
    Hashlife *life = (Hashlife *)backend;
    Pace pace = {.life = life,
                 .limit = limit,
                 .start = *generation,
                 .generation = *generation,
                 .target = target,
                 .stride = limit->deadline ? life->stride : LONGEST_STRIDE};
    const bool advanced = advance(&pace, error);
    if (limit->deadline)
        life->stride = pace.stride;
    *generation = pace.generation;
    return advanced;
}
