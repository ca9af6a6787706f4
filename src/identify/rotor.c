/*
 * Finds the period of every cell of an oscillator, exactly and for a row of 64 cells at a time.
 *
 * A cell repeats after d generations, where d divides the period, if it is the same at generations
 * 0 and d, and each later change has its like d generations before. That is tried for the period
 * divided by each power of each of its prime factors, which is enough to give the least such d.
 */
#include "rotor.h"

#include "tlife/base/bit_count.h"
#include "tlife/base/memory.h"
#include "tlife/life/marks.h"

#include <stdlib.h>
#include <string.h>

#define MOST_LOG_BYTES (UINT64_C(256) << 20)
enum { ROWS_PER_PHASE = MAX_PLANES * BLOCK_SIDE, MAX_PRIME_FACTORS = 64 };

typedef struct {
    /* The phase times ROWS_PER_PHASE, plus the row as in Bitplanes. */
    uint64_t position;
    uint64_t flipped;
} RowChange;

struct RotorBlock {
    Point corner;
    uint64_t rotor[BLOCK_SIDE];
    /* In order of position. */
    RowChange *changes;
    size_t count, capacity;
};

/* The period's prime factors in order, and for each the period without it and its earlier equals.
 */
typedef struct {
    uint64_t primes[MAX_PRIME_FACTORS], divisors[MAX_PRIME_FACTORS];
    int count;
} PrimeFactors;

static PrimeFactors prime_factors(uint64_t period)
{
    PrimeFactors factors = {.count = 0};
    for (uint64_t rest = period; rest > 1;) {
        const uint64_t prime = smallest_prime_factor(rest);
        for (uint64_t divisor = period; rest % prime == 0; rest /= prime) {
            divisor /= prime;
            factors.primes[factors.count] = prime;
            factors.divisors[factors.count++] = divisor;
        }
    }
    return factors;
}

RotorLog rotor_log_make(MeasureLimit *limit)
{
    const uint64_t bytes = MIN(MOST_LOG_BYTES, engine_memory_limit(limit->request->engine) / 2);
    return (RotorLog){.limit = limit,
                      .needs_changes = prime_factors(limit->request->period).count > 1,
                      .bytes_left = bytes};
}

static RotorBlock *find_block(RotorLog *log, Point corner)
{
    const uint64_t x = (uint64_t)corner.x, y = (uint64_t)corner.y;
    const QuadKey key = {{(uint32_t)x, (uint32_t)(x >> 32), (uint32_t)y, (uint32_t)(y >> 32)}};
    uintptr_t index;
    if (quad_memo_find(&log->index, key, &index))
        return &log->blocks[index];
    RotorBlock *blocks = memory_grow(log->blocks, &log->capacity, log->count + 1, sizeof *blocks);
    if (!blocks)
        return NULL;
    log->blocks = blocks;
    if (!quad_memo_add(&log->index, key, log->count))
        return NULL;
    blocks[log->count] = (RotorBlock){.corner = corner};
    return &blocks[log->count++];
}

static bool keep_change(RotorLog *log, RotorBlock *block, RowChange change)
{
    /* An array that grows by doubling may take twice what it holds. */
    log->is_full = log->bytes_left < 2 * sizeof change;
    if (log->is_full)
        return true;
    log->bytes_left -= 2 * sizeof change;
    RowChange *changes =
        memory_grow(block->changes, &block->capacity, block->count + 1, sizeof change);
    if (!changes)
        return false;
    block->changes = changes;
    changes[block->count++] = change;
    return true;
}

bool rotor_log_add(RotorLog *log, uint64_t phase, const BlockChange *change)
{
    RotorBlock *block = find_block(log, change->corner);
    bool ok = block != NULL;
    for (int y = 0; ok && y < BLOCK_SIDE; y++)
        block->rotor[y] |= change->cells[y];
    const int rows = log->needs_changes && !log->is_full ? change->planes * BLOCK_SIDE : 0;
    for (int row = 0; ok && row < rows; row++)
        if (change->flipped[row])
            ok = keep_change(
                log, block,
                (RowChange){phase * ROWS_PER_PHASE + (uint64_t)row, change->flipped[row]});
    log->limit->is_out_of_memory |= !ok;
    return ok;
}

/* Marks in `differs` the cells of the block that do not repeat after `distance` generations. */
static void find_differences(const RotorBlock *block, uint64_t period, uint64_t distance,
                             uint64_t differs[BLOCK_SIDE])
{
    if (distance == 1) {
        memcpy(differs, block->rotor, sizeof block->rotor);
        return;
    }
    const uint64_t offset = distance * ROWS_PER_PHASE, end = period * ROWS_PER_PHASE;
    const RowChange *early = block->changes, *late = early, *const last = early + block->count;
    uint64_t flipped[ROWS_PER_PHASE] = {0};
    for (; late < last && late->position < offset; late++)
        flipped[late->position % ROWS_PER_PHASE] ^= late->flipped;
    memset(differs, 0, BLOCK_SIDE * sizeof *differs);
    for (int row = 0; row < ROWS_PER_PHASE; row++)
        differs[row % BLOCK_SIDE] |= flipped[row];

    for (;;) {
        const uint64_t a = early < last ? early->position + offset : end;
        const uint64_t b = late < last ? late->position : end;
        if (MIN(a, b) >= end)
            return;
        uint64_t unmatched = 0;
        if (a <= b)
            unmatched ^= early++->flipped;
        if (b <= a)
            unmatched ^= late++->flipped;
        differs[MIN(a, b) % BLOCK_SIDE] |= unmatched;
    }
}

