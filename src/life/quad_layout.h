/* The memory layout of quads and patterns, for the files that implement pattern.h and quad.h. */
#pragma once

#include "tlife/base/bits.h"
#include "tlife/life/quad.h"

#include <stdatomic.h>

struct Quad {
    atomic_uint references;
    /* `planes` is the number of bits that the highest state in the quad needs. */
    uint8_t level, planes;
    Population population;
    /* The first and the last column and row that have cells, counted from the quad's top-left. */
    Point first, last;
    Quad *children[4];
    /*
     * A leaf's cells: `planes` times BLOCK_SIDE words, laid out as in Bitplanes. Others have none.
     */
    uint64_t rows[];
};

/*
 * The root is centred on the origin. `level` is the lowest that holds all the cells, so equal
 * patterns have trees of the same shape.
 */
struct Pattern {
    atomic_uint references;
    int level;
    Quad *root;
};

/* A quad, which may be NULL, and the position of its top-left cell. */
typedef struct {
    const Quad *quad;
    Point corner;
} PlacedQuad;

typedef uint64_t LeafRows[MAX_PLANES * BLOCK_SIDE];

static inline int64_t half_side(int level)
{
    return (int64_t)1 << (level - 1);
}

/* Returns the size of a leaf with this many planes, or for 0 planes the size of an inner node. */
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

static inline PlacedQuad placed_root(const Pattern *pattern)
{
    return (PlacedQuad){pattern->root, root_corner(pattern->level)};
}

static inline PlacedQuad placed_child(PlacedQuad parent, int quadrant)
{
    return (PlacedQuad){parent.quad->children[quadrant],
                        quadrant_corner(parent.corner, parent.quad->level, quadrant)};
}

/* Returns the bounding box of the quad's cells. */
static inline Rect placed_box(PlacedQuad placed)
{
    const Quad *quad = placed.quad;
    if (!quad)
        return RECT_NONE;
    return (Rect){placed.corner.x + quad->first.x, placed.corner.y + quad->first.y,
                  placed.corner.x + quad->last.x + 1, placed.corner.y + quad->last.y + 1};
}

static inline bool placed_touches(PlacedQuad placed, Rect rect)
{
    return !rect_is_empty(rect_intersection(placed_box(placed), rect));
}

/*
 * Returns one row of one plane of a leaf. Returns 0 if `leaf` is NULL or does not have the plane.
 */
static inline uint64_t leaf_row(const Quad *leaf, int plane, int y)
{
    return leaf && plane < leaf->planes ? leaf->rows[plane * BLOCK_SIDE + y] : 0;
}

/* Returns a bit for each cell of row `y` that is not dead. */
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

/*
 * Fills in the other fields of a leaf whose `planes` and `rows` are set, and returns the leaf. If
 * the leaf has no cells, frees it and returns NULL.
 */
Quad *leaf_finish(Quad *leaf);
/* Returns the lowest level at which a quad centred on the origin contains `rect`. */
int level_containing(Rect rect);
/* Returns the quad of `level` that contains `cell`. `level` must be below the pattern's level. */
const Quad *pattern_quad_at(const Pattern *pattern, Point cell, int level);
/*
 * Ends an operation that built a tree. Frees `memo`, whose values are quads, and takes over `root`.
 * Returns `root` as a pattern, or NULL if `failed` is true or memory runs out.
 */
Pattern *pattern_from_result(Quad *root, int level, QuadMemo *memo, bool failed);
