/* Divides a pattern into islands, which here are small groups of neighbouring cells. */
#pragma once

#include "context.h"

#include "tlife/cell_list/cell_groups.h"

/*
 * Returns the cells as a list for groups_next(), to be freed. Unless the rule is a 3x3 rule, they
 * are all one island.
 */
CellList islands_find(OutcomeContext *context, const Pattern *cells, Grouping grouping);
/* How an island repeats on its own. The period is 0 if it does not, or only after a long time. */
Motion island_motion(OutcomeContext *context, const CellList *island);
/* Whether `cells` has every cell of the island, once that is moved by `shift`. */
bool island_is_in(const CellList *island, Point shift, const Pattern *cells);
/*
 * Whether `cells` has the island, and next to it only what `source`, which it was taken from, or
 * `expected` has there. A small island is often found by chance inside a larger one, which does not
 * count.
 */
bool island_recurs(const CellList *island, const Pattern *source, const Pattern *expected,
                   const Pattern *cells);
/* Returns the cells that are not part of a free spaceship. */
Pattern *islands_without_ships(OutcomeContext *context, const Pattern *cells);
