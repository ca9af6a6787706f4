/*
 * The family of History, Super and Investigator rules, such as LifeHistory. Each adds states to a
 * base rule, which is a 3x3 rule of two states. Most of the added states are marks, or live cells
 * in other colours, and change nothing about which cells live.
 */
#pragma once

#include "tlife/life/rule.h"

typedef enum {
    /* The rule is of another family. */
    VARIANT_NONE,
    VARIANT_HISTORY,
    VARIANT_SUPER,
    VARIANT_INVESTIGATOR,
} HistoryVariant;

HistoryVariant rule_history_variant(const Rule *rule);
/* The base rule, borrowed from `rule`, or NULL if `rule` is of another family. */
const Rule *rule_history_base(const Rule *rule);

/* Returns the base rule of a History variant, and any other rule as it is. */
static inline const Rule *rule_base_or_self(const Rule *rule)
{
    const Rule *base = rule_history_base(rule);
    return base ? base : rule;
}

/*
 * The rule that the live cells follow where only passive states are near, borrowed from `rule`. It
 * is the base rule, unless that has B0: as in Golly, such a rule always runs with live and dead
 * exchanged, on a bounded grid too. For a rule of another family, the result is `rule` itself.
 */
const Rule *rule_without_marks(const Rule *rule);
/*
 * Whether a cell in `state` acts just as a live or a dead cell does under rule_without_marks(). The
 * boundary state does not, and nor do the states that Investigator adds. Passive cells only ever
 * give rise to passive cells. Under a rule of another family, every state is passive.
 */
bool rule_state_is_passive(const Rule *rule, uint8_t state);

/*
 * Returns the variant that `text` ends with, in any case, and stores in *base_length how many bytes
 * come before it. Returns VARIANT_NONE, and stores nothing, if it ends with none.
 */
HistoryVariant history_variant_of_text(const char *text, size_t *base_length);
/* Makes a variant of `base`. Fails if `base` cannot have one, or if memory runs out. */
Rule *rule_with_history(const Rule *base, HistoryVariant variant, Error *error);