/* The periods in the order in which they were met, and the cells with 1 + their indices. */
typedef struct {
    PeriodCount counts[MAX_CELL_PERIODS];
    int count;
    PatternBuilder *map;
} PeriodTally;

/* Returns 1 + the index of the period, or 0 if there are too many periods. */
static uint8_t tally_cells(PeriodTally *tally, uint64_t period, Population cells)
{
    int i = 0;
    while (i < tally->count && tally->counts[i].period != period)
        i++;
    if (i == MAX_CELL_PERIODS)
        return 0;
    if (i == tally->count)
        tally->counts[tally->count++] = (PeriodCount){.period = period};
    tally->counts[i].cells += cells;
    return (uint8_t)(i + 1);
}

static bool tally_block(PeriodTally *tally, const RotorBlock *block, const PrimeFactors *factors,
                        uint64_t period)
{
    uint64_t differs[MAX_PRIME_FACTORS][BLOCK_SIDE];
    for (int i = 0; i < factors->count; i++)
        find_differences(block, period, factors->divisors[i], differs[i]);
    for (int y = 0; y < BLOCK_SIDE; y++)
        for (uint64_t rest = block->rotor[y]; rest;) {
            /* The first cell that is left, and then all that answer every test as it does. */
            const uint64_t first = rest & -rest;
            uint64_t alike = rest, cell_period = period;
            for (int i = 0; i < factors->count; i++) {
                alike &= differs[i][y] & first ? differs[i][y] : ~differs[i][y];
                cell_period /= differs[i][y] & first ? 1 : factors->primes[i];
            }
            const uint8_t state = tally_cells(tally, cell_period, bit_count(alike));
            if (!state)
                return false;
            builder_add_bits(tally->map, (Point){block->corner.x, block->corner.y + y}, alike,
                             state);
            rest &= ~alike;
        }
    return true;
}

/* Stores the tally with the longest period first. The stator, if any, is its first entry. */
static bool store_tally(const PeriodTally *tally, const Pattern *map, const Pattern *stator,
                        Measures *measures)
{
    PeriodCount *sorted = memory_alloc((size_t)tally->count, sizeof *sorted);
    if (!sorted)
        return false;
    uint8_t states[256] = {0}, stator_states[256];
    for (int i = 0; i < tally->count; i++) {
        int rank = 0;
        for (int j = 0; j < tally->count; j++)
            rank += tally->counts[j].period > tally->counts[i].period;
        sorted[rank] = tally->counts[i];
        states[i + 1] = (uint8_t)(rank + 1);
    }
    measures->periods = sorted;
    measures->period_count = tally->count;
    if (!map)
        return true;
    memset(stator_states, states[1], sizeof stator_states);
    Pattern *still = pattern_recoloured(stator, stator_states);
    Pattern *changing = pattern_recoloured(map, states);
    measures->period_map = pattern_combined(still, changing, COMBINE_OR);
    pattern_release(still);
    pattern_release(changing);
    return measures->period_map != NULL;
}

static void find_periods(RotorLog *log, const Pattern *stator, Measures *measures)
{
    const MeasureRequest *request = log->limit->request;
    const PrimeFactors factors = prime_factors(request->period);
    PeriodTally tally = {.map = request->keeps_cell_periods ? builder_create() : NULL};
    if (measures->stator)
        tally_cells(&tally, 1, measures->stator);
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < log->count; i++)
        is_whole = measure_can_continue(log->limit, BLOCK_SIDE + log->blocks[i].count) &&
                   tally_block(&tally, &log->blocks[i], &factors, request->period);
    Pattern *map = builder_finish(tally.map);
    if ((request->keeps_cell_periods && !map) ||
        (is_whole && !store_tally(&tally, map, stator, measures)))
        log->limit->is_out_of_memory = true;
    pattern_release(map);
}

void rotor_log_finish(RotorLog *log, Measures *measures)
{
    const Document *document = log->limit->request->document;
    PatternBuilder *builder = builder_create();
    for (size_t i = 0; i < log->count; i++)
        builder_add_block(builder, log->blocks[i].corner, (Bitplanes){1, log->blocks[i].rotor});
    Pattern *rotor = builder_finish(builder);
    Pattern *stator = cells_without_marks(document->cells, document->rule);
    if (pattern_replace(&stator, pattern_combined(stator, rotor, COMBINE_WITHOUT))) {
        measures->rotor = pattern_population(rotor);
        measures->stator = pattern_population(stator);
        if (!log->is_full)
            find_periods(log, stator, measures);
    } else {
        log->limit->is_out_of_memory = true;
    }
    pattern_release(rotor);
    pattern_release(stator);
}

void rotor_log_free(RotorLog *log)
{
    for (size_t i = 0; i < log->count; i++)
        free(log->blocks[i].changes);
    free(log->blocks);
    quad_memo_free(&log->index);
}
