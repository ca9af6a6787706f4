/* What a pattern would take as tiles, found without expanding it. */
#pragma once

#include "tlife/life/pattern.h"

typedef struct {
    /* The blocks that have cells, and how many of them are stored. */
    double blocks, distinct;
    /* An estimate, and what it cannot be less than. */
    double bytes, least_bytes;
} Footprint;

/* False when out of memory. */
bool tiles_footprint(const Pattern *cells, int states, Footprint *footprint);
