/*
 * Makes patterns by applying one operation to every leaf: a flip, a rotation or a change of states.
 */
#include "quad_layout.h"

#include <string.h>

/* The state of one traversal, which applies either a symmetry or a table of states. */
typedef struct {
    Symmetry symmetry;
    /* The new state for each old state, or NULL to apply `symmetry` instead. */
    const uint8_t *states;
    QuadMemo memo;
    bool failed;
} LeafMapping;

static uint64_t reverse_bits(uint64_t bits)
{
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = (bits & 0x0F0F0F0F0F0F0F0FU) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0FU);
    return __builtin_bswap64(bits);
}

/*
 * Transposes 64x64 bits. It swaps the top-right and bottom-left quarters of every square, first for
 * the whole square and then for smaller ones, down to 2x2.
 */
static void transpose(uint64_t rows[BLOCK_SIDE])
{
    uint64_t left = UINT32_MAX;
    for (int half = BLOCK_SIDE / 2; half > 0; half /= 2, left ^= left << half) {
        for (int y = 0; y < BLOCK_SIDE; y++) {
            if (y & half)
                continue;
            const uint64_t differing = (rows[y] >> half ^ rows[y + half]) & left;
            rows[y] ^= differing << half;
            rows[y + half] ^= differing;
        }
    }
}

static void transform_plane(uint64_t rows[BLOCK_SIDE], Symmetry symmetry)
{
    uint64_t source[BLOCK_SIDE];
    memcpy(source, rows, sizeof source);
    if (symmetry & SYMMETRY_TRANSPOSE)
        transpose(source);
    for (int y = 0; y < BLOCK_SIDE; y++) {
        const uint64_t bits = source[symmetry & SYMMETRY_FLIP_Y ? BLOCK_SIDE - 1 - y : y];
        rows[y] = symmetry & SYMMETRY_FLIP_X ? reverse_bits(bits) : bits;
    }
}

static Quad *transform_leaf(LeafMapping *mapping, const Quad *leaf)
{
    LeafRows rows;
    memcpy(rows, leaf->rows, quad_bytes(leaf->planes) - sizeof(Quad));
    for (size_t plane = 0; plane < leaf->planes; plane++)
        transform_plane(&rows[plane * BLOCK_SIDE], mapping->symmetry);
    return quad_leaf((Bitplanes){leaf->planes, rows}, &mapping->failed);
}

static Quad *recolour_leaf(LeafMapping *mapping, const Quad *leaf)
{
    LeafRows rows = {0};
    for (int y = 0; y < BLOCK_SIDE; y++) {
        /* Handle all the cells of one state together, because a row seldom has many states. */
        for (uint64_t left = leaf_occupied(leaf, y); left;) {
            const unsigned state = leaf_state(leaf, __builtin_ctzll(left), y);
            uint64_t same_state = left;
            for (int plane = 0; plane < leaf->planes; plane++)
                same_state &=
                    state >> plane & 1 ? leaf_row(leaf, plane, y) : ~leaf_row(leaf, plane, y);
            for (unsigned bits = mapping->states[state]; bits; bits &= bits - 1)
                rows[__builtin_ctz(bits) * BLOCK_SIDE + y] |= same_state;
            left &= ~same_state;
        }
    }
    return quad_leaf((Bitplanes){MAX_PLANES, rows}, &mapping->failed);
}

static int transformed_quadrant(int quadrant, Symmetry symmetry)
{
    if (symmetry & SYMMETRY_TRANSPOSE)
        quadrant = (quadrant & 1) << 1 | quadrant >> 1;
    return quadrant ^ (symmetry & SYMMETRY_FLIP_X ? 1 : 0) ^ (symmetry & SYMMETRY_FLIP_Y ? 2 : 0);
}

static Quad *map_quad(LeafMapping *mapping, const Quad *quad)
{
    const QuadKey key = {{(uintptr_t)quad}};
    Quad *result = NULL, *children[4];
    if (!quad || mapping->failed || quad_memo_find_quad(&mapping->memo, key, &result))
        return result;
    if (quad->level == BLOCK_LEVEL) {
        result = mapping->states ? recolour_leaf(mapping, quad) : transform_leaf(mapping, quad);
    } else {
        for (int i = 0; i < 4; i++)
            children[transformed_quadrant(i, mapping->symmetry)] =
                map_quad(mapping, quad->children[i]);
        result = quad_join(children, &mapping->failed);
    }
    return quad_is_shared(quad) ? quad_memo_keep(&mapping->memo, key, result, &mapping->failed)
                                : result;
}

static Pattern *map_pattern(const Pattern *pattern, LeafMapping mapping)
{
    if (!pattern)
        return NULL;
    Quad *root = map_quad(&mapping, pattern->root);
    return pattern_from_result(root, pattern->level, &mapping.memo, mapping.failed);
}

Pattern *pattern_transformed(const Pattern *pattern, Symmetry symmetry)
{
    return map_pattern(pattern, (LeafMapping){.symmetry = symmetry});
}

Pattern *pattern_recoloured(const Pattern *pattern, const uint8_t map[256])
{
    return map_pattern(pattern, (LeafMapping){.states = map});
}

Pattern *pattern_limited(const Pattern *pattern, int states)
{
    if (!pattern || 1 << pattern_planes(pattern) <= states)
        return pattern_retain(pattern);
    uint8_t map[256] = {0};
    for (int state = 1; state < states; state++)
        map[state] = (uint8_t)state;
    return pattern_recoloured(pattern, map);
}
