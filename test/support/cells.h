/*
 * Makes patterns, rules and boundaries for tests, and compares patterns. These functions fail the
 * test instead of returning an error.
 */
#pragma once

#include "tlife/base/random.h"
#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

#define GLIDER ".o./..o/ooo"

/*
 * In `picture`, '/' separates rows, '.' is a dead cell, 'o' is state 1 and a digit is that state.
 */
Pattern *cells_from_picture(const char *picture, Point corner);
/*
 * Draws the pattern's bounding box in the notation of cells_from_picture(), with '+' for states
 * above 9. The result is valid until the next call.
 */
const char *picture_of(const Pattern *pattern);
/* Fills about `percent` of `area` with cells in random states from 1 to `states` - 1. */
Pattern *random_cells(Random *random, Rect area, int percent, int states);

/* Takes ownership of a reference to `rule`, and releases it when the test ends. */
const Rule *rule_kept(Rule *rule);
/* Parses a rule. The caller does not release it, and it is valid until the test ends. */
const Rule *rule_from(const char *text);
/* The Generations rule 23/3/STATES. The caller does not release it. */
const Rule *life_with_states(int states);
/* Parses Golly's boundary suffix, such as "T40,20". An empty suffix gives the plane. */
Boundary boundary_from(const char *suffix);

/* Fails the test unless the patterns are equal, and reports the first cell that differs. */
#define assert_same_cells(actual, expected) compare_cells(actual, expected, __FILE__, __LINE__)
void compare_cells(const Pattern *actual, const Pattern *expected, const char *file, int line);
