/* Gathers runs of awake bands into a batch, steps the batch, and scatters it. See tiles.c. */
#include "tiles.h"
#include "words.h"

#include "../simd/gates.h"

enum {
    /* Small enough to stay in the first-level cache. */
    BATCH_BANDS = 256,
    /* A run has a band of its own and one on either side. */
    BATCH_RUNS = BATCH_BANDS / 3,
};

/* Like a Sheet, but for bands from anywhere, and with room to overrun at both ends. */
typedef struct {
    _Alignas(KERNEL_ALIGNMENT) uint32_t words[BAND_ROWS][OVERRUN + BATCH_BANDS + 2 * OVERRUN];
} Strip;

/* Consecutive bands of a tile, and where the first of them is in the batch. */
typedef struct {
    Tile *tile;
    unsigned first, count, at;
} Run;

typedef struct {
    /* The live cells, before and after a generation. With two states that is everything. */
    Strip alive[2];
    Strip states[MAX_PLANES];
    Run runs[BATCH_RUNS];
    unsigned run_count, used;
} Batch;

SIMD_INLINE uint32_t *strip_at(Strip *strip, int row, ptrdiff_t band)
{
    return strip->words[row] + OVERRUN + band;
}

/* Fills in the margins of a word, or of a vector of them, from the tiles on either side. */
#define WITH_MARGINS(west, middle, east) ((west) >> TILE_WIDTH | (middle) | (east) << TILE_WIDTH)

/* One band of the tiles above or below. */
static void gather_band(Strip *strip, unsigned at, Tile *const tiles[3], int sheet, unsigned band)
{
    for (int row = 0; row < BAND_ROWS; row++)
        *strip_at(strip, row, at) = WITH_MARGINS(*sheet_at(tiles[0], sheet, row, band),
                                                 *sheet_at(tiles[1], sheet, row, band),
                                                 *sheet_at(tiles[2], sheet, row, band));
}

/* Copies a run, and all within reach of it. */
SIMD_INLINE void gather(Strip *strip, Run run, int sheet)
{
    Tile *const west = run.tile->around[1][0], *const east = run.tile->around[1][2];
    const unsigned above = run.first > 0, end = MIN(run.first + run.count + 1, TILE_BANDS);
    unsigned band = run.first - above, at = run.at - above;
    do {
#pragma GCC unroll 4
        for (int row = 0; row < BAND_ROWS; row++)
            vector_store(strip_at(strip, row, at),
                         (Vector)WITH_MARGINS(words_load(sheet_at(west, sheet, row, band)),
                                              words_load(sheet_at(run.tile, sheet, row, band)),
                                              words_load(sheet_at(east, sheet, row, band))));
        band += WORDS, at += WORDS;
    } while (band < end);
    if (!above)
        gather_band(strip, run.at - 1, run.tile->around[0], sheet, TILE_BANDS - 1);
    if (run.first + run.count == TILE_BANDS)
        gather_band(strip, run.at + run.count, run.tile->around[2], sheet, 0);
}

/* Copies a run back, adding to `changes` how it differs from what it replaces. */
SIMD_INLINE void scatter(Strip *strip, Run run, int sheet, Changes *changes)
{
    unsigned done = 0;
    do {
        const Words wanted = first_words(run.count - done) & OWN_COLUMNS;
        const unsigned band = run.first + done;
        Words changed = {0};
#pragma GCC unroll 4
        for (int row = 0; row < BAND_ROWS; row++) {
            uint32_t *words = sheet_at(run.tile, sheet, row, band);
            const Words old = words_load(words);
            const Words flips = (old ^ words_load(strip_at(strip, row, run.at + done))) & wanted;
            vector_store(words, (Vector)(old ^ flips));
            changed |= flips;
        }
        changes->any |= nonzero_words(changed) << band;
        changes->west |= nonzero_words(changed & WEST_COLUMNS) << band;
        changes->east |= nonzero_words(changed & EAST_COLUMNS) << band;
        done += WORDS;
    } while (done < run.count);
}

