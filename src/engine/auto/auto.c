/*
 * Runs the plane on tiles or on HashLife, and moves the cells when the ledger changes turns.
 *
 * Until the first step, and between the two, the cells rest in a Pattern. An engine that is never
 * stepped sets up nothing, and only one algorithm holds memory at a time.
 */
#include "../backend.h"
#include "../tiles/footprint.h"
#include "ledger.h"

#include "tlife/base/memory.h"

#include <stdlib.h>

enum {
    /* On shorter steps HashLife has nothing to skip. */
    SHORTEST_TRIAL_STEP = 32,
    /* Fewer cells or blocks than these need no thought before they go into tiles. */
    FEW_CELLS = 4096,
    FEW_BLOCKS = 1024,
    /* A pattern is regular if it uses each stored block this many times. */
    REGULAR_REPEATS = 8,
};

typedef struct {
    Backend backend;
    BackendSetup setup;
    Ledger ledger;
    /* One of these is NULL. The runner is of the ledger's kind. */
    Backend *runner;
    Pattern *resting;
    /* No less than what `resting` takes, or else the limit, which has it measured afresh. */
    uint64_t resting_bytes;
    /* Tiles ran out of memory with twice this population; 0 if they never did. */
    Population too_many;
} Auto;

static bool on_hashlife(const Auto *self)
{
    return self->ledger.kind == ENGINE_HASHLIFE;
}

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

/* The ledger needs it only in a trial, which is when it costs nothing. */
static Population trial_population(Auto *self)
{
    return on_hashlife(self) ? auto_population(&self->backend) : 0;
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
    if (!tiles_footprint(cells, rule_states(self->setup.rule), &footprint))
        return SMALL_LOSS;
    const bool regular =
        footprint.blocks > FEW_BLOCKS && footprint.blocks > REGULAR_REPEATS * footprint.distinct;
    return regular || !fits_tiles(self, &footprint) ? ledger_head_start(footprint.blocks) : 0;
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
        ledger_begin_trial(&self->ledger, SMALL_LOSS);
    return started;
}

/* Tiles are not asked to hold what would rather start on HashLife, nor what they have refused. */
static bool store(Auto *self, const Pattern *cells, Rect area, bool suits_tiles, Error *error)
{
    Backend *runner = self->runner;
    if (runner && on_hashlife(self))
        return runner->type->put(runner, cells, area, error);
    return (runner && suits_tiles && runner->type->put(runner, cells, area, error)) ||
           put_to_rest(self, cells, area, error);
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
    if (!stored)
        return false;
    if (replaces_all) {
        const bool stays = self->runner && on_hashlife(self);
        self->ledger = ledger_open();
        self->too_many = 0;
        if (stays)
            ledger_begin_trial(&self->ledger, SMALL_LOSS);
    }
    ledger_note_edit(&self->ledger, trial_population(self));
    if (credit)
        ledger_begin_trial(&self->ledger, credit);
    return true;
}

static bool leave_tiles(Auto *self, Nanoseconds credit)
{
    Error ignored;
    Pattern *cells = auto_take(&self->backend, RECT_ALL, &ignored);
    if (!cells)
        return false;
    rest(self, cells);
    ledger_begin_trial(&self->ledger, credit);
    return true;
}

/* Stays, and returns false, if the cells would not fit in tiles or take too long to get there. */
static bool leave_hashlife(Auto *self, bool however_long)
{
    if (self->too_many && auto_population(&self->backend) >= self->too_many)
        return false;
    Error ignored;
    Footprint footprint;
    Pattern *cells = auto_take(&self->backend, RECT_ALL, &ignored);
    if (!cells || !tiles_footprint(cells, rule_states(self->setup.rule), &footprint) ||
        !fits_tiles(self, &footprint) ||
        !(however_long || ledger_affords_expanding(&self->ledger, footprint.blocks))) {
        pattern_release(cells);
        return false;
    }
    rest(self, cells);
    ledger_end_trial(&self->ledger);
    return true;
}

