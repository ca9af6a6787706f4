/* Counts the blocks and tiles of a pattern, visiting each shared part once. */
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

/* Small enough for a memo's value. */
typedef struct {
    float blocks, tiles;
} Tally;

_Static_assert(sizeof(Tally) == sizeof(uintptr_t), "a tally is stored as a word");

typedef struct {
    QuadMemo memo;
    double distinct;
    bool failed;
} Survey;

static Tally tally_of(Survey *survey, const Quad *quad, int level)
{
    Tally tally = {0};
    if (!quad || survey->failed)
        return tally;
    const QuadKey key = {{(uintptr_t)quad}};
    const bool shared = quad_is_shared(quad);
    uintptr_t word;
    if (shared && quad_memo_find(&survey->memo, key, &word)) {
        memcpy(&tally, &word, sizeof tally);
        return tally;
    }
    if (level == BLOCK_LEVEL) {
        tally = (Tally){1, TILES_PER_BLOCK};
        survey->distinct++;
    }
    for (int i = 0; level > BLOCK_LEVEL && i < 4; i++) {
        const Tally part = tally_of(survey, quad_child(quad, i), level - 1);
        tally = (Tally){tally.blocks + part.blocks, tally.tiles + part.tiles};
    }
    if (level == SQUARE_LEVEL)
        tally.tiles = MIN(tally.tiles, (float)TILES_PER_SQUARE);
    memcpy(&word, &tally, sizeof word);
    if (shared && !quad_memo_add(&survey->memo, key, word))
        survey->failed = true;
    return tally;
}

bool tiles_footprint(const Pattern *cells, int states, Footprint *footprint)
{
    Survey survey = {0};
    const int level = MAX(pattern_level(cells), SQUARE_LEVEL + 1);
    Quad *root = pattern_to_quad(cells, level, &survey.failed);
    const Tally tally = tally_of(&survey, root, level);
    quad_release(root);
    quad_memo_free(&survey.memo);

    const double bytes = (double)tile_bytes(bit_width((unsigned)states - 1));
    /* A tile overlaps two columns of blocks at most. */
    const int most_blocks = 2 * TILE_HEIGHT / BLOCK_SIDE;
    *footprint = (Footprint){tally.blocks, survey.distinct, tally.tiles * bytes,
                             tally.blocks / (double)most_blocks * bytes};
    return !survey.failed;
}
