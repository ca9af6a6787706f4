/* Counts the blocks and runs of a pattern without expanding it, to predict the size of a file. */
#include "writer.h"

#include "tlife/life/quad.h"

/*
 * Counts stop at this value, far above any limit, so that two of them fit in one word of the memo.
 */
#define SATURATED UINT32_MAX

typedef struct {
    uint64_t blocks, runs;
} QuadCounts;

typedef struct {
    QuadMemo memo;
    uint64_t distinct_blocks;
    bool failed;
} SizeCounter;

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

static QuadCounts measure(SizeCounter *counter, const Quad *quad, int level)
{
    const QuadKey key = {{(uintptr_t)quad}};
    uintptr_t known;
    QuadCounts counts = {0, 0};
    if (!quad || counter->failed)
        return counts;
    if (quad_is_shared(quad) && quad_memo_find(&counter->memo, key, &known))
        return (QuadCounts){(uint64_t)known >> 32, known & SATURATED};

    if (level == BLOCK_LEVEL) {
        counts = (QuadCounts){1, count_runs(quad_cells(quad))};
        counter->distinct_blocks++;
    }
    for (int i = 0; level > BLOCK_LEVEL && i < 4; i++) {
        const QuadCounts part = measure(counter, quad_child(quad, i), level - 1);
        counts.blocks = MIN(counts.blocks + part.blocks, SATURATED);
        counts.runs = MIN(counts.runs + part.runs, SATURATED);
    }
    if (quad_is_shared(quad) &&
        !quad_memo_add(&counter->memo, key, counts.blocks << 32 | counts.runs))
        counter->failed = true;
    return counts;
}

bool measure_expanded_size(const Pattern *cells, ExpandedSize *size, Error *error)
{
    SizeCounter counter = {0};
    const int level = pattern_level(cells);
    Quad *root = pattern_to_quad(cells, level, &counter.failed);
    const QuadCounts counts = measure(&counter, root, level);
    quad_release(root);
    quad_memo_free(&counter.memo);
    *size = (ExpandedSize){counts.blocks, counts.runs, counter.distinct_blocks};
    return !counter.failed || error_no_memory(error);
}
