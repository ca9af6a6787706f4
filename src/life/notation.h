/* What reading and writing rules have in common. */
#pragma once

#include "tlife/life/rule.h"

enum { MAX_NEIGHBOURS = 8 };

unsigned neighbourhood_mask(Neighbourhood neighbourhood);
void rule_set_lives(Rule *rule, unsigned block);
/* Works out `birth`, `survival` and `totalistic` from the table. */
void rule_summarise(Rule *rule);

/*
 * Arrangements of `count` neighbours that differ only by a turn or a mirror are one shape, and
 * each shape has a letter. This gives them in alphabetical order; "" where there are no letters.
 */
const char *shape_letters(Neighbourhood neighbourhood, int count);
/* The place of a block's shape among those letters; 0 where there are none. */
int shape_of(Neighbourhood neighbourhood, unsigned block);

/* Reads what follows "MAP", up to a slash before the states. Returns the end, or NULL. */
const char *rule_map_read(const char *text, Rule *rule);
RuleText rule_map_text(const Rule *rule);

/* The notation of the well-known rule called `name`, ignoring case and punctuation, or NULL. */
const char *rule_by_name(const char *name);
