/* Points and rectangles of cells. x grows to the right and y downwards. */
#pragma once

#include "tlife/base/number.h"

/* Every cell has -COORDINATE_LIMIT <= x, y < COORDINATE_LIMIT. */
#define COORDINATE_LIMIT ((int64_t)1 << 62)
#define GENERATION_LIMIT UINT64_C(1000000000000000000)

/* A number of cells. The plane has 2^126 of them, so 64 bits are not enough. */
typedef uint128 Population;

typedef struct {
    int64_t x, y;
} Point;

/*
 * The cells with left <= x < right and top <= y < bottom. A function whose result is an empty
 * rectangle returns RECT_NONE.
 */
typedef struct {
    int64_t left, top, right, bottom;
} Rect;

#define RECT_NONE ((Rect){0, 0, 0, 0})
#define RECT_ALL ((Rect){-COORDINATE_LIMIT, -COORDINATE_LIMIT, COORDINATE_LIMIT, COORDINATE_LIMIT})

/* The eight symmetries of a square, as flags. The transposition is applied before the flips. */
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

/* The result is unsigned because RECT_ALL is 2^63 cells wide. */
static inline uint64_t rect_width(Rect rect)
{
    return (uint64_t)rect.right - (uint64_t)rect.left;
}

static inline uint64_t rect_height(Rect rect)
{
    return (uint64_t)rect.bottom - (uint64_t)rect.top;
}

static inline uint64_t rect_longer_side(Rect rect)
{
    return MAX(rect_width(rect), rect_height(rect));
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

static inline Point point_plus(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_minus(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

/* Returns the larger of |x| and |y|, which is the number of generations that light needs. */
static inline int64_t point_length(Point step)
{
    return MAX(MAX(step.x, -step.x), MAX(step.y, -step.y));
}

/*
 * Returns a bit for each side on which `part` ends before `whole` does.
 *
 * This serves as a memo key when a quadtree is cut by a rectangle. An edge of the rectangle crosses
 * all squares of one level at the same offset, so the result for a square depends only on which of
 * its sides are cut, and not on where the square is.
 */
static inline unsigned rect_sides_cut(Rect whole, Rect part)
{
    return (part.left != whole.left ? 1U : 0) | (part.top != whole.top ? 2U : 0) |
           (part.right != whole.right ? 4U : 0) | (part.bottom != whole.bottom ? 8U : 0);
}

/* Returns `value` modulo `modulus`, from 0 to modulus - 1 even if `value` is negative. */
static inline int64_t floor_mod(int64_t value, int64_t modulus)
{
    const int64_t rest = value % modulus;
    return rest < 0 ? rest + modulus : rest;
}

/* Returns `value` divided by a positive `divisor`, rounded down even if `value` is negative. */
static inline int128 floor_div(int128 value, int64_t divisor)
{
    return (value < 0 ? value - (divisor - 1) : value) / divisor;
}

/* The coordinate `distance` away from `from`, kept from `low` up to but not including `high`. */
static inline int64_t coordinate_moved(int64_t from, int128 distance, int64_t low, int64_t high,
                                       bool wraps)
{
    if (wraps)
        return low + floor_mod(from - low + (int64_t)(distance % (high - low)), high - low);
    return (int64_t)CLAMP(from + distance, low, high - 1);
}

/* The functions that create, move or grow a rectangle clip the result to RECT_ALL. */

Rect rect_at(Point corner, uint64_t width, uint64_t height);
/* Returns the smallest rectangle that contains both cells. */
Rect rect_spanning(Point a, Point b);
/*
 * Returns a rectangle whose top-left cell is (-(width / 2), -(height / 2)). Golly places grids and
 * patterns in this way.
 */
Rect rect_centred(uint64_t width, uint64_t height);
Rect rect_moved(Rect rect, int64_t dx, int64_t dy);
Rect rect_grown(Rect rect, int64_t margin);
Rect rect_intersection(Rect a, Rect b);
Rect rect_union(Rect a, Rect b);
/* Applies `symmetry` about the origin. A flip takes the cell at x to -1 - x, and likewise for y. */
Rect rect_transformed(Rect rect, Symmetry symmetry);

/* Returns the top-left cell. */
Point rect_corner(Rect rect);
Point rect_centre(Rect rect);
Population rect_area(Rect rect);
/* Returns the cell of `rect` that is nearest to `point`. `rect` must not be empty. */
Point rect_nearest(Rect rect, Point point);
bool rect_equal(Rect a, Rect b);
/* Whether all of `inner` is inside `outer`. That is always true if `inner` is empty. */
bool rect_contains(Rect outer, Rect inner);
