/*
 * Measures a periodic object. Its symmetry and its mod need only a few phases, so they come first.
 * All the rest comes from what changes between one phase and the next, over a whole period.
 */
#include "tlife/identify/measures.h"

#include "congruence.h"
#include "rotor.h"
#include "tlife/base/bit_count.h"
#include "tlife/base/memory.h"
#include "used_blocks.h"

#include <stdlib.h>

/* How long the engine runs before the deadline is checked. */
#define STEP_SLICE (10 * MILLISECOND)
/* How long the phases are timed before it is judged whether they can all be run in time. */
#define TRIAL_TIME (100 * MILLISECOND)

typedef struct {
    const MeasureRequest *request;
    const Document *document;
    MeasureLimit limit;
    Error *error;
    /* The rule's table, or NULL if it is of another family. */
    const Rule3x3 *table;
    bool is_hexagonal, is_oscillator;
    /* Whether an infinite background flashes on and off, so that no count of changes is finite. */
    bool strobes;

    /* The transforms that leave each phase so far unchanged, or none if symmetry does not apply. */
    TransformSet symmetries;
    /* Whether the rule gives every phase the symmetries of the first. */
    bool keeps_symmetries;
    uint64_t mod;

    /* The phase that the changes being visited start from, and the cells that they lead to. */
    uint64_t phase;
    const Phase *cells;
    Population changes;
    Rect envelope;
    RotorLog rotor;
    /* The 3x3 blocks of stored cells that occur at even and at odd generations. */
    bool is_used[2][BLOCK_COUNT];
} Measurement;

/* Whether cells in `box` behave as they would on the plane, and can be rotated and reflected. */
static bool is_clear_of_edges(const Measurement *self, Rect box)
{
    return box_is_comparable(box) &&
           rect_contains(boundary_rect(&self->document->boundary),
                         rect_grown(box, rule_range(self->document->rule)));
}

/* Runs the engine to `phase`, and stores its cells, or NULL if the limit is reached first. */
static bool run_to(Measurement *self, uint64_t phase, Pattern **cells)
{
    const MeasureRequest *request = self->request;
    const uint64_t target = self->document->generation + phase;
    *cells = NULL;
    for (uint64_t now; (now = engine_generation(request->engine)) < target;) {
        const bool is_long = request->deadline && target - now > 1;
        const StepLimit slice = {request->cancel, is_long ? clock_now() + STEP_SLICE : 0};
        if (!measure_can_continue(&self->limit, is_long ? UINT64_MAX : 0))
            return true;
        if (!engine_step(request->engine, target - now, &slice, self->error))
            return false;
    }
    *cells = engine_get_cells(request->engine, RECT_ALL, self->error);
    return *cells != NULL;
}

static bool restart(Measurement *self)
{
    return engine_restart(self->request->engine, self->document->cells, self->document->generation,
                          self->error);
}

/* The mod is the period divided by the order of some rotation or reflection. */
static bool find_mod(Measurement *self)
{
    static const uint64_t orders[] = {6, 4, 3, 2};
    const uint64_t period = self->request->period;
    bool has_started = false;
    for (size_t i = 0; i < LENGTH(orders); i++) {
        const uint64_t phase = period / orders[i];
        if (period % orders[i] || (self->is_hexagonal ? 6 : 4) % orders[i] ||
            (self->strobes && phase % 2))
            continue;
        Pattern *cells;
        if ((!has_started && !restart(self)) || !run_to(self, phase, &cells))
            return false;
        has_started = true;
        const bool is_congruent =
            cells && transforms_between(self->document->cells, cells, self->is_hexagonal,
                                        all_transforms(self->is_hexagonal), &self->limit);
        pattern_release(cells);
        if (!measure_can_continue(&self->limit, 0))
            return true;
        if (is_congruent) {
            self->mod = phase;
            return true;
        }
    }
    self->mod = period;
    return true;
}

static void narrow_symmetries(Measurement *self, const Pattern *cells)
{
    self->symmetries =
        transforms_between(cells, cells, self->is_hexagonal, self->symmetries, &self->limit);
    if (!measure_can_continue(&self->limit, 0))
        self->symmetries = 0;
}

static bool add_used_blocks(void *context, const BlockChange *change)
{
    Measurement *self = context;
    const uint64_t generation = engine_generation(self->request->engine);
    used_blocks_add(self->is_used[generation % 2], self->cells, &self->document->boundary, change);
    return true;
}

static bool add_change(void *context, const BlockChange *change)
{
    Measurement *self = context;
    uint64_t count = 0;
    for (uint64_t rows = change->rows; rows; rows &= rows - 1)
        count += bit_count(change->cells[__builtin_ctzll(rows)]);
    self->changes += count;
    if (self->table)
        add_used_blocks(self, change);
    return measure_can_continue(&self->limit, count) &&
           (!self->is_oscillator || rotor_log_add(&self->rotor, self->phase, change));
}

/* Takes in the phase that the engine is at. `before` is NULL for the first. */
static void add_phase(Measurement *self, const Phase *before, const Phase *phase)
{
    const Pattern *cells = phase->cells;
    self->cells = phase;
    self->envelope = rect_union(self->envelope, pattern_box(cells));
    if (before && !self->strobes)
        each_block_change(before, phase, &self->limit, add_change, self);
    else if (self->table)
        each_block_change(&(Phase){0}, phase, &self->limit, add_used_blocks, self);

    if (!is_clear_of_edges(self, pattern_box(cells))) {
        self->symmetries = 0;
        self->mod = 0;
    } else if (before && !self->keeps_symmetries && self->symmetries > ONLY_IDENTITY) {
        narrow_symmetries(self, cells);
    }
}

