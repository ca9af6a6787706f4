/* Compares patterns under the rotations and reflections of a square or a hexagonal grid. */
#pragma once

#include "measure_limit.h"

/*
 * A set of the grid's rotations and reflections. Bit 2n is the rotation by n steps of 90 or 60
 * degrees, and bit 2n + 1 is a reflection followed by that rotation.
 */
typedef unsigned TransformSet;

enum { ONLY_IDENTITY = 1 };

static inline TransformSet all_transforms(bool is_hexagonal)
{
    return is_hexagonal ? 0xFFF : 0xFF;
}

/* Whether a pattern with this box has cells, and is small enough for coordinates to be added. */
static inline bool box_is_comparable(Rect box)
{
    return !rect_is_empty(box) && rect_longer_side(box) < UINT64_C(1) << 60;
}

/*
 * Returns those of `candidates` that turn `from` into `to`, wherever that lies. Both must have
 * comparable boxes. Once `limit` is reached the result has no meaning.
 */
TransformSet transforms_between(const Pattern *from, const Pattern *to, bool is_hexagonal,
                                TransformSet candidates, MeasureLimit *limit);
/* Returns Catagolue's name for `group`, a group of transforms that leave `cells` as they are. */
const char *symmetry_group_name(TransformSet group, const Pattern *cells, bool is_hexagonal);
