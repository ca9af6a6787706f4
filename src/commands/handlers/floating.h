/* What `flip`, `rotate` and `advance` do while a paste is floating. */
#pragma once

#include "../call.h"

bool transform_floating(Call *call, Symmetry symmetry, Error *error);
bool advance_floating(Call *call, uint64_t generations, Error *error);
