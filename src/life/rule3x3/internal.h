/* What the files that make, read and spell rules of the 3x3 family have in common. */
#pragma once

#include "tlife/life/rule3x3.h"

enum { MAX_NEIGHBOURS = 8 };

unsigned neighbourhood_mask(Neighbourhood neighbourhood);
void rule3x3_set_lives(Rule3x3 *rule, unsigned block);
/* Works out `birth`, `survival` and `totalistic` from the table. */
void rule3x3_summarise(Rule3x3 *rule);
/* What rule_background_alternates() answers for a rule with this table. */
bool rule3x3_background_alternates(const Rule3x3 *rule);
/* The table of the rule that rule_on_plane() gives for a rule with this table. */
Rule3x3 rule3x3_on_plane(const Rule3x3 *rule, uint64_t generation);

/*
 * Arrangements of `count` neighbours that differ only by a turn or a mirror are one shape, and
 * each shape has a letter. This gives them in alphabetical order; "" where there are no letters.
 */
const char *shape_letters(Neighbourhood neighbourhood, int count);
/* The place of a block's shape among those letters; 0 where there are none. */
int shape_of(Neighbourhood neighbourhood, unsigned block);

/* Reads what follows "MAP", up to a slash before the states. Returns the end, or NULL. */
const char *rule3x3_map_read(const char *text, Rule3x3 *rule);
Rule3x3Text rule3x3_map_text(const Rule3x3 *rule);
