/* Patterns made by treating every leaf alike: mirrored, turned, or with other states. */
#include "tree.h"

#include <string.h>

typedef struct {
    Symmetry symmetry;
    /* The new state for each old one, or NULL to keep them. */
    const uint8_t *states;
    QuadMemo memo;
    bool failed;
} Mapping;

static uint64_t reverse_bits(uint64_t bits)
{
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = (bits & 0x0F0F0F0F0F0F0F0FU) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0FU);
    return __builtin_bswap64(bits);
}

/* Swaps the two off-diagonal quarters of every square, for squares of 64 cells down to 2. */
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

static void turn_plane(uint64_t rows[BLOCK_SIDE], Symmetry symmetry)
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

static Quad *turn_leaf(Mapping *mapping, const Quad *leaf)
{
    LeafRows rows;
    memcpy(rows, leaf->rows, quad_bytes(leaf->planes) - sizeof(Quad));
    for (size_t plane = 0; plane < leaf->planes; plane++)
        turn_plane(&rows[plane * BLOCK_SIDE], mapping->symmetry);
    return quad_leaf((Bitplanes){leaf->planes, rows}, &mapping->failed);
}

static Quad *recolour_leaf(Mapping *mapping, const Quad *leaf)
{
    LeafRows rows = {0};
    for (int y = 0; y < BLOCK_SIDE; y++) {
        /* All the cells of one state at a time: a row seldom has many states. */
        for (uint64_t left = leaf_occupied(leaf, y); left;) {
            const unsigned state = leaf_state(leaf, __builtin_ctzll(left), y);
            uint64_t alike = left;
            for (int plane = 0; plane < leaf->planes; plane++)
                alike &= state >> plane & 1 ? leaf_row(leaf, plane, y) : ~leaf_row(leaf, plane, y);
            for (unsigned bits = mapping->states[state]; bits; bits &= bits - 1)
                rows[__builtin_ctz(bits) * BLOCK_SIDE + y] |= alike;
            left &= ~alike;
        }
    }
    return quad_leaf((Bitplanes){MAX_PLANES, rows}, &mapping->failed);
}

static int turned_quadrant(int quadrant, Symmetry symmetry)
{
    if (symmetry & SYMMETRY_TRANSPOSE)
        quadrant = (quadrant & 1) << 1 | quadrant >> 1;
    return quadrant ^ (symmetry & SYMMETRY_FLIP_X ? 1 : 0) ^ (symmetry & SYMMETRY_FLIP_Y ? 2 : 0);
}

static Quad *map_quad(Mapping *mapping, const Quad *quad)
{
    const QuadKey key = {{(uintptr_t)quad}};
    Quad *result = NULL, *children[4];
    if (!quad || mapping->failed || quad_memo_find_quad(&mapping->memo, key, &result))
        return result;
    if (quad->level == BLOCK_LEVEL) {
        result = mapping->states ? recolour_leaf(mapping, quad) : turn_leaf(mapping, quad);
    } else {
        for (int i = 0; i < 4; i++)
            children[turned_quadrant(i, mapping->symmetry)] = map_quad(mapping, quad->children[i]);
        result = quad_join(children, &mapping->failed);
    }
    return quad_is_shared(quad) ? quad_memo_keep(&mapping->memo, key, result, &mapping->failed)
                                : result;
}

static Pattern *map_pattern(const Pattern *pattern, Mapping mapping)
{
    if (!pattern)
        return NULL;
    Quad *root = map_quad(&mapping, pattern->root);
    return pattern_conclude(root, pattern->level, &mapping.memo, mapping.failed);
}

Pattern *pattern_transformed(const Pattern *pattern, Symmetry symmetry)
{
    return map_pattern(pattern, (Mapping){.symmetry = symmetry});
}

Pattern *pattern_recoloured(const Pattern *pattern, const uint8_t map[256])
{
    return map_pattern(pattern, (Mapping){.states = map});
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
