/*
 * Adding an exact number of random cells.
 *
 * Drops fall on cells drawn one after another, until enough have met a dead cell. If too many miss,
 * the area is nearly full, and the rest are chosen from among its dead cells. Only that defines the
 * result: batches, and how much of the engine is read at once, are a matter of speed.
 */
#include "tlife/world/random_cells.h"

#include "tlife/base/memory.h"
#include "tlife/base/random.h"

enum {
    DROPS_PER_CELL = 4,
    SPARE_DROPS = 64,
    /* The most blocks that a batch of drops may take up. */
    BATCH_BLOCKS = 1 << 17,
    BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE,
};

typedef struct {
    Engine *engine;
    Rect area;
    /* How many cells are still to be added. */
    uint64_t wanted;
    Random random;
    /* The batch that is landing. */
    const Pattern *drops;
    const CancelFlag *cancel;
    Error *error;
} Shower;

static bool may_go_on(const Shower *shower)
{
    return !cancel_requested(shower->cancel) || error_cancelled(shower->error);
}

/* Brings to life the dead cells of `part` that `drops` has. */
static bool land(Shower *shower, const Pattern *drops, Rect part)
{
    Pattern *before = engine_get_cells(shower->engine, part, shower->error);
    if (!before)
        return false;
    Pattern *after = pattern_combined(drops, before, COMBINE_OR);
    bool landed = after || error_no_memory(shower->error);
    if (landed && pattern_population(after) > pattern_population(before)) {
        landed = engine_set_cells(shower->engine, after, part, shower->error);
        shower->wanted -= (uint64_t)(pattern_population(after) - pattern_population(before));
    }
    pattern_release(before);
    pattern_release(after);
    return landed;
}

static bool land_block(void *context, Point corner, Bitplanes cells)
{
    (void)cells;
    Shower *shower = context;
    Pattern *drops = pattern_inside(shower->drops, rect_at(corner, BLOCK_SIDE, BLOCK_SIDE));
    const bool landed = drops ? may_go_on(shower) && land(shower, drops, pattern_box(drops))
                              : error_no_memory(shower->error);
    pattern_release(drops);
    return landed;
}

/* Finishes the builder. A few drops in a large area touch only the blocks that they fall in. */
static bool land_batch(Shower *shower, PatternBuilder *builder)
{
    Pattern *drops = builder_finish(builder);
    if (!drops)
        return error_no_memory(shower->error);
    const Rect box = pattern_box(drops);
    const bool sparse = pattern_population(drops) < rect_area(box) / BLOCK_CELLS / 4;
    shower->drops = drops;
    const bool landed =
        may_go_on(shower) &&
        (sparse ? pattern_each_block(drops, box, land_block, shower) : land(shower, drops, box));
    pattern_release(drops);
    return landed;
}

/* No more than are wanted, so that none of them is one too many. */
static bool drop(Shower *shower, uint64_t count)
{
    const Rect area = shower->area;
    PatternBuilder *builder = builder_create();
    for (uint64_t i = 0; i < count && !cancel_requested(shower->cancel); i++) {
        const int64_t x = area.left + (int64_t)random_below(&shower->random, rect_width(area));
        const int64_t y = area.top + (int64_t)random_below(&shower->random, rect_height(area));
        builder_add_cell(builder, (Point){x, y}, 1);
    }
    return land_batch(shower, builder);
}

typedef struct {
    Shower *shower;
    PatternBuilder *chosen;
    uint64_t wanted, unseen;
} Choice;

/* Knuth's selection sampling: each cell is taken with the chance that the rest leave it. */
static bool choose_in_run(void *context, Point start, uint64_t length, uint8_t state)
{
    Choice *choice = context;
    for (uint64_t i = 0; i < length && !cancel_requested(choice->shower->cancel); i++) {
        if (random_below(&choice->shower->random, choice->unseen--) < choice->wanted) {
            builder_add_cell(choice->chosen, (Point){start.x + (int64_t)i, start.y}, state);
            choice->wanted--;
        }
    }
    return !cancel_requested(choice->shower->cancel);
}

static bool choose_among(Shower *shower, const Pattern *vacant)
{
    if (pattern_population(vacant) <= shower->wanted)
        return land(shower, vacant, shower->area);
    if (pattern_population(vacant) > UINT64_MAX)
        return error_set(shower->error, "the area is too large and too full for random cells");
    Choice choice = {shower, builder_create(), shower->wanted,
                     (uint64_t)pattern_population(vacant)};
    if (pattern_each_run(vacant, choose_in_run, &choice))
        return land_batch(shower, choice.chosen);
    builder_discard(choice.chosen);
    return may_go_on(shower) && error_no_memory(shower->error);
}

static bool fill_vacancies(Shower *shower)
{
    Pattern *taken = engine_get_cells(shower->engine, shower->area, shower->error);
    if (!taken)
        return false;
    Pattern *vacant = pattern_filled(shower->area, 1);
    const bool filled = pattern_replace(&vacant, pattern_combined(vacant, taken, COMBINE_WITHOUT))
                            ? choose_among(shower, vacant)
                            : error_no_memory(shower->error);
    pattern_release(taken);
    pattern_release(vacant);
    return filled;
}

bool random_cells_add(Engine *engine, Rect area, uint64_t count, uint64_t key,
                      const CancelFlag *cancel, Error *error)
{
    if (rect_is_empty(area))
        return true;
    Shower shower = {engine, area, count, {key, 0}, NULL, cancel, error};
    const Population blocks = rect_area(rect_grown(area, BLOCK_SIDE / 2)) / BLOCK_CELLS;
    const uint128 bytes = MIN(blocks, count) * BLOCK_CELLS / 8;
    if (MIN(blocks, count) > BATCH_BLOCKS && bytes > memory_usable() / 2)
        return error_set_kind(error, ERROR_NO_MEMORY, "%s random cells need %s of memory: too much",
                              number_grouped(count).text, number_bytes(bytes).text);
    uint128 drops_left =
        count < rect_area(area) ? (uint128)count * DROPS_PER_CELL + SPARE_DROPS : 0;
    while (shower.wanted && drops_left) {
        uint64_t batch = (uint64_t)MIN(shower.wanted, drops_left);
        if (blocks > BATCH_BLOCKS)
            batch = MIN(batch, BATCH_BLOCKS);
        if (!drop(&shower, batch))
            return false;
        drops_left -= batch;
    }
    return !shower.wanted || fill_vacancies(&shower);
}
