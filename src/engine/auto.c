/*
 * Runs the plane on tiles or on HashLife, whichever proves faster.
 *
 * What tiles cost is steady and easy to measure. What HashLife costs cannot be foretold: it starts
 * slowly, and then is either far faster or far slower. So tiles run for a stint, and if much work
 * is left, HashLife gets a trial, with a credit of time that is a small share of the stint. It pays
 * for the time it takes and earns the time that tiles would have taken, and it runs for as long as
 * it is in credit. Savings are capped, so that past success cannot excuse a long failure. A failed
 * trial doubles the next stint, and so the next credit: a pattern that needs a long warm-up gets
 * it in the end, while chaos loses only that small share. The accounts outlast a call.
 *
 * Until the first step, and between the two, the cells rest in a Pattern. An engine that is never
 * stepped sets up nothing, and only one algorithm holds memory at a time.
 */
#include "backend.h"
#include "tiles/footprint.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    /* On shorter steps HashLife has nothing to skip. */
    SHORTEST_TRIAL_STEP = 32,
    /* A stint is at least this many times as long as what a trial is likely to waste. */
    STINT_PER_TRIAL = 10,
    /* Fewer cells than this are never too many for tiles. */
    FEW_CELLS = 4096,
};

#define FIRST_STINT (MILLISECOND / 2)
/* A loss that nobody notices, which may be risked for a large gain. */
#define SMALL_LOSS (100 * MILLISECOND)
#define LONGEST_HEAD_START (2 * SECOND)
/* Rough figures, in nanoseconds: the least that tiles take to step a cell, and moving cells. */
#define STEP_PER_CELL 0.05
#define MOVE_PER_CELL 4.0
#define MOVE_PER_BLOCK 2000.0

typedef struct {
    Backend backend;
    BackendSetup setup;
    /* What runs, or will run next. */
    EngineKind kind;
    /* One of these is NULL. */
    Backend *runner;
    Pattern *resting;
    /* No less than what `resting` takes, or else the limit, which has it measured afresh. */
    uint64_t resting_bytes;

    /* The time and the generations since this stint or trial began. */
    Nanoseconds spent;
    uint64_t generations;
    Nanoseconds stint;
    /* HashLife's account, and what it was opened with. */
    Nanoseconds credit, first_credit;
    /* The nanoseconds that tiles last took for a generation, and of how many cells. */
    double tiles_cost, tiles_population;
    /* Tiles ran out of memory with twice this population; 0 if they never did. */
    Population too_many;
} Auto;

static Population auto_population(Backend *backend)
{
    Auto *self = (Auto *)backend;
    return self->runner ? self->runner->type->population(self->runner)
                        : pattern_population(self->resting);
}

static Rect auto_box(Backend *backend)
{
    Auto *self = (Auto *)backend;
    return self->runner ? self->runner->type->box(self->runner) : pattern_box(self->resting);
}

static void auto_sample(Backend *backend, Sample *sample)
{
    Auto *self = (Auto *)backend;
    if (self->runner)
        self->runner->type->sample(self->runner, sample);
    else
        pattern_sample(self->resting, sample);
}

static Pattern *auto_take(Backend *backend, Rect area, Error *error)
{
    Auto *self = (Auto *)backend;
    if (self->runner)
        return self->runner->type->take(self->runner, area, error);
    Pattern *cells = pattern_inside(self->resting, area);
    if (!cells)
        error_no_memory(error);
    return cells;
}

/* Takes over `cells`, which are all there are, in place of whatever held them. */
static void rest(Auto *self, Pattern *cells)
{
    if (self->runner)
        self->runner->type->destroy(self->runner);
    self->runner = NULL;
    pattern_replace(&self->resting, cells);
    self->resting_bytes = self->setup.memory;
}

/* Has `kind` hold `cells`, in place of whatever there was. */
static bool start_runner(Auto *self, EngineKind kind, const Pattern *cells, Error *error)
{
    const BackendType *type = kind == ENGINE_TILES ? &tiles_backend : &hashlife_backend;
    Backend *runner = type->create(&self->setup, error);
    if (!runner)
        return false;
    if (!type->put(runner, cells, RECT_ALL, error)) {
        type->destroy(runner);
        return false;
    }
    rest(self, NULL);
    self->runner = runner;
    return true;
}

static void begin_stint(Auto *self, Nanoseconds length)
{
    self->kind = ENGINE_TILES;
    self->spent = 0, self->generations = 0;
    self->stint = length;
}

static void begin_trial(Auto *self, Nanoseconds credit)
{
    self->kind = ENGINE_HASHLIFE;
    self->spent = 0, self->generations = 0;
    self->credit = self->first_credit = MAX(credit, 1);
}

static Nanoseconds nanoseconds(double time)
{
    return (Nanoseconds)MIN(time, 1e17);
}

