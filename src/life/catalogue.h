/* Finds a well-known rule by its name, for rule_parse(). */
#pragma once

#include "tlife/life/rule.h"

/*
 * Returns the notation of the well-known rule called `name`, such as "B36/S23" for "HighLife", or
 * NULL if there is none. Case, spaces and punctuation in the name are ignored.
 */
const char *catalogue_find_notation(const char *name);
