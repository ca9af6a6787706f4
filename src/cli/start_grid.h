/* Decides which grid the starting pattern gets, and where the pattern lies on it. */
#pragma once

#include "options.h"

/*
 * Sets the boundary of `document` from the options, the document's own boundary, and the editor's
 * `window`, which is NULL without a screen. It moves the cells to suit. *random_area is where
 * random cells go along an unbounded side. If it is empty, they go in the pattern's box.
 */
bool start_grid_apply(Document *document, bool has_pattern, const Options *options,
                      const Size *window, Rect *random_area, Error *error);
