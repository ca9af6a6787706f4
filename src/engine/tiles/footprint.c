/*
 * Estimates a pattern's memory as tiles by counting its blocks. Each shared quad is visited once.
 */
#include "footprint.h"

#include "tile.h"

#include "tlife/base/bits.h"
#include "tlife/life/quad.h"

#include <string.h>

enum {
    /* The level of a square as high as a tile. */
    SQUARE_LEVEL = 8,
    TILES_PER_SQUARE = TILE_HEIGHT / TILE_WIDTH + 1,
    TILES_PER_BLOCK = BLOCK_SIDE / TILE_WIDTH + 1,
};

/* The numbers of blocks and tiles in a quad. They are floats so that both fit in a memo's value. */
typedef struct {
    float blocks, tiles;
} FootprintCounts;

_Static_assert(sizeof(FootprintCounts) == sizeof(uintptr_t), "the counts are stored as a word");

typedef struct {
    QuadMemo memo;
    double distinct;
    bool failed;
} FootprintCounter;

static FootprintCounts count_quad(FootprintCounter *counter, const Quad *quad, int level)
{
    FootprintCounts counts = {0};
    if (!quad || counter->failed)
        return counts;
    const QuadKey key = {{(uintptr_t)quad}};
    const bool shared = quad_is_shared(quad);
    uintptr_t word;
    if (shared && quad_memo_find(&counter->memo, key, &word)) {
        memcpy(&counts, &word, sizeof counts);
        return counts;
    }
    if (level == BLOCK_LEVEL) {
        counts = (FootprintCounts){1, TILES_PER_BLOCK};
        counter->distinct++;
    }
    for (int i = 0; level > BLOCK_LEVEL && i < 4; i++) {
        const FootprintCounts part = count_quad(counter, quad_child(quad, i), level - 1);
        counts = (FootprintCounts){counts.blocks + part.blocks, counts.tiles + part.tiles};
    }
    if (level == SQUARE_LEVEL)
        counts.tiles = MIN(counts.tiles, (float)TILES_PER_SQUARE);
    memcpy(&word, &counts, sizeof word);
    if (shared && !quad_memo_add(&counter->memo, key, word))
        counter->failed = true;
    return counts;
}

bool tiles_footprint(const Pattern *cells, int states, TilesFootprint *footprint)
{
    FootprintCounter counter = {0};
    const int level = MAX(pattern_level(cells), SQUARE_LEVEL + 1);
    Quad *root = pattern_to_quad(cells, level, &counter.failed);
    const FootprintCounts counts = count_quad(&counter, root, level);
    quad_release(root);
    quad_memo_free(&counter.memo);

    const double bytes = (double)tile_bytes(bit_width((unsigned)states - 1));
    /* A tile overlaps at most two columns of blocks. */
    const int most_blocks = 2 * TILE_HEIGHT / BLOCK_SIDE;
    *footprint = (TilesFootprint){counts.blocks, counter.distinct, counts.tiles * bytes,
                                  counts.blocks / (double)most_blocks * bytes};
    return !counter.failed;
}
