/* Naming what a pattern has settled into, on the plane or in a grid. */
#pragma once

#include "tlife/apgcode/apgcode.h"
#include "tlife/apgcode/object_counts.h"
#include "tlife/identify/fate.h"

/* Leaves the inventory empty if there is too much to count, or if empty space itself is alive. */
void leftovers_count(Lab *lab, const Fate *fate, const Rule *rule, const Boundary *boundary,
                     ObjectCounts *counts);
/* The code of a single fleet as a whole. Empty if it needs its grid, or would take too long. */
Apgcode leftovers_code(Lab *lab, const Fate *fate, const Rule *rule, const Boundary *boundary);
