/* The shape of a universe: the plane, or a grid and what lies beyond its edges. */
#pragma once

#include "tlife/life/geometry.h"
#include "tlife/life/rule.h"

typedef enum {
    BOUNDARY_PLANE,
    BOUNDARY_DEAD,
    BOUNDARY_TORUS,
    BOUNDARY_KLEIN,
    BOUNDARY_CROSS,
    BOUNDARY_SPHERE,
} BoundaryKind;

#define GRID_SIDE_LIMIT INT64_C(2000000000)

/* A zeroed one is the plane. */
typedef struct {
    BoundaryKind kind;
    /* 0 on the plane, and for the unbounded side of a dead strip or a tube. */
    int64_t width, height;
    /* Golly's "+n" after the width (the top and bottom edges slide) or after the height. */
    int64_t shift_x, shift_y;
    /* Klein bottle: Golly's "*" is after the width (top and bottom are twisted), or the height. */
    bool twist_x;
} Boundary;

typedef struct {
    char text[64];
} BoundaryText;

/* The cells of the universe; an unbounded side reaches the coordinate limit. */
Rect boundary_rect(const Boundary *boundary);
/* The whole grid, but along an unbounded side only as much as `area` covers. */
Rect boundary_rect_over(const Boundary *boundary, Rect area);
/* Whether both sides are bounded. */
bool boundary_is_finite(const Boundary *boundary);
/* Whether it is the plane, or a finite dead grid or torus without a shift. */
bool boundary_is_plain(const Boundary *boundary);
bool boundary_equal(const Boundary *a, const Boundary *b);
/*
 * Moves a cell outside the grid to the one that it stands for, and returns false if it is dead. On
 * a dead grid, and on a torus with no shift, the cell may be at any distance. The other shapes
 * define only the cells that are one step outside.
 */
bool boundary_resolve(const Boundary *boundary, Point *cell);
/* Refuses what cannot exist, such as a sphere that is not square. */
bool boundary_check(const Boundary *boundary, Error *error);

/* Whether it is a torus or tube with no shift, whose surroundings are just copies of it. */
static inline bool boundary_repeats(const Boundary *boundary)
{
    return boundary->kind == BOUNDARY_TORUS && !boundary->shift_x && !boundary->shift_y;
}

/* Whether cells are born out of nothing: only a finite grid holds the true states of a B0 rule. */
bool boundary_runs_b0_directly(const Boundary *boundary, const Rule *rule);
/* Whether the cells are stored inverted at odd generations. */
bool boundary_inverts_odd_generations(const Boundary *boundary, const Rule *rule);

/* "plane", "dead", "torus", "klein", "cross" or "sphere". */
const char *boundary_kind_name(BoundaryKind kind);
bool boundary_parse_kind(const char *text, BoundaryKind *kind, Error *error);
/* Reads "200x100". */
bool boundary_parse_size(const char *text, int64_t *width, int64_t *height, Error *error);
/* Golly's suffix without its colon, such as "T40,20"; empty for the plane. */
BoundaryText boundary_suffix(const Boundary *boundary);

/*
 * Reads a rule with an optional suffix, and returns it as rule_parse() does. If there is no suffix,
 * or on failure, *boundary is left as it was.
 */
Rule *boundary_parse_with_rule(const char *text, Boundary *boundary, Error *error);
/* What Golly writes after a rule's text: a colon and the suffix, or nothing for the plane. */
BoundaryText boundary_rule_ending(const Boundary *boundary);
