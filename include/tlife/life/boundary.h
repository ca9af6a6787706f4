/*
 * The shape of a universe: either the unbounded plane, or a grid together with the way in which its
 * edges are joined. The shapes and their notation are those of Golly's bounded grids.
 */
#pragma once

#include "tlife/life/geometry.h"
#include "tlife/life/rule.h"

typedef enum {
    BOUNDARY_PLANE,
    /* Every cell outside the grid is always dead. */
    BOUNDARY_DEAD,
    BOUNDARY_TORUS,
    BOUNDARY_KLEIN,
    /* A cross-surface: both pairs of opposite edges are joined with a twist. */
    BOUNDARY_CROSS,
    /* The top edge is joined to the left edge, and the right edge to the bottom edge. */
    BOUNDARY_SPHERE,
} BoundaryKind;

#define GRID_SIDE_LIMIT INT64_C(2000000000)

/* A zeroed Boundary is the plane. A grid is centred on the origin, as by rect_centred(). */
typedef struct {
    BoundaryKind kind;
    /*
     * The size in cells, where 0 means unbounded. Both are 0 on the plane. One is 0 on a strip,
     * which has dead edges, and on a tube, which is a torus with one unbounded side.
     */
    int64_t width, height;
    /*
     * How far a cell moves along an edge when it crosses that edge. `shift_x` applies to the top
     * and bottom edges, and is Golly's "+n" after the width. `shift_y` applies to the other two.
     */
    int64_t shift_x, shift_y;
    /*
     * On a Klein bottle, true if the top and bottom edges are the twisted pair (Golly's "*" after
     * the width), and false if the left and right edges are.
     */
    bool twist_x;
} Boundary;

typedef struct {
    char text[64];
} BoundaryText;

/*
 * Returns the rectangle of all the universe's cells. An unbounded side reaches the coordinate
 * limit.
 */
Rect boundary_rect(const Boundary *boundary);
/* Returns the grid's rectangle, except that an unbounded side gets the extent of `area`. */
Rect boundary_rect_over(const Boundary *boundary, Rect area);
/* Whether both the width and the height are bounded. */
bool boundary_is_finite(const Boundary *boundary);
/* Whether the boundary is the plane, a finite grid with dead edges, or a finite unshifted torus. */
bool boundary_is_plain(const Boundary *boundary);
bool boundary_equal(const Boundary *a, const Boundary *b);
/*
 * If *cell is outside the grid, moves it to the cell inside that the joined edges make it equal to.
 * Returns false if there is no such cell, which means that *cell is always dead.
 */
bool boundary_resolve(const Boundary *boundary, Point *cell);

/* A cell of the grid, and where one step to the right and one step down lead from it. */
typedef struct {
    Point cell, right, down;
} UnfoldedCell;

/*
 * With joined edges, copies of the grid fill the plane, some of them flipped or turned. Returns
 * what `cell` of that plane is in the grid. Both count from the grid's top-left cell.
 */
UnfoldedCell boundary_unfold(const Boundary *boundary, Point cell);
/* Fails for a boundary that cannot exist, such as a sphere that is not square. */
bool boundary_check(const Boundary *boundary, Error *error);

/*
 * Whether the boundary is a torus or tube with no shift, so that copies of the grid tile the plane.
 */
static inline bool boundary_repeats(const Boundary *boundary)
{
    return boundary->kind == BOUNDARY_TORUS && !boundary->shift_x && !boundary->shift_y;
}

/* Whether the boundary has any pair of edges that are joined. */
static inline bool boundary_has_joined_edges(const Boundary *boundary)
{
    return boundary->kind > BOUNDARY_DEAD;
}

/*
 * Whether the rule has B0 and the grid is finite. Only then are the true states of a B0 rule
 * stored, so that cells are born in empty space. An unbounded universe uses rule_on_plane().
 */
bool boundary_runs_b0_directly(const Boundary *boundary, const Rule *rule);
/*
 * Whether the cells are stored with live and dead exchanged at odd generations. That is so on an
 * unbounded universe under a rule for which rule_background_alternates() is true.
 */
bool boundary_inverts_odd_generations(const Boundary *boundary, const Rule *rule);

/* Returns "plane", "dead", "torus", "klein", "cross" or "sphere". */
const char *boundary_kind_name(BoundaryKind kind);
bool boundary_parse_kind(const char *text, BoundaryKind *kind, Error *error);
/* Reads a size such as "200x100". Each side must be from 1 to GRID_SIDE_LIMIT. */
bool boundary_parse_size(const char *text, int64_t *width, int64_t *height, Error *error);
/* Returns Golly's rule suffix without its colon, such as "T40,20". It is empty for the plane. */
BoundaryText boundary_suffix(const Boundary *boundary);

/*
 * Reads a rule with an optional boundary suffix, such as "B3/S23:T40,20". Returns the rule as
 * rule_parse() does, and stores the suffix in *boundary. If there is no suffix, or on failure,
 * *boundary is left as it was.
 */
Rule *boundary_parse_with_rule(const char *text, Boundary *boundary, Error *error);
/* Returns the text to append to a rule's text, such as ":T40,20". It is empty for the plane. */
BoundaryText boundary_rule_ending(const Boundary *boundary);
