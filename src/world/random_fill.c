/* Fills an area with cells that are each alive with a given probability, 64 cells at a time. */
#include "tlife/world/random_cells.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"
#include "tlife/base/random.h"
#include "tlife/life/history_rule.h"
#include "tlife/life/rule3x3.h"

#include <string.h>

enum {
    DENSITY_BITS = 32,
    /*
     * An area is filled in bands of about this many cells. A band is made of whole rows of 64x64
     * blocks where it can be, which is efficient for every engine.
     */
    BAND_CELLS = 1 << 22,
    BAND_MAX_WIDTH = 1 << 20,
};

typedef struct {
    /* The density, multiplied by 2^DENSITY_BITS. */
    uint64_t threshold;
    uint64_t key;
    /* A live cell gets any state from 1 to this. */
    int highest_state;
    const CancelFlag *cancel;
    Error *error;
} RandomFill;

uint64_t random_cells_key(uint64_t seed, RandomUse use, uint64_t occasion)
{
    return random_at(random_at(seed, use), occasion);
}

/* Under a table no state is the usual live one, and state 1 alone often does nothing. */
static int highest_random_state(const Rule *rule)
{
    const bool are_all_alive =
        rule_history_variant(rule) == VARIANT_NONE && !rule_has_state_kind(rule, STATE_DYING);
    return are_all_alive ? rule_states(rule) - 1 : 1;
}

static RandomFill random_fill_of(const Rule *rule, double density, uint64_t key,
                                 const CancelFlag *cancel, Error *error)
{
    const double whole = (double)(UINT64_C(1) << DENSITY_BITS);
    return (RandomFill){(uint64_t)(CLAMP(density, 0, 1) * whole), key, highest_random_state(rule),
                        cancel, error};
}

/*
 * Returns 64 random cells as bits. Each cell compares a random number of its own with the
 * threshold, highest bit first, and is alive if its number is less. One random word supplies the
 * next bit for all 64 cells, and decides half of those that are still tied. So a density of 0.5
 * takes one word, and most other densities take about seven.
 */
static uint64_t random_row(uint64_t threshold, uint64_t block_key, uint64_t row)
{
    if (threshold >> DENSITY_BITS)
        return UINT64_MAX;
    uint64_t alive = 0, tied = UINT64_MAX, index = row * DENSITY_BITS;
    for (uint64_t rest = threshold << (64 - DENSITY_BITS); rest && tied; rest <<= 1) {
        const uint64_t bits = random_at(block_key, index++);
        if (rest >> 63) {
            alive |= tied & ~bits;
            tied &= bits;
        } else {
            tied &= ~bits;
        }
    }
    return alive;
}

/* Gives each cell of the first plane of `rows` a random state. The other planes must be empty. */
static void choose_states(uint64_t *rows, int highest_state, uint64_t block_key)
{
    /* The numbers before this one decide which cells are alive. */
    enum { FIRST_INDEX = BLOCK_SIDE * DENSITY_BITS };
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        uint64_t alive = rows[y];
        for (rows[y] = 0; alive; alive &= alive - 1) {
            const size_t x = (size_t)__builtin_ctzll(alive);
            const uint64_t number = random_at(block_key, FIRST_INDEX + y * BLOCK_SIDE + x) >> 32;
            uint64_t state = 1 + (number * (uint64_t)highest_state >> 32);
            for (size_t at = y; state; state >>= 1, at += BLOCK_SIDE)
                rows[at] |= (state & 1) << x;
        }
    }
}

static void add_block(PatternBuilder *builder, const RandomFill *fill, Point corner, Rect area)
{
    const Rect part = rect_intersection(area, rect_at(corner, BLOCK_SIDE, BLOCK_SIDE));
    const uint64_t columns = bit_range(part.left - corner.x, part.right - corner.x);
    const uint64_t key = random_at(random_at(fill->key, (uint64_t)corner.y), (uint64_t)corner.x);
    const int planes = bit_width((uint64_t)fill->highest_state);
    uint64_t rows[MAX_PLANES * BLOCK_SIDE];
    memset(rows, 0, (size_t)planes * BLOCK_SIDE * sizeof *rows);
    for (int64_t row = part.top - corner.y; row < part.bottom - corner.y; row++)
        rows[row] = random_row(fill->threshold, key, (uint64_t)row) & columns;
    if (planes > 1)
        choose_states(rows, fill->highest_state, key);
    builder_add_block(builder, corner, (Bitplanes){planes, rows});
}