/* Whether the phases so far, which began at `start`, show that the rest would take far too long. */
static bool would_miss_deadline(const Measurement *self, Nanoseconds start)
{
    const MeasureRequest *request = self->request;
    /* Asking only at powers of two keeps the clock out of the loop. */
    if (!request->deadline || self->phase < 4 || self->phase & (self->phase - 1))
        return false;
    const Nanoseconds spent = clock_thread_cpu_time() - start;
    return spent > TRIAL_TIME && (double)spent / (double)self->phase * (double)request->period >
                                     2 * (double)(request->deadline - start);
}

/* Runs one period, or as much as there is time for. `self->phase` tells how far it got. */
static bool run_phases(Measurement *self)
{
    const Nanoseconds start = self->request->deadline ? clock_thread_cpu_time() : 0;
    if (!restart(self))
        return false;
    /* The even and the odd phases take turns in these. */
    Phase phases[2] = {{0}};
    if (phase_set(&phases[0], pattern_retain(self->document->cells), &self->limit))
        add_phase(self, NULL, &phases[0]);
    bool ok = true;
    while (self->phase < self->request->period && measure_can_continue(&self->limit, 0) &&
           !would_miss_deadline(self, start)) {
        Phase *before = &phases[self->phase % 2], *after = &phases[1 - self->phase % 2];
        Pattern *next;
        ok = run_to(self, self->phase + 1, &next);
        if (!next || !phase_set(after, next, &self->limit))
            break;
        add_phase(self, before, after);
        self->phase += measure_can_continue(&self->limit, 0);
    }
    self->cells = NULL;
    phase_free(&phases[0]);
    phase_free(&phases[1]);
    return ok;
}

static RuleBounds rules_that_agree(const Measurement *self)
{
    enum { ALL_ALIVE = BLOCK_COUNT - 1 };
    const Document *document = self->document;
    const bool is_stored_inverted = rule_has_b0(document->rule) &&
                                    !boundary_runs_b0_directly(&document->boundary, document->rule);
    /* B0 decides how cells are stored, so it stays even if no cell is without live neighbours. */
    bool is_fixed[BLOCK_COUNT] = {[0] = true, [ALL_ALIVE] = is_stored_inverted};
    for (int parity = 0; parity < 2; parity++) {
        const unsigned inversion = is_stored_inverted && (parity || !self->strobes) ? ALL_ALIVE : 0;
        for (unsigned block = 0; block < BLOCK_COUNT; block++)
            is_fixed[block ^ inversion] |= self->is_used[parity][block];
    }
    return rule_bounds_around(self->table, is_fixed);
}

static void store_results(Measurement *self, Measures *measures)
{
    const uint64_t period = self->request->period;
    const bool is_whole = self->phase == period;
    /* On a grid, a phase that was not run may reach an edge. */
    if (is_whole || self->document->boundary.kind == BOUNDARY_PLANE) {
        measures->mod = self->mod;
        if (self->symmetries && (is_whole || self->keeps_symmetries))
            measures->symmetry =
                symmetry_group_name(self->symmetries, self->document->cells, self->is_hexagonal);
    }
    if (!is_whole)
        return;
    measures->has_whole_period = true;
    measures->has_heat = !self->strobes;
    measures->heat = (double)self->changes / (double)period;
    measures->has_rules = self->table != NULL;
    if (self->table)
        measures->rules = rules_that_agree(self);
    if (self->is_oscillator)
        measures->envelope = self->envelope;
    if (self->is_oscillator && !self->strobes)
        rotor_log_finish(&self->rotor, measures);
}

bool measures_take(const MeasureRequest *request, Measures *measures, Error *error)
{
    const Document *document = request->document;
    const bool is_moving = request->shift.x || request->shift.y;
    Measurement self = {.request = request,
                        .document = document,
                        .limit = {.request = request},
                        .error = error,
                        .table = rule_as_3x3(document->rule),
                        .is_hexagonal = rule_is_hexagonal(document->rule),
                        .is_oscillator = request->period > 1 && !is_moving,
                        .strobes =
                            boundary_inverts_odd_generations(&document->boundary, document->rule)};
    self.keeps_symmetries = self.table && rule3x3_is_isotropic(self.table);
    self.rotor = rotor_log_make(&self.limit);
    *measures = (Measures){.period = request->period};

    bool ok = true;
    if (!rule_is_triangular(document->rule) &&
        is_clear_of_edges(&self, pattern_box(document->cells))) {
        self.symmetries = all_transforms(self.is_hexagonal);
        narrow_symmetries(&self, document->cells);
        ok = !(self.is_oscillator || is_moving) || find_mod(&self);
    }
    ok = ok && (!measure_can_continue(&self.limit, UINT64_MAX) || run_phases(&self));
    if (ok)
        store_results(&self, measures);
    rotor_log_free(&self.rotor);
    return ok && measure_check(&self.limit, error);
}

void measures_free(Measures *measures)
{
    free(measures->periods);
    pattern_release(measures->period_map);
    *measures = (Measures){0};
}

double measures_volatility(const Measures *measures)
{
    return measures->rotor ? (double)measures->rotor / (double)(measures->rotor + measures->stator)
                           : -1;
}

double measures_strict_volatility(const Measures *measures)
{
    if (!measures->period_count)
        return -1;
    const PeriodCount *longest = &measures->periods[0];
    return longest->period == measures->period
               ? (double)longest->cells / (double)(measures->rotor + measures->stator)
               : 0;
}
