/*
 * Helpers that build patterns and identify them. Each fails the test rather than return an error.
 */
#pragma once

#include "support/cells.h"
#include "support/harness.h"

#include "tlife/identify/identify.h"

/*
 * `source` is a picture, as in cells.h, or any name that opens a pattern. `rule` may have a
 * boundary suffix. If it is NULL, the pattern keeps its own rule.
 */
Document open_document(const char *source, const char *rule);
/* Adds the cells of `source` to the document, transformed about the origin and then moved. */
void add_to_document(Document *document, const char *source, Symmetry symmetry, Point shift);
void advance_document(Document *document, uint64_t generations);

/*
 * Identifies the document and frees it. A budget of 0 stands for IDENTIFY_DEFAULT_BUDGET, with no
 * time limit. The result is valid until the next call.
 */
const Identification *identification_of(Document document, uint64_t budget);
/* Returns text such as "2 xs4_33, 1 xp2_7", which is valid until the next call. */
const char *object_counts_text(const ObjectCounts *counts);