static int64_t block_start(int64_t coordinate)
{
    return coordinate - floor_mod(coordinate, BLOCK_SIDE);
}

static Pattern *make_cells(const RandomFill *fill, Rect area)
{
    PatternBuilder *builder = builder_create();
    for (int64_t y = block_start(area.top); y < area.bottom && !builder_failed(builder);
         y += BLOCK_SIDE) {
        for (int64_t x = block_start(area.left); x < area.right; x += BLOCK_SIDE) {
            if (cancel_requested(fill->cancel)) {
                builder_discard(builder);
                error_cancelled(fill->error);
                return NULL;
            }
            add_block(builder, fill, (Point){x, y}, area);
        }
    }
    return pattern_or_error(builder_finish(builder), fill->error);
}

/* An area too large for the product is far too large for memory as it is. */
static Population bits_for(Rect area, int cell_bits)
{
    const Population cells = rect_area(area);
    return cells > UINT64_MAX ? cells : cells * (unsigned)cell_bits;
}

static bool check_memory(Rect area, Population bits, uint64_t limit, Error *error)
{
    if (bits / 8 <= MIN(limit, memory_usable() / 2))
        return true;
    return error_set_kind(error, ERROR_NO_MEMORY, "not enough memory: %sx%s random cells need %s",
                          number_text(rect_width(area)).text, number_text(rect_height(area)).text,
                          number_bytes(bits / 8).text);
}

Pattern *random_cells_pattern(const Rule *rule, Rect area, double density, uint64_t key,
                              const CancelFlag *cancel, Error *error)
{
    if (rect_is_empty(area))
        return pattern_empty();
    const RandomFill fill = random_fill_of(rule, density, key, cancel, error);
    /* A pattern stores whole blocks, however narrow the area is. */
    const Population stored =
        bits_for(rect_grown(area, BLOCK_SIDE / 2), bit_width((uint64_t)fill.highest_state));
    return check_memory(area, stored, UINT64_MAX, error) ? make_cells(&fill, area) : NULL;
}

static bool fill_band(Engine *engine, const RandomFill *fill, Rect band)
{
    Pattern *cells = make_cells(fill, band);
    const bool filled = cells && engine_set_cells(engine, cells, band, fill->error);
    pattern_release(cells);
    return filled;
}

bool random_cells_fill(Engine *engine, Rect area, double density, uint64_t key,
                       const CancelFlag *cancel, Error *error)
{
    if (rect_is_empty(area))
        return true;
    /*
     * Unless they are nearly all alike, no engine stores random cells in less than a bit each. A
     * table or a longer range takes a byte each, and as much again to step them.
     */
    const Rule *rule = engine_rule(engine);
    const int cell_bits = rule_as_3x3(rule) || rule_history_base(rule) ? 1 : 16;
    const uint64_t limit =
        density >= 0.01 && density <= 0.99 ? engine_memory_limit(engine) : UINT64_MAX;
    if (!check_memory(area, bits_for(area, cell_bits), limit, error))
        return false;
    const RandomFill fill = random_fill_of(rule, density, key, cancel, error);
    const int64_t width = (int64_t)MIN(rect_width(area), BAND_MAX_WIDTH);
    const int64_t height = MAX(block_start(BAND_CELLS / MAX(width, BLOCK_SIDE)), BLOCK_SIDE);
    for (int64_t y = block_start(area.top); y < area.bottom; y += height) {
        for (int64_t x = area.left; x < area.right; x += width) {
            const Rect band = {x, y, x + width, y + height};
            if (!fill_band(engine, &fill, rect_intersection(band, area)))
                return false;
        }
    }
    return true;
}