static bool fits_tiles(const Auto *self, const Footprint *footprint)
{
    return footprint->bytes <= (double)self->setup.memory;
}

/* The credit for HashLife to start with if `cells` are too many or too regular for tiles, or 0. */
static Nanoseconds head_start(const Auto *self, const Pattern *cells)
{
    Footprint footprint;
    if (pattern_population(cells) < FEW_CELLS)
        return 0;
    if (!tiles_footprint(cells, self->setup.rule.states, &footprint))
        return SMALL_LOSS;
    const bool regular = footprint.blocks > 1024 && footprint.blocks > 8 * footprint.distinct;
    if (!regular && fits_tiles(self, &footprint))
        return 0;
    return MIN(nanoseconds(footprint.blocks * MOVE_PER_BLOCK), LONGEST_HEAD_START);
}

static bool put_to_rest(Auto *self, const Pattern *cells, Rect area, Error *error)
{
    Pattern *before = auto_take(&self->backend, RECT_ALL, error);
    Pattern *after = pattern_patched(before, cells, area);
    pattern_release(before);
    if (!after)
        return error_no_memory(error);
    uint64_t bytes = self->resting_bytes + pattern_bytes(cells);
    if (bytes > self->setup.memory)
        bytes = pattern_bytes(after);
    if (bytes <= self->setup.memory || pattern_is_empty(cells)) {
        rest(self, after);
        self->resting_bytes = bytes;
        return true;
    }
    /* Only HashLife, which finds all that repeats, might hold them in less. */
    const bool started = start_runner(self, ENGINE_HASHLIFE, after, error);
    pattern_release(after);
    if (started)
        begin_trial(self, SMALL_LOSS);
    return started;
}

/* Tiles are not asked to hold what would rather start on HashLife, nor what they have refused. */
static bool store(Auto *self, const Pattern *cells, Rect area, bool suits_tiles, Error *error)
{
    Backend *runner = self->runner;
    if (runner && self->kind == ENGINE_HASHLIFE)
        return runner->type->put(runner, cells, area, error);
    return (runner && suits_tiles && runner->type->put(runner, cells, area, error)) ||
           put_to_rest(self, cells, area, error);
}

/* An edit may change everything, so what either algorithm has earned counts for little after it. */
static void reopen_accounts(Auto *self, Nanoseconds credit, bool replaced_all)
{
    self->stint = FIRST_STINT;
    if (replaced_all) {
        self->tiles_cost = self->tiles_population = 0;
        self->too_many = 0;
    }
    if (credit) {
        begin_trial(self, credit);
    } else if (self->kind == ENGINE_TILES || (replaced_all && !self->runner)) {
        begin_stint(self, FIRST_STINT);
    } else {
        const double moving = (double)auto_population(&self->backend) * MOVE_PER_CELL;
        self->credit = MIN(self->credit, SMALL_LOSS + nanoseconds(STINT_PER_TRIAL * moving));
        self->first_credit = MIN(self->first_credit, SMALL_LOSS);
    }
}

static bool auto_put(Backend *backend, const Pattern *cells, Rect area, Error *error)
{
    Auto *self = (Auto *)backend;
    Pattern *inside = pattern_inside(cells, area);
    if (!inside)
        return error_no_memory(error);
    const bool replaces_all = rect_contains(area, self->runner ? RECT_ALL : auto_box(backend));
    const Nanoseconds credit = head_start(self, inside);
    const bool stored = store(self, inside, area, !credit, error);
    pattern_release(inside);
    if (stored)
        reopen_accounts(self, credit, replaces_all);
    return stored;
}

static bool leave_tiles(Auto *self, Nanoseconds credit, Error *error)
{
    Pattern *cells = auto_take(&self->backend, RECT_ALL, error);
    if (!cells)
        return false;
    rest(self, cells);
    begin_trial(self, credit);
    return true;
}

/* Stays, and returns false, if the cells would not fit in tiles or take too long to get there. */
static bool leave_hashlife(Auto *self, Nanoseconds time_allowed)
{
    if (self->too_many && auto_population(&self->backend) >= self->too_many)
        return false;
    Error ignored;
    Footprint footprint;
    Pattern *cells = auto_take(&self->backend, RECT_ALL, &ignored);
    if (!cells || !tiles_footprint(cells, self->setup.rule.states, &footprint) ||
        !fits_tiles(self, &footprint) || footprint.blocks * MOVE_PER_BLOCK > (double)time_allowed) {
        pattern_release(cells);
        return false;
    }
    rest(self, cells);
    const Nanoseconds lost = self->first_credit - self->credit;
    begin_stint(self, nanoseconds(MAX(2.0 * (double)self->stint, STINT_PER_TRIAL * (double)lost)));
    return true;
}

