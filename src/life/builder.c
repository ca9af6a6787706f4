/*
 * Builds a Pattern from cells that arrive in any order. The cells go into a list of separate 64x64
 * leaves, and builder_finish() sorts those leaves into a quadtree.
 */
#include "quad_layout.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

/*
 * A run of LONG_RUN cells or more is cheaper to store as a tree of shared quads than as separate
 * leaves. LONG_RUN_BYTES estimates the memory for such a tree.
 */
enum { LONG_RUN = 1 << 16, LONG_RUN_BYTES = 4096 };

/* A leaf that is still being filled, and the position of its top-left cell. */
typedef struct {
    Point corner;
    Quad *leaf;
} PendingBlock;

struct PatternBuilder {
    PendingBlock *blocks;
    size_t count, capacity;
    /* Maps the corner of a block to its index in `blocks`. */
    QuadMemo indices;
    /* The index of the block that was used last. */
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

/* Returns the block at `corner`, adding it if it is new. Returns NULL if memory runs out. */
static PendingBlock *find_block(PatternBuilder *builder, Point corner)
{
    /* When cells arrive row by row, the block is usually the latest one or the one after it. */
    for (size_t i = builder->latest; i < builder->count && i < builder->latest + 2; i++)
        if (point_equal(builder->blocks[i].corner, corner))
            return &builder->blocks[builder->latest = i];

    const uint64_t x = (uint64_t)corner.x, y = (uint64_t)corner.y;
    const QuadKey key = {{(uint32_t)x, (uint32_t)(x >> 32), (uint32_t)y, (uint32_t)(y >> 32)}};
    uintptr_t index = builder->count;
    if (!quad_memo_find(&builder->indices, key, &index)) {
        PendingBlock *blocks =
            memory_grow(builder->blocks, &builder->capacity, index + 1, sizeof *blocks);
        if (!blocks)
            return NULL;
        builder->blocks = blocks;
        if (!quad_memo_add(&builder->indices, key, index))
            return NULL;
        blocks[builder->count++] = (PendingBlock){corner, NULL};
    }
    return &builder->blocks[builder->latest = index];
}

/*
 * Returns the rows of the block at `corner`, enlarged if necessary to have `planes` planes. Returns
 * NULL if this or an earlier allocation has failed.
 */
static uint64_t *rows_at(PatternBuilder *builder, Point corner, int planes)
{
    PendingBlock *block = builder->failed ? NULL : find_block(builder, corner);
    if (block && block->leaf && block->leaf->planes >= planes)
        return block->leaf->rows;

    const size_t old_bytes = block && block->leaf ? quad_bytes(block->leaf->planes) : 0;
    Quad *leaf = block ? memory_resize(block->leaf, 1, quad_bytes(planes)) : NULL;
    if (!leaf) {
        builder->failed = true;
        return NULL;
    }
    memset((char *)leaf + old_bytes, 0, quad_bytes(planes) - old_bytes);
    leaf->planes = (uint8_t)planes;
    block->leaf = leaf;
    builder->bytes += quad_bytes(planes) - old_bytes;
    return leaf->rows;
}

/* Gives `state` to the cell (x + i, y) for each bit i of `bits`. `x` must be a multiple of 64. */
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
    /*
     * Each block also needs an entry in `blocks` and in `indices`, and a share of the inner nodes.
     */
    return builder ? builder->bytes + builder->count * 2 * sizeof(Quad) : 0;
}

bool builder_failed(const PatternBuilder *builder)
{
    return !builder || builder->failed;
}

/* Moves the blocks that lie in `rect` to the front of the array, and returns their number. */
static size_t partition_blocks(PendingBlock *blocks, size_t count, Rect rect)
{
    size_t inside = 0;
    for (size_t i = 0; i < count; i++) {
        if (rect_has(rect, blocks[i].corner)) {
            const PendingBlock block = blocks[i];
            blocks[i] = blocks[inside];
            blocks[inside++] = block;
        }
    }
    return inside;
}

/*
 * Builds the quad of `level` at `corner` from `blocks`, which must all lie inside it. The quad
 * takes over their leaves.
 */
static Quad *build_quad(PendingBlock *blocks, size_t count, Point corner, int level, bool *failed)
{
    if (count == 0)
        return NULL;
    if (level == BLOCK_LEVEL) {
        Quad *leaf = blocks->leaf;
        blocks->leaf = NULL;
        return leaf_finish(leaf);
    }
    const uint64_t side = (uint64_t)half_side(level);
    Quad *children[4];
    for (int i = 0; i < 4; i++) {
        const Point inner = quadrant_corner(corner, level, i);
        const size_t inside = partition_blocks(blocks, count, rect_at(inner, side, side));
        children[i] = build_quad(blocks, inside, inner, level - 1, failed);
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
        const int level = level_containing(extent);
        bool failed = false;
        Quad *root =
            build_quad(builder->blocks, builder->count, root_corner(level), level, &failed);
        pattern = pattern_from_result(root, level, &(QuadMemo){0}, failed);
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
    quad_memo_free(&builder->indices);
    pattern_release(builder->long_runs);
    free(builder);
}
