/* Gathers cells into loose leaves, and at the end sorts those into a tree. */
#include "tree.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A run this long is cheaper as a tree of shared quads than as leaves. */
enum { LONG_RUN = 1 << 16, LONG_RUN_BYTES = 4096 };

typedef struct {
    Point corner;
    Quad *leaf;
} Block;

struct PatternBuilder {
    Block *blocks;
    size_t count, capacity;
    /* From a corner to its place in `blocks`. */
    QuadMemo places;
    size_t latest;
    Pattern *long_runs;
    uint64_t bytes;
    bool failed;
};

PatternBuilder *builder_create(void)
{
    PatternBuilder *builder = memory_zeroed(1, sizeof *builder);
    if (builder)
        builder->long_runs = pattern_empty();
    return builder;
}

static Block *find_block(PatternBuilder *builder, Point corner)
{
    /* Cells that come by rows are in the latest block, or the one that was made after it. */
    for (size_t i = builder->latest; i < builder->count && i < builder->latest + 2; i++)
        if (point_equal(builder->blocks[i].corner, corner))
            return &builder->blocks[builder->latest = i];

    const uint64_t x = (uint64_t)corner.x, y = (uint64_t)corner.y;
    const QuadKey key = {{(uint32_t)x, (uint32_t)(x >> 32), (uint32_t)y, (uint32_t)(y >> 32)}};
    uintptr_t place = builder->count;
    if (!quad_memo_find(&builder->places, key, &place)) {
        Block *blocks = memory_grow(builder->blocks, &builder->capacity, place + 1, sizeof *blocks);
        if (!blocks)
            return NULL;
        builder->blocks = blocks;
        if (!quad_memo_add(&builder->places, key, place))
            return NULL;
        blocks[builder->count++] = (Block){corner, NULL};
    }
    return &builder->blocks[builder->latest = place];
}

/* The rows of the block at `corner`, with at least `planes` planes; NULL after a failure. */
static uint64_t *rows_at(PatternBuilder *builder, Point corner, int planes)
{
    Block *block = builder->failed ? NULL : find_block(builder, corner);
    if (block && block->leaf && block->leaf->planes >= planes)
        return block->leaf->rows;

    const size_t had = block && block->leaf ? quad_bytes(block->leaf->planes) : 0;
    Quad *leaf = block ? memory_resize(block->leaf, 1, quad_bytes(planes)) : NULL;
    if (!leaf) {
        builder->failed = true;
        return NULL;
    }
    memset((char *)leaf + had, 0, quad_bytes(planes) - had);
    leaf->planes = (uint8_t)planes;
    block->leaf = leaf;
    builder->bytes += quad_bytes(planes) - had;
    return leaf->rows;
}

/* `x` is a multiple of 64. */
static void add_word(PatternBuilder *builder, int64_t x, int64_t y, uint64_t bits, unsigned state)
{
    if (!bits || !state || !rect_has(RECT_ALL, (Point){x, y}))
        return;
    uint64_t *rows = rows_at(builder, (Point){x, y & -BLOCK_SIDE}, bit_width(state));
    for (; rows && state; state &= state - 1)
        rows[(int64_t)__builtin_ctz(state) * BLOCK_SIDE + (y & (BLOCK_SIDE - 1))] |= bits;
}

void builder_add_bits(PatternBuilder *builder, Point start, uint64_t bits, uint8_t state)
{
    if (!builder || start.x >= COORDINATE_LIMIT)
        return;
    const int offset = (int)(start.x & (BLOCK_SIDE - 1));
    add_word(builder, start.x - offset, start.y, bits << offset, state);
    if (offset)
        add_word(builder, start.x - offset + BLOCK_SIDE, start.y, bits >> (64 - offset), state);
}

void builder_add_cell(PatternBuilder *builder, Point cell, uint8_t state)
{
    builder_add_bits(builder, cell, 1, state);
}