/* At the end of a stint. `left` generations remain of a step of `asked`. */
static void review_stint(Auto *self, uint64_t asked, uint64_t left)
{
    if (self->spent < self->stint || !self->generations)
        return;
    const double spent = (double)self->spent;
    self->tiles_cost = spent / (double)self->generations;
    self->tiles_population = (double)auto_population(&self->backend);

    /* A caller that has been stepping for a while is likely to go on for as long again. */
    const double ahead = asked > self->generations ? self->tiles_cost * (double)left : spent;
    const double moving = self->tiles_population * MOVE_PER_CELL;
    const double gamble = MIN(MIN(ahead / 64, 8 * spent), (double)SMALL_LOSS);
    const double credit = MAX(MIN(spent, ahead) / STINT_PER_TRIAL, gamble);
    Error ignored;
    if (asked < SHORTEST_TRIAL_STEP || credit < moving || spent < moving ||
        !leave_tiles(self, nanoseconds(credit), &ignored))
        begin_stint(self, MIN(2 * self->stint, MAX(self->stint, nanoseconds(20 * moving))));
}

/* Errs low, because a needless return to tiles corrects the figure and a needless stay does not. */
static double tiles_cost_now(Auto *self)
{
    const double population = (double)auto_population(&self->backend);
    if (population < self->tiles_population)
        return self->tiles_cost * population / self->tiles_population;
    return self->tiles_cost + (population - self->tiles_population) * STEP_PER_CELL;
}

static void charge(Auto *self, Nanoseconds time, uint64_t generations)
{
    const Nanoseconds earned = nanoseconds(tiles_cost_now(self) * (double)generations);
    const Nanoseconds cap = MAX(MAX(self->first_credit, SMALL_LOSS), self->spent / 2);
    self->credit = MIN(self->credit + earned - time, cap);
}

static void review_trial(Auto *self)
{
    if (self->credit <= MIN(self->first_credit / 16, MILLISECOND) &&
        !leave_hashlife(self, MAX(4 * self->spent, SMALL_LOSS)))
        self->credit = MAX(self->spent, SMALL_LOSS);
}

/* After one algorithm has run out of memory, turns to the other if that could do better. */
static bool fall_back(Auto *self)
{
    Error ignored;
    if (self->kind == ENGINE_HASHLIFE)
        return leave_hashlife(self, NEVER);
    self->too_many = MAX(auto_population(&self->backend) / 2, 1);
    return leave_tiles(self, SMALL_LOSS, &ignored);
}

/* Runs until the next review is due, at the latest. */
static bool run_slice(Auto *self, uint64_t *generation, uint64_t target, StepLimit limit,
                      Error *error)
{
    if (!self->runner && !start_runner(self, self->kind, self->resting, error))
        return false;
    const Nanoseconds start = clock_now();
    const Nanoseconds due =
        start + (self->kind == ENGINE_TILES ? MAX(self->stint - self->spent, 0) : self->credit);
    limit.deadline = limit.deadline ? MIN(limit.deadline, due) : due;
    const uint64_t from = *generation;
    const bool ok = self->runner->type->step(self->runner, generation, target, &limit, error);
    const Nanoseconds time = clock_now() - start;
    self->spent += time;
    self->generations += *generation - from;
    if (ok && self->kind == ENGINE_HASHLIFE)
        charge(self, time, *generation - from);
    return ok;
}

static bool auto_step(Backend *backend, uint64_t *generation, uint64_t target,
                      const StepLimit *limit, Error *error)
{
    Auto *self = (Auto *)backend;
    const uint64_t from = *generation;
    int failures = 0;
    while (*generation < target && !cancel_raised(limit->cancel)) {
        if (self->kind == ENGINE_TILES)
            review_stint(self, target - from, target - *generation);
        else
            review_trial(self);
        failures = run_slice(self, generation, target, *limit, error) ? 0 : failures + 1;
        if (failures && (failures > 1 || error->kind != ERROR_NO_MEMORY || !fall_back(self)))
            return false;
        if (*generation > from && step_limit_reached(limit))
            break;
    }
    return true;
}

static EngineKind auto_running(const Backend *backend)
{
    return ((const Auto *)backend)->kind;
}

static void auto_destroy(Backend *backend)
{
    rest((Auto *)backend, NULL);
    free(backend);
}

static Backend *auto_create(const BackendSetup *setup, Error *error)
{
    Auto *self = memory_alloc(1, sizeof *self);
    if (!self) {
        error_no_memory(error);
        return NULL;
    }
    *self = (Auto){.backend = {&auto_backend}, .setup = *setup, .resting = pattern_empty()};
    begin_stint(self, FIRST_STINT);
    return &self->backend;
}

const BackendType auto_backend = {
    .running = auto_running,
    .create = auto_create,
    .destroy = auto_destroy,
    .put = auto_put,
    .take = auto_take,
    .step = auto_step,
    .population = auto_population,
    .box = auto_box,
    .sample = auto_sample,
};
