/* Which grid a starting position gets, and where its pattern lies on it. */
#pragma once

#include "options.h"

/*
 * Settles the boundary of `document` from the options, its own and the editor's `window` (NULL
 * without a screen), and moves its cells to suit. *field is where --random and --init put cells
 * along an unbounded side; if empty, in the pattern's box.
 */
bool start_grid_apply(Document *document, bool has_pattern, const Options *options,
                      const Size *window, Rect *field, Error *error);
