/* Indexes the 64x64 blocks of a phase, and finds those that differ between two phases. */
#include "phase_changes.h"

#include "tlife/base/bits.h"
#include "tlife/base/memory.h"
#include "tlife/base/random.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_WORK = 4 * BLOCK_SIDE, MOST_BLOCKS = 1 << 22 };

typedef struct {
    Phase *phase;
    MeasureLimit *limit;
} BlockListing;

static bool list_block(void *context, Point corner, Bitplanes cells)
{
    const BlockListing *listing = context;
    Phase *phase = listing->phase;
    /* A macrocell can have more blocks than there is memory to list. */
    listing->limit->is_late |= phase->count == MOST_BLOCKS;
    IndexedBlock *blocks =
        memory_grow(phase->blocks, &phase->capacity, phase->count + 1, sizeof *blocks);
    listing->limit->is_out_of_memory |= !blocks;
    if (blocks) {
        phase->blocks = blocks;
        blocks[phase->count++] = (IndexedBlock){corner, cells};
    }
    return measure_can_continue(listing->limit, 1);
}

/* Returns the slot that has the block, or else the empty one where it would go. */
static uint32_t *find_slot(const Phase *phase, Point corner)
{
    for (uint64_t i = random_at((uint64_t)corner.x, (uint64_t)corner.y);; i++) {
        uint32_t *slot = &phase->slots[i & (phase->slot_count - 1)];
        if (!*slot || point_equal(phase->blocks[*slot - 1].corner, corner))
            return slot;
    }
}

bool phase_set(Phase *phase, Pattern *cells, MeasureLimit *limit)
{
    pattern_replace(&phase->cells, cells);
    phase->count = 0;
    if (!pattern_each_block(cells, RECT_ALL, list_block, &(BlockListing){phase, limit}))
        return false;
    if (phase->slot_count <= 2 * phase->count) {
        free(phase->slots);
        phase->slot_count = (size_t)4 << bit_width(phase->count | 1);
        phase->slots = memory_alloc(phase->slot_count, sizeof *phase->slots);
    }
    limit->is_out_of_memory |= !phase->slots;
    if (!phase->slots)
        return false;
    memset(phase->slots, 0, phase->slot_count * sizeof *phase->slots);
    for (size_t i = 0; i < phase->count; i++)
        *find_slot(phase, phase->blocks[i].corner) = (uint32_t)i + 1;
    return true;
}

Bitplanes phase_block(const Phase *phase, Point corner)
{
    const uint32_t slot = phase->count ? *find_slot(phase, corner) : 0;
    return slot ? phase->blocks[slot - 1].cells : (Bitplanes){0};
}

void phase_free(Phase *phase)
{
    pattern_release(phase->cells);
    free(phase->blocks);
    free(phase->slots);
    *phase = (Phase){0};
}

/* Returns whether the blocks differ. */
static bool compare_blocks(Point corner, Bitplanes a, Bitplanes b, BlockChange *change)
{
    static const uint64_t empty[BLOCK_SIDE] = {0};
    change->corner = corner;
    change->planes = MAX(a.planes, b.planes);
    memset(change->cells, 0, sizeof change->cells);
    for (int plane = 0; plane < change->planes; plane++) {
        const int first = plane * BLOCK_SIDE;
        const uint64_t *restrict before = plane < a.planes ? &a.rows[first] : empty;
        const uint64_t *restrict after = plane < b.planes ? &b.rows[first] : empty;
        for (int y = 0; y < BLOCK_SIDE; y++) {
            change->flipped[first + y] = before[y] ^ after[y];
            change->cells[y] |= before[y] ^ after[y];
        }
    }
    uint64_t columns = 0, rows = 0;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        columns |= change->cells[y];
        rows |= (uint64_t)(change->cells[y] != 0) << y;
    }
    change->columns = columns;
    change->rows = rows;
    return rows != 0;
}

bool each_block_change(const Phase *before, const Phase *after, MeasureLimit *limit,
                       ChangeVisitor *visit, void *context)
{
    BlockChange change;
    bool goes_on = measure_can_continue(limit, BLOCK_WORK);
    for (size_t i = 0; goes_on && i < after->count + before->count; i++) {
        const bool was_emptied = i >= after->count;
        const IndexedBlock *block =
            was_emptied ? &before->blocks[i - after->count] : &after->blocks[i];
        const Bitplanes other = phase_block(was_emptied ? after : before, block->corner);
        if (was_emptied && other.planes)
            continue;
        goes_on = measure_can_continue(limit, BLOCK_WORK) &&
                  (!compare_blocks(block->corner, block->cells, other, &change) ||
                   visit(context, &change));
    }
    return goes_on;
}