/*
 * `row` may be one of the band above or below. What a shift carries from one word into the next
 * lands in a margin, where it does no harm.
 */
SIMD_INLINE Trio trio_at(Strip *strip, int row, ptrdiff_t band)
{
    const int from_above = row + BAND_ROWS;
    const Vector cells =
        vector_load(strip_at(strip, from_above % BAND_ROWS, band - 1 + from_above / BAND_ROWS));
    return gates_trio(cells + cells, cells, cells >> 1);
}

/* Steps a vector of bands by a table. */
SIMD_INLINE void step_by_table(const Diagram *diagram, Strip *from, Strip *to, ptrdiff_t band)
{
    _Static_assert((int)GATES_BATCH == (int)BAND_ROWS, "a band's rows are decided together");
    Vector columns[3][BAND_ROWS + 2], lives[BAND_ROWS];
#pragma GCC unroll 6
    for (int i = 0; i < BAND_ROWS + 2; i++) {
        const Trio trio = trio_at(from, i - 1, band);
        columns[0][i] = trio.west, columns[1][i] = trio.centre, columns[2][i] = trio.east;
    }
    const Vector *cells[CIRCUIT_CELLS];
#pragma GCC unroll 9
    for (int i = 0; i < CIRCUIT_CELLS; i++)
        cells[i] = &columns[i % 3][i / 3];
    gates_decide_batch(diagram, cells, lives);
    for (int row = 0; row < BAND_ROWS; row++)
        vector_store(strip_at(to, row, band), lives[row]);
}

SIMD_INLINE void step_as(CircuitKind kind, const Circuit *circuit, Strip *restrict from,
                         Strip *restrict to, ptrdiff_t bands)
{
    const Gates gates = gates_prepare(kind, circuit);
    for (ptrdiff_t band = 0; band < bands; band += WORDS) {
        if (kind == CIRCUIT_TABLE) {
            step_by_table(&circuit->diagram, from, to, band);
            continue;
        }
        Trio above = trio_at(from, -1, band), upper = trio_at(from, 0, band);
#pragma GCC unroll 2
        for (int row = 0; row < BAND_ROWS; row += 2) {
            const Trio lower = trio_at(from, row + 1, band), below = trio_at(from, row + 2, band);
            const TwoRows next = gates_next_two(&gates, above, upper, lower, below);
            vector_store(strip_at(to, row, band), next.upper);
            vector_store(strip_at(to, row + 1, band), next.lower);
            above = lower, upper = below;
        }
    }
}

/* Under a Generations rule: derives the live cells from the states. */
static void find_alive(Batch *batch, const Circuit *circuit)
{
    Vector state[MAX_PLANES] = {VECTOR_ZERO};
    for (int row = 0; row < BAND_ROWS; row++)
        for (unsigned band = 0; band < batch->used; band += WORDS) {
            for (int plane = 0; plane < circuit->planes; plane++)
                state[plane] = vector_load(strip_at(&batch->states[plane], row, band));
            vector_store(strip_at(&batch->alive[0], row, band), gates_alive(circuit, state));
        }
}

/* Ages the states by where a cell would live, and corrects `alive` to where one does. */
SIMD_INLINE void age(int planes, int states, Batch *batch, Strip *alive)
{
    Vector state[MAX_PLANES] = {VECTOR_ZERO};
    const unsigned used = batch->used;
    for (int row = 0; row < BAND_ROWS; row++)
        for (unsigned band = 0; band < used; band += WORDS) {
            uint32_t *lives = strip_at(alive, row, band);
#pragma GCC unroll 8
            for (int plane = 0; plane < planes; plane++)
                state[plane] = vector_load(strip_at(&batch->states[plane], row, band));
            vector_store(lives, gates_age_planes(planes, states, state, vector_load(lives)));
#pragma GCC unroll 8
            for (int plane = 0; plane < planes; plane++)
                vector_store(strip_at(&batch->states[plane], row, band), state[plane]);
        }
}

