/* Opening a pattern by any of the names that one can have. */
#pragma once

#include "tlife/library/library.h"

/* After this prefix only the built-in library counts. */
#define BUILT_IN_PREFIX "library:"

/* Whether it is meant as an apgcode or a soup. */
bool pattern_name_is_code(const char *name);
/*
 * As library_open(), and failing that an apgcode or a soup. Those two state no rule: they are read
 * under `rule`, and the document has that one.
 */
bool pattern_name_open(const char *name, const Rule *rule, Document *document, SourceFile *origin,
                       Report report);
