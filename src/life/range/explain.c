/* Says in plain words what a rule of the range family does. */
#include "internal.h"

#include "tlife/base/number.h"

#include <inttypes.h>

enum { MOST_SPANS_LISTED = 6 };

/* Adds the counts, each raised by `offset`, as "3", "2 or 3" or "4, 7 to 12 or 20". */
static void list_counts(const CountSet *set, int32_t offset, Buffer *text)
{
    for (size_t i = 0; i < MIN(set->length, MOST_SPANS_LISTED); i++) {
        const int32_t first = set->spans[i].first + offset, last = set->spans[i].last + offset;
        buffer_printf(text, "%s%" PRId32, !i ? "" : i + 1 < set->length ? ", " : " or ", first);
        if (last > first)
            buffer_printf(text, " %s %" PRId32, last == first + 1 && set->length == 1 ? "or" : "to",
                          last);
    }
    if (set->length > MOST_SPANS_LISTED)
        buffer_add_text(text, " or some higher numbers of");
}

void range_notation_explain(const RangeNotation *notation, Buffer *text)
{
    const RangeRule *rule = &notation->rule;
    if (rule->survival.length) {
        buffer_add_text(text, "a live cell survives with ");
        list_counts(&rule->survival, notation->own_counts[1], text);
        buffer_add_text(text,
                        notation->own_counts[1] ? " neighbours, counting itself" : " neighbours");
    } else {
        buffer_add_text(text, "no cell survives");
    }
    buffer_add_text(text, rule->birth.length ? ", and a dead one is born with "
                                             : ", and no cell is born");
    list_counts(&rule->birth, notation->own_counts[0], text);
    if (rule->birth.length > MOST_SPANS_LISTED || (rule->birth.length && !rule->survival.length))
        buffer_add_text(text, " neighbours");

    unsigned neighbours = 0;
    bool is_weighted = false;
    for (size_t i = 0; i < range_rule_weight_count(rule); i++) {
        neighbours += rule->weights[i] != 0;
        is_weighted |= rule->weights[i] < 0 || rule->weights[i] > 1;
    }
    buffer_printf(text, ". Each cell has %s %s, in %s up to %d %s away.",
                  number_grouped(neighbours).text, neighbours == 1 ? "neighbour" : "neighbours",
                  range_shapes[rule->shape].description, notation->range,
                  notation->range == 1 ? "step" : "steps");
    if (is_weighted || rule->state_weights[0] || rule->state_weights[1] != 1)
        buffer_add_text(text, rule->shape == RANGE_GAUSSIAN ? " Nearer ones count for more."
                                                            : " Each counts by its weight.");
    if (rule->states == 2)
        return;
    bool dying_cells_count = false;
    for (int state = 2; state < rule->states; state++)
        dying_cells_count |= rule->state_weights[state] != 0;
    buffer_printf(text, " A dying cell fades for %d more %s%s.", rule->states - 2,
                  rule->states == 3 ? "generation" : "generations",
                  dying_cells_count ? ", and can still count as a neighbour" : "");
}
