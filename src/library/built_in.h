/* The files of patterns/, which the build turns into this table. */
#pragma once

#include "tlife/base/suggest.h"
#include "tlife/library/library.h"

/* patterns/KIND/NAME.grd */
typedef struct {
    const char *kind, *name, *text;
} BuiltIn;

extern const BuiltIn built_ins[];
extern const size_t built_in_count;

/* By its name, its title or one of its other names. NULL if there is none. */
const BuiltIn *built_in_find(const char *name);
void built_in_suggest(Suggestion *suggestion);
bool built_in_list(Listing *listing, Error *error);
