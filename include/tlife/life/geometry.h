/* Points and rectangles of cells. x grows to the right and y downwards. */
#pragma once

#include "tlife/base/number.h"

/* Every cell has -COORDINATE_LIMIT <= x, y < COORDINATE_LIMIT. */
#define COORDINATE_LIMIT ((int64_t)1 << 62)
#define GENERATION_LIMIT UINT64_C(1000000000000000000)

typedef uint128 Population;

typedef struct {
    int64_t x, y;
} Point;

/* `right` and `bottom` are just outside. Functions that give an empty one give RECT_NONE. */
typedef struct {
    int64_t left, top, right, bottom;
} Rect;

#define RECT_NONE ((Rect){0, 0, 0, 0})
#define RECT_ALL ((Rect){-COORDINATE_LIMIT, -COORDINATE_LIMIT, COORDINATE_LIMIT, COORDINATE_LIMIT})

/* The eight symmetries of a square: transpose first, then mirror. */
typedef enum {
    SYMMETRY_NONE = 0,
    SYMMETRY_FLIP_X = 1,
    SYMMETRY_FLIP_Y = 2,
    SYMMETRY_TRANSPOSE = 4,
    SYMMETRY_CLOCKWISE = SYMMETRY_TRANSPOSE | SYMMETRY_FLIP_X,
    SYMMETRY_ANTICLOCKWISE = SYMMETRY_TRANSPOSE | SYMMETRY_FLIP_Y,
    SYMMETRY_COUNT = 8,
} Symmetry;

static inline bool rect_is_empty(Rect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

/* Unsigned, because RECT_ALL is 2^63 wide. */
static inline uint64_t rect_width(Rect rect)
{
    return (uint64_t)rect.right - (uint64_t)rect.left;
}

static inline uint64_t rect_height(Rect rect)
{
    return (uint64_t)rect.bottom - (uint64_t)rect.top;
}

static inline bool rect_has(Rect rect, Point point)
{
    return point.x >= rect.left && point.x < rect.right && point.y >= rect.top &&
           point.y < rect.bottom;
}

static inline bool point_equal(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

/*
 * A bit for each side on which `part` falls short of `whole`. A line crosses all aligned squares of
 * one size at the same offset, so a memo of squares cut by one area needs no more of their places.
 */
static inline unsigned rect_sides_cut(Rect whole, Rect part)
{
    return (part.left != whole.left ? 1U : 0) | (part.top != whole.top ? 2U : 0) |
           (part.right != whole.right ? 4U : 0) | (part.bottom != whole.bottom ? 8U : 0);
}

/* The remainder that is never negative. */
static inline int64_t floor_mod(int64_t value, int64_t modulus)
{
    const int64_t rest = value % modulus;
    return rest < 0 ? rest + modulus : rest;
}

/* Those that make or move a rectangle cut it to RECT_ALL. */
Rect rect_at(Point corner, uint64_t width, uint64_t height);
/* The smallest that holds both cells. */
Rect rect_spanning(Point a, Point b);
/* Top-left at (-(width / 2), -(height / 2)), as Golly places grids and patterns. */
Rect rect_centred(uint64_t width, uint64_t height);
Rect rect_moved(Rect rect, int64_t dx, int64_t dy);
Rect rect_grown(Rect rect, int64_t margin);
Rect rect_intersection(Rect a, Rect b);
Rect rect_union(Rect a, Rect b);
/* The image under `symmetry`, in which a mirror takes x to -1 - x. */
Rect rect_transformed(Rect rect, Symmetry symmetry);

Point rect_corner(Rect rect);
Point rect_centre(Rect rect);
Population rect_area(Rect rect);
/* The cell of `rect`, which is not empty, nearest to `point`. */
Point rect_nearest(Rect rect, Point point);
bool rect_equal(Rect a, Rect b);
/* An empty `inner` is inside anything. */
bool rect_contains(Rect outer, Rect inner);
