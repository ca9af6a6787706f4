/* A rule on the plane, made ready for work on lists of cells. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/life/rule3x3.h"

/* Takes (x, y) to (xx * x + xy * y, yx * x + yy * y). */
typedef struct {
    int xx, xy, yx, yy;
} Turn;

enum { MOST_TURNS = 12 };

/* Lists of cells stand at an even generation, which matters only under a rule that strobes. */
typedef struct {
    /* For even and odd generations. */
    Rule3x3 rules[2];
    /* Every period is a multiple of this: 2 if the rule strobes, else 1. */
    uint64_t beat;
    /* The bits of a 3x3 block that can affect its centre, that included. */
    unsigned reach;
    /* The rotations and reflections that the rule cannot tell apart. */
    Turn turns[MOST_TURNS];
    int turn_count;

    const CancelFlag *cancel;
    /* Memory ran out. It sticks, and results since then mean nothing, so callers check once. */
    bool failed;
} Lab;

/* Whether a lab can work on `rule`. If it cannot, the error says that `analysis` does not apply. */
bool lab_accepts(const Rule *rule, const char *analysis, Error *error);
/* `rule` must be one that lab_accepts(). The lab copies what it needs, and is never freed. */
Lab lab_open(const Rule *rule, const CancelFlag *cancel);
/* Zeroed. NULL on failure. */
void *lab_alloc(Lab *lab, size_t count, size_t size);
/* Whether it has neither failed nor been cancelled. */
bool lab_is_working(const Lab *lab);
/* The same, with the reason. */
bool lab_check(const Lab *lab, Error *error);
