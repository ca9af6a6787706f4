/* Reduces a universe to cells that can be studied as if they were on the plane. */
#pragma once

#include "tlife/life/document.h"

/*
 * Returns the document without its texts and marks, under the rule that its live cells follow.
 * Under B0 the cells are those that differ from the background, as on the plane. The generation is
 * 1 where the background alternates and is now alive, and otherwise 0. If memory runs out, `cells`
 * is NULL.
 */
Document plain_document(const Document *document);

/* A finite grid stores the true states under B0, so its background is the commoner state. */
static inline bool has_live_background(const Boundary *boundary, const Rule *rule,
                                       Population population)
{
    return boundary_runs_b0_directly(boundary, rule) &&
           population > rect_area(boundary_rect(boundary)) / 2;
}

/*
 * Returns what `area` of the plane holds if copies of the grid are laid beyond its joined edges, or
 * NULL if memory runs out. The cost grows with the number of copies that the area overlaps.
 */
Pattern *cells_unfolded(const Pattern *cells, const Boundary *boundary, Rect area);