/* The words just beyond the batch are read, though they reach no cell that is kept. */
SIMD_INLINE void define_ends(Strip *strip, unsigned used)
{
    *strip_at(strip, BAND_ROWS - 1, -1) = 0;
    for (int row = 0; row < BAND_ROWS; row++)
        vector_store(strip_at(strip, row, used), VECTOR_ZERO);
}

static void step_batch(Batch *batch, const Circuit *const circuits[2], int stride)
{
    define_ends(&batch->alive[0], batch->used);
    define_ends(&batch->alive[1], batch->used);
    if (circuits[0]->planes > 1) {
        for (int plane = 0; plane < circuits[0]->planes; plane++)
            define_ends(&batch->states[plane], batch->used);
        find_alive(batch, circuits[0]);
    }
    for (int turn = 0; turn < stride; turn++) {
        const Circuit *circuit = circuits[turn & 1];
        Strip *from = &batch->alive[turn & 1], *to = &batch->alive[~turn & 1];
        GATES_DISPATCH(circuit->kind, step_as, circuit, from, to, batch->used);
        if (circuit->planes == 2)
            age(2, circuit->states, batch, to);
        else if (circuit->planes > 2)
            age(circuit->planes, circuit->states, batch, to);
    }
}

SIMD_INLINE void flush(Batch *batch, TileMap *map, int planes, const Circuit *const circuits[2],
                       int stride)
{
    step_batch(batch, circuits, stride);
    const int phase = !map->phase;
    Strip *results = planes > 1 ? batch->states : &batch->alive[stride & 1];
    for (unsigned i = 0; i < batch->run_count; i++) {
        const Run run = batch->runs[i];
        Changes changes = {0};
        for (int plane = 0; plane < planes; plane++)
            scatter(&results[plane], run, 2 * plane + phase, &changes);
        run.tile->summaries[phase].stale = true;
        tile_note_changes(map, run.tile, changes);
    }
    batch->run_count = batch->used = 0;
}

/* Computing a gap of one or two bands costs no more than starting another run. */
SIMD_INLINE Bands without_small_gaps(Bands bands)
{
    return bands | (bands << 1 & (bands >> 1 | bands >> 2)) | (bands << 2 & bands >> 1);
}

SIMD_INLINE bool leap_with(int planes, TileMap *map, const Circuit *const circuits[2], int stride,
                           const CancelFlag *cancel)
{
    Batch batch;
    batch.run_count = batch.used = 0;
    Strip *sources = planes > 1 ? batch.states : batch.alive;
    const int phase = map->phase;
    for (size_t i = 0; i < map->awake.count; i++) {
        Tile *tile = map->awake.tiles[i];
        Bands bands = without_small_gaps(tile->awake);
        tile->awake = 0;
        do {
            const Bands rest = bands & (bands + (bands & -bands));
            const unsigned first = (unsigned)__builtin_ctzll(bands);
            const unsigned count = TILE_BANDS - (unsigned)__builtin_clzll(bands ^ rest) - first;
            if (batch.used + count + 2 > BATCH_BANDS) {
                if (cancel_requested(cancel))
                    return false;
                flush(&batch, map, planes, circuits, stride);
            }
            const Run run = {tile, first, count, batch.used + 1};
            for (int plane = 0; plane < planes; plane++)
                gather(&sources[plane], run, 2 * plane + phase);
            batch.runs[batch.run_count++] = run;
            batch.used += count + 2;
            bands = rest;
        } while (bands);
    }
    flush(&batch, map, planes, circuits, stride);
    map->awake.count = 0;
    return true;
}

bool SIMD_NAME(tile_leap)(TileMap *map, const Circuit *const circuits[2], int stride,
                          const CancelFlag *cancel)
{
    return map->planes == 1 ? leap_with(1, map, circuits, stride, cancel)
                            : leap_with(map->planes, map, circuits, stride, cancel);
}
