/* Making and comparing patterns in tests. Each fails the test rather than return an error. */
#pragma once

#include "tlife/base/random.h"
#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

#define GLIDER ".o./..o/ooo"

/* Rows parted by '/': '.' is dead, 'o' alive, and a digit that state. */
Pattern *cells_from_picture(const char *picture, Point corner);
/* The same spelling, cropped to the cells. Valid until the next call. */
const char *picture_of(const Pattern *pattern);
/* `percent` of `area` is not dead, in states from 1 to `states` - 1. */
Pattern *random_cells(Random *random, Rect area, int percent, int states);

/* Takes over a reference, and releases it when the test ends. The caller only borrows the result.
 */
const Rule *rule_kept(Rule *rule);
/* The result is borrowed until the test ends. */
const Rule *rule_from(const char *text);
/* Life with this many states, which is borrowed until the test ends. */
const Rule *life_with_states(int states);
/* From Golly's suffix, such as "T40,20"; "" is the plane. */
Boundary boundary_from(const char *suffix);

/* Names the first cell that differs. */
#define assert_same_cells(actual, expected) compare_cells(actual, expected, __FILE__, __LINE__)
void compare_cells(const Pattern *actual, const Pattern *expected, const char *file, int line);
