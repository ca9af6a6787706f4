/*
 * The context that every operation on cell lists takes. It holds a rule, prepared for the unbounded
 * plane, and records whether the work has run out of memory or been cancelled.
 */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/life/rule3x3.h"

/* A rotation or reflection, which maps (x, y) to (xx * x + xy * y, yx * x + yy * y). */
typedef struct {
    int xx, xy, yx, yy;
} PointTransform;

/* A hexagonal rule can have twelve symmetries, and any other rule eight. */
enum { MAX_SYMMETRIES = 12 };

/*
 * A rule strobes if it makes empty space alive in every other generation. Such a rule is run as two
 * rules that alternate. Functions that take a cell list assume that it is at an even generation.
 */
typedef struct {
    /*
     * Whether cell lists can be run, grouped and given apgcodes, which is so under 3x3 rules and
     * under Larger than Life rules that are not triangular. If not, the rule has no `symmetries`.
     */
    bool has_apgcodes;
    /* Whether it is a 3x3 rule, so that `rules` and `block_mask` are set, and a step keeps tags. */
    bool is_3x3;
    /* The rule, borrowed, if it is a Larger than Life rule that has apgcodes. Otherwise NULL. */
    const Rule *range_rule;
    int range, states;
    /* The rules that are applied at even and at odd generations. They differ only if it strobes. */
    Rule3x3 rules[2];
    /* 2 if the rule strobes, and otherwise 1. The period of any pattern is a multiple of it. */
    uint64_t rule_period;
    /* The bits of a 3x3 block that can affect its centre: the neighbours and the centre itself. */
    unsigned block_mask;
    /* The rotations and reflections that leave the rule unchanged. The first is the identity. */
    PointTransform symmetries[MAX_SYMMETRIES];
    int symmetry_count;

    const CancelFlag *cancel;
    /* If not 0, the work counts as cancelled after this time on clock_thread_cpu_time(). */
    Nanoseconds deadline;
    /*
     * Set when an allocation fails, and never cleared. Every later result is meaningless, so a
     * caller can do a series of operations and call study_check() once at the end.
     */
    bool failed;
} StudyContext;

/*
 * Returns whether objects have apgcodes under `rule`. If not, the error says that `analysis`, such
 * as "a census", does not apply to the rule.
 */
bool study_accepts_rule(const Rule *rule, const char *analysis, Error *error);
/*
 * Makes a context, which does not have to be freed. It copies what it needs from a 3x3 rule, and
 * any other rule must outlive it. `cancel` may be NULL.
 */
StudyContext study_context_make(const Rule *rule, const CancelFlag *cancel);
/*
 * Allocates a zeroed array, to be released with free(). On failure it sets `failed` and returns
 * NULL.
 */
void *study_alloc(StudyContext *study, size_t count, size_t size);
/* Returns false once memory has run out or the work has been cancelled. */
bool study_can_continue(const StudyContext *study);
/* Returns false, and sets the error, once memory has run out or the work has been cancelled. */
bool study_check(const StudyContext *study, Error *error);
