/* How large a pattern would be when written out, found without writing it. */
#include "writer.h"

#include "tlife/life/quad.h"

/* Counts stick here, far above any limit, so that both fit the one word of a memo. */
#define SATURATED UINT32_MAX

typedef struct {
    uint64_t blocks, runs;
} Counts;

typedef struct {
    QuadMemo memo;
    uint64_t distinct_blocks;
    bool failed;
} Walk;

static uint64_t count_runs(Bitplanes cells)
{
    uint64_t runs = 0;
    for (int y = 0; y < BLOCK_SIDE; y++) {
        uint64_t present = 0, changes = 0;
        for (int plane = 0; plane < cells.planes; plane++) {
            const uint64_t row = cells.rows[plane * BLOCK_SIDE + y];
            present |= row;
            changes |= row ^ row << 1;
        }
        runs += (uint64_t)__builtin_popcountll(present & changes);
    }
    return runs;
}

static Counts measure(Walk *walk, const Quad *quad, int level)
{
    const QuadKey key = {{(uintptr_t)quad}};
    uintptr_t known;
    Counts counts = {0, 0};
    if (!quad || walk->failed)
        return counts;
    if (quad_is_shared(quad) && quad_memo_find(&walk->memo, key, &known))
        return (Counts){(uint64_t)known >> 32, known & SATURATED};

    if (level == BLOCK_LEVEL) {
        counts = (Counts){1, count_runs(quad_cells(quad))};
        walk->distinct_blocks++;
    }
    for (int i = 0; level > BLOCK_LEVEL && i < 4; i++) {
        const Counts part = measure(walk, quad_child(quad, i), level - 1);
        counts.blocks = MIN(counts.blocks + part.blocks, SATURATED);
        counts.runs = MIN(counts.runs + part.runs, SATURATED);
    }
    if (quad_is_shared(quad) && !quad_memo_add(&walk->memo, key, counts.blocks << 32 | counts.runs))
        walk->failed = true;
    return counts;
}

bool extent_measure(const Pattern *cells, Extent *extent, Error *error)
{
    Walk walk = {0};
    const int level = pattern_level(cells);
    Quad *root = pattern_to_quad(cells, level, &walk.failed);
    const Counts counts = measure(&walk, root, level);
    quad_release(root);
    quad_memo_free(&walk.memo);
    *extent = (Extent){counts.blocks, counts.runs, walk.distinct_blocks};
    return !walk.failed || error_no_memory(error);
}
