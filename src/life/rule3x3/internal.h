/* The functions that the files of the 3x3 rule family share and that no other code needs. */
#pragma once

#include "tlife/life/rule3x3.h"

enum { MAX_NEIGHBOURS = 8 };

/* Returns the bits of a 3x3 block that are neighbours of its centre. */
unsigned neighbourhood_mask(Neighbourhood neighbourhood);
/* Records in the table that the centre of `block` is alive in the next generation. */
void rule3x3_set_lives(Rule3x3 *rule, unsigned block);
/* Computes the fields `birth`, `survival` and `totalistic` from the table. */
void rule3x3_summarise(Rule3x3 *rule);
/* Returns what rule_background_alternates() returns for a rule with this table. */
bool rule3x3_background_alternates(const Rule3x3 *rule);
/* Returns the table of the rule that rule_on_plane() gives for a rule with this table. */
Rule3x3 rule3x3_on_plane(const Rule3x3 *rule, uint64_t generation);

/*
 * Arrangements of `count` neighbours that differ only by rotation or reflection are one shape, and
 * isotropic rules name each shape by a letter. Returns the letters for `count` in alphabetical
 * order, or "" if that count has none.
 */
const char *shape_letters(Neighbourhood neighbourhood, int count);
/*
 * Returns the index in shape_letters() of the shape that the live neighbours in `block` form, or 0
 * if their count has no letters.
 */
int shape_of(Neighbourhood neighbourhood, unsigned block);

/*
 * Reads the base-64 table that follows "MAP". Returns a pointer to the end of the text or to the
 * slash before the number of states, or NULL if the table is malformed.
 */
const char *rule3x3_map_read(const char *text, Rule3x3 *rule);
