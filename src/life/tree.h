/* The layout of quads and patterns, shared by the files that implement pattern.h and quad.h. */
#pragma once

#include "tlife/base/bits.h"
#include "tlife/life/quad.h"

#include <stdatomic.h>

struct Quad {
    atomic_uint references;
    uint8_t level, planes;
    Population population;
    /* The first and last column and row that have cells, from the quad's own corner. */
    Point first, last;
    Quad *children[4];
    /* Leaves only: `planes` times BLOCK_SIDE words. */
    uint64_t rows[];
};

/* `level` is the least that holds the cells, so equal patterns have trees of one shape. */
struct Pattern {
    atomic_uint references;
    int level;
    Quad *root;
};

/* A quad where it lies. */
typedef struct {
    const Quad *quad;
    Point corner;
} Placed;

typedef uint64_t LeafRows[MAX_PLANES * BLOCK_SIDE];

static inline int64_t half_side(int level)
{
    return (int64_t)1 << (level - 1);
}

static inline size_t quad_bytes(int planes)
{
    return sizeof(Quad) + (size_t)planes * BLOCK_SIDE * sizeof(uint64_t);
}

static inline Point quadrant_corner(Point corner, int level, int quadrant)
{
    return (Point){corner.x + (quadrant & 1 ? half_side(level) : 0),
                   corner.y + (quadrant & 2 ? half_side(level) : 0)};
}

static inline Point root_corner(int level)
{
    return (Point){-half_side(level), -half_side(level)};
}

static inline Placed placed_root(const Pattern *pattern)
{
    return (Placed){pattern->root, root_corner(pattern->level)};
}

static inline Placed placed_child(Placed parent, int quadrant)
{
    return (Placed){parent.quad->children[quadrant],
                    quadrant_corner(parent.corner, parent.quad->level, quadrant)};
}

static inline Rect placed_box(Placed placed)
{
    const Quad *quad = placed.quad;
    if (!quad)
        return RECT_NONE;
    return (Rect){placed.corner.x + quad->first.x, placed.corner.y + quad->first.y,
                  placed.corner.x + quad->last.x + 1, placed.corner.y + quad->last.y + 1};
}

static inline bool placed_touches(Placed placed, Rect rect)
{
    return !rect_is_empty(rect_intersection(placed_box(placed), rect));
}

/* Takes NULL, and planes that the leaf does not have. */
static inline uint64_t leaf_row(const Quad *leaf, int plane, int y)
{
    return leaf && plane < leaf->planes ? leaf->rows[plane * BLOCK_SIDE + y] : 0;
}

/* The cells of a row that are not dead. */
static inline uint64_t leaf_occupied(const Quad *leaf, int y)
{
    uint64_t bits = 0;
    for (int plane = 0; leaf && plane < leaf->planes; plane++)
        bits |= leaf_row(leaf, plane, y);
    return bits;
}

static inline uint8_t leaf_state(const Quad *leaf, int x, int y)
{
    unsigned state = 0;
    for (int plane = 0; leaf && plane < leaf->planes; plane++)
        state |= (unsigned)(leaf_row(leaf, plane, y) >> x & 1) << plane;
    return (uint8_t)state;
}

/* Completes a leaf whose `planes` and `rows` are set. Frees it and gives NULL if it is empty. */
Quad *leaf_seal(Quad *leaf);
/* The least level at which a quad centred on the origin holds `rect`. */
int level_holding(Rect rect);
/* The quad of `level`, which is below the pattern's, that holds `cell`. */
const Quad *pattern_quad_at(const Pattern *pattern, Point cell, int level);
/* The end of an operation: frees `memo`, and wraps `root` unless something `failed`. */
Pattern *pattern_conclude(Quad *root, int level, QuadMemo *memo, bool failed);
