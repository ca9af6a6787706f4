/* What the files of the range family share and no other code needs. */
#pragma once

#include "tlife/life/rule_range.h"

/* A rule as its text gives it: the parameters, and what is needed to spell them in the same way. */
typedef struct {
    RangeRule rule;
    /* The number after R. A triangular neighbourhood reaches twice as far to the sides. */
    int range;
    /* Whether it is spelled with an M, as Larger than Life, and not as HROT; and that M's value. */
    bool has_middle;
    int middle;
    /* What a dead cell and a live one add to their own counts in the notation. */
    int32_t own_counts[2];
    bool is_hexagonal;
} RangeNotation;

/* The length of `weights`. */
static inline size_t range_rule_weight_count(const RangeRule *rule)
{
    return (2 * (size_t)rule->reach_x + 1) * (2 * (size_t)rule->reach_y + 1);
}

typedef struct {
    /* The character after N. */
    char letter;
    int max_range;
    /* What the neighbours form, for rule_explain(). */
    const char *description;
} RangeShapeInfo;

extern const RangeShapeInfo range_shapes[RANGE_SHAPE_COUNT];

/*
 * Returns the weight of a cell within the reach of a shape that is neither custom nor weighted. In
 * the middle it is 0, except in the Gaussian shape.
 */
int range_shape_weight(RangeShape shape, int range, int dx, int dy);

/* Sorts the spans and merges those that overlap or touch. */
void count_set_normalise(CountSet *set);
/* Adds `offset` to every count, and then drops the counts that are outside `limits`. */
void count_set_shift(CountSet *set, int32_t offset, CountSpan limits);
bool count_set_contains(const CountSet *set, int32_t count);
bool count_set_equal(const CountSet *a, const CountSet *b);
/* These two allocate the spans of *result, and return false if memory runs out. */
bool count_set_complement(const CountSet *set, CountSpan limits, CountSet *result);
/* The result has `total` - n for each count n of `set`, if that is within `limits`. */
bool count_set_subtract_from(const CountSet *set, int64_t total, CountSpan limits,
                             CountSet *result);

/* Whether `text` starts as one of the four notations does. */
bool range_notation_recognises(const char *text);
/*
 * Reads a rule into *notation, and adds the spelling that Golly writes to `spelling`. Free the
 * parameters with range_rule_free(), even on failure.
 */
bool range_notation_parse(const char *text, RangeNotation *notation, Buffer *spelling,
                          Error *error);
void range_rule_free(RangeRule *rule);
/* Returns the count of a cell whose neighbours are all in `state`. */
int32_t range_rule_uniform_count(const RangeRule *rule, uint8_t state);

/* Implements rule_explain(). */
void range_notation_explain(const RangeNotation *notation, Buffer *text);
/* Adds the spans as Golly spells them, with `between` between the ends of each. */
void count_set_spell(const CountSet *set, const char *between, bool both_ends, Buffer *text);