void builder_add_run(PatternBuilder *builder, Point start, uint64_t length, uint8_t state)
{
    if (builder_failed(builder) || !state)
        return;
    const Rect run = rect_at(start, length, 1);
    if (length < LONG_RUN) {
        for (int64_t x = run.left & -BLOCK_SIDE; x < run.right; x += BLOCK_SIDE)
            add_word(builder, x, start.y, bit_range(run.left - x, run.right - x), state);
        return;
    }
    Pattern *line = pattern_filled(run, state);
    Pattern *lines = pattern_combined(builder->long_runs, line, COMBINE_OR);
    pattern_release(line);
    builder->failed = !pattern_replace(&builder->long_runs, lines);
    builder->bytes += LONG_RUN_BYTES;
}

void builder_add_block(PatternBuilder *builder, Point corner, Bitplanes cells)
{
    if (!builder || cells.planes == 0 || corner.y >= COORDINATE_LIMIT)
        return;
    const int count = cells.planes * BLOCK_SIDE;
    if ((corner.x | corner.y) & (BLOCK_SIDE - 1) || !rect_has(RECT_ALL, corner)) {
        for (int i = 0; i < count; i++)
            builder_add_bits(builder, (Point){corner.x, corner.y + i % BLOCK_SIDE}, cells.rows[i],
                             (uint8_t)(1 << i / BLOCK_SIDE));
        return;
    }
    uint64_t any = 0;
    for (int i = 0; i < count; i++)
        any |= cells.rows[i];
    uint64_t *rows = any ? rows_at(builder, corner, cells.planes) : NULL;
    for (int i = 0; rows && i < count; i++)
        rows[i] |= cells.rows[i];
}

uint64_t builder_bytes(const PatternBuilder *builder)
{
    /* A block also has its entries in the list and in the table, and a share of the branches. */
    return builder ? builder->bytes + builder->count * 2 * sizeof(Quad) : 0;
}

bool builder_failed(const PatternBuilder *builder)
{
    return !builder || builder->failed;
}

/* Moves the blocks that lie in `rect` to the front and counts them. */
static size_t gather(Block *blocks, size_t count, Rect rect)
{
    size_t gathered = 0;
    for (size_t i = 0; i < count; i++) {
        if (rect_has(rect, blocks[i].corner)) {
            const Block block = blocks[i];
            blocks[i] = blocks[gathered];
            blocks[gathered++] = block;
        }
    }
    return gathered;
}

/* Takes the leaves out of `blocks`, all of which lie in the quad to be made. */
static Quad *assemble(Block *blocks, size_t count, Point corner, int level, bool *failed)
{
    if (count == 0)
        return NULL;
    if (level == BLOCK_LEVEL) {
        Quad *leaf = blocks->leaf;
        blocks->leaf = NULL;
        return leaf_seal(leaf);
    }
    const uint64_t side = (uint64_t)half_side(level);
    Quad *children[4];
    for (int i = 0; i < 4; i++) {
        const Point inner = quadrant_corner(corner, level, i);
        const size_t inside = gather(blocks, count, rect_at(inner, side, side));
        children[i] = assemble(blocks, inside, inner, level - 1, failed);
        blocks += inside;
        count -= inside;
    }
    return quad_join(children, failed);
}

Pattern *builder_finish(PatternBuilder *builder)
{
    Pattern *pattern = NULL;
    if (!builder_failed(builder)) {
        Rect extent = RECT_NONE;
        for (size_t i = 0; i < builder->count; i++)
            extent = rect_union(extent, rect_at(builder->blocks[i].corner, 1, 1));
        const int level = level_holding(extent);
        bool failed = false;
        Quad *root = assemble(builder->blocks, builder->count, root_corner(level), level, &failed);
        pattern = pattern_conclude(root, level, &(QuadMemo){0}, failed);
        if (!pattern_is_empty(builder->long_runs))
            pattern_replace(&pattern, pattern_combined(pattern, builder->long_runs, COMBINE_OR));
    }
    builder_discard(builder);
    return pattern;
}

void builder_discard(PatternBuilder *builder)
{
    if (!builder)
        return;
    for (size_t i = 0; i < builder->count; i++)
        free(builder->blocks[i].leaf);
    free(builder->blocks);
    quad_memo_free(&builder->places);
    pattern_release(builder->long_runs);
    free(builder);
}