static void end_turn(Auto *self, uint64_t asked, uint64_t left)
{
    if (on_hashlife(self)) {
        if (!leave_hashlife(self, false))
            ledger_extend_trial(&self->ledger);
        return;
    }
    const Nanoseconds credit =
        ledger_review_stint(&self->ledger, auto_population(&self->backend), asked, left);
    if (credit)
        leave_tiles(self, credit);
}

/* After one algorithm has run out of memory, turns to the other if that could do better. */
static bool fall_back(Auto *self)
{
    if (on_hashlife(self))
        return leave_hashlife(self, true);
    self->too_many = MAX(auto_population(&self->backend) / 2, 1);
    return leave_tiles(self, SMALL_LOSS);
}

/* Runs until the turn is over, at the latest. */
static bool run_timed(Auto *self, uint64_t *generation, uint64_t target, StepLimit limit,
                      Error *error)
{
    const Nanoseconds due = clock_now() + ledger_time_left(&self->ledger);
    limit.deadline = limit.deadline ? MIN(limit.deadline, due) : due;
    const uint64_t from = *generation;
    const Nanoseconds start = clock_thread_cpu_time();
    const bool ok = self->runner->type->step(self->runner, generation, target, &limit, error);
    ledger_record(&self->ledger, clock_thread_cpu_time() - start, *generation - from,
                  trial_population(self));
    return ok;
}

/* Some more of a step of `asked` generations, on whichever should have it. */
static bool run_slice(Auto *self, uint64_t *generation, uint64_t target, uint64_t asked,
                      const StepLimit *limit, Error *error)
{
    const bool is_short = asked < SHORTEST_TRIAL_STEP;
    if (ledger_turn_is_over(&self->ledger) && (on_hashlife(self) || !is_short))
        end_turn(self, asked, target - *generation);
    if (!self->runner && !start_runner(self, self->ledger.kind, self->resting, error))
        return false;
    if (is_short && !on_hashlife(self))
        return self->runner->type->step(self->runner, generation, target, limit, error);
    return run_timed(self, generation, target, *limit, error);
}

static bool auto_step(Backend *backend, uint64_t *generation, uint64_t target,
                      const StepLimit *limit, Error *error)
{
    Auto *self = (Auto *)backend;
    const uint64_t from = *generation;
    int failures = 0;
    while (*generation < target && !cancel_requested(limit->cancel)) {
        failures =
            run_slice(self, generation, target, target - from, limit, error) ? 0 : failures + 1;
        if (failures && (failures > 1 || error->kind != ERROR_NO_MEMORY || !fall_back(self)))
            return false;
        if (*generation > from && step_limit_reached(limit))
            break;
    }
    return true;
}

static EngineKind auto_running(const Backend *backend)
{
    return ((const Auto *)backend)->ledger.kind;
}

static void auto_destroy(Backend *backend)
{
    rest((Auto *)backend, NULL);
    free(backend);
}

static bool auto_accepts(const Rule *rule, const Boundary *boundary, Error *reason)
{
    return tiles_backend.accepts(rule, boundary, reason) &&
           hashlife_backend.accepts(rule, boundary, reason);
}

static Backend *auto_create(const BackendSetup *setup, Error *error)
{
    Auto *self = memory_new(sizeof *self, error);
    if (!self)
        return NULL;
    *self = (Auto){.backend = {&auto_backend},
                   .setup = *setup,
                   .ledger = ledger_open(),
                   .resting = pattern_empty()};
    return &self->backend;
}

const BackendType auto_backend = {
    .kind = ENGINE_AUTO,
    .running = auto_running,
    .accepts = auto_accepts,
    .create = auto_create,
    .destroy = auto_destroy,
    .put = auto_put,
    .take = auto_take,
    .step = auto_step,
    .population = auto_population,
    .box = auto_box,
    .sample = auto_sample,
};
