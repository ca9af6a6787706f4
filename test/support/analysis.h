/* Patterns to study, and their identities. Each fails the test rather than return an error. */
#pragma once

#include "support/cells.h"
#include "support/harness.h"

#include "tlife/identify/identify.h"

/* `source` is a picture, as in cells.h, or any name that opens a pattern. `rule` may be NULL. */
Document open_document(const char *source, const char *rule);
/* Lays another one on it, turned about the origin and then moved. */
void add_to_document(Document *document, const char *source, Symmetry symmetry, Point shift);
void advance_document(Document *document, uint64_t generations);

/* Frees the document. A budget of 0 is the usual one, less its limit on time. Valid until the next
 * call. */
const Identification *identification_of(Document document, uint64_t budget);
/* "2 xs4_33, 1 xp2_7". Valid until the next call. */
const char *object_counts_text(const ObjectCounts *counts);
