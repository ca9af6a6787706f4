/* Sorting cells into groups by what touches what as the generations pass. */
#pragma once

#include "tlife/cell_list/cell_list.h"

typedef enum {
    /* Cells that are ever neighbours of one cell. Such groups cannot affect each other. */
    BOND_NEARNESS,
    /* Cells that are neighbours, or parent and child. Such groups may hold back births. */
    BOND_CONTACT,
} Bond;

/*
 * Follows the cells until they come back, or for `limit` generations, and tags each with its
 * group. Groups are numbered from 0 in reading order; *count is how many there are.
 */
Motion groups_tag(Lab *lab, Cells *cells, Bond bond, uint64_t limit, size_t *count);
/* A copy in the order of the tags, which are below `count`; each group stays in reading order. */
Cells groups_gather(Lab *lab, const Cells *cells, size_t count);
/* Borrows the group of gathered cells that follows *group, which starts zeroed. */
bool groups_next(const Cells *gathered, Cells *group);

/*
 * Takes the `count` groups of BOND_CONTACT in periodic cells, and retags them as several sets of
 * which each would behave the same on its own. Returns how many; 1 if there is no such parting.
 */
size_t islands_part(Lab *lab, Cells *cells, size_t count, uint64_t period);
