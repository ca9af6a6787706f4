/* The rules applied cell by cell, too plainly to be wrong: what every engine is compared with. */
#pragma once

#include "tlife/base/random.h"
#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

/*
 * `cells`, which stand at `generation`, after `count` more. Costs the area of a finite grid, or
 * else of the cells' box, each generation. Unless both sides are bounded, B0 is rule_on_plane().
 */
Pattern *reference_step(const Pattern *cells, const Rule *rule, const Boundary *boundary,
                        uint64_t generation, uint64_t count);

typedef enum {
    FAMILY_LIFE,
    FAMILY_MOORE,
    FAMILY_HEXAGONAL,
    FAMILY_VON_NEUMANN,
    FAMILY_ISOTROPIC,
    /* Any 512 bits: no rule that can be typed, but it tells every direction from every other. */
    FAMILY_TABLE,
    /* Any of the above, with 3 to 256 states, and never B0. */
    FAMILY_GENERATIONS,
    FAMILY_COUNT,
} RandomRuleKind;

/* With `allow_b0`, about half have B0. The result is borrowed until the test ends. */
const Rule *random_rule(Random *random, RandomRuleKind family, bool allow_b0);
